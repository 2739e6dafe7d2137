package dev.cadastre.core.drift;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.compatibility.FieldPair;
import dev.cadastre.core.compatibility.Types;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.text.Words;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/** How one table differs from the datasets that it is built from. */
record DriftRule(List<Edge> edges, Outcome outcome) {
    void check() {
        for (Edge edge : edges) {
            boolean copy = isCopy(edge);
            if (!copy && !omitsAll(edge)) {
                outcome.skip(edge.table().name() + " is no copy of "
                        + edge.upstream().name()
                        + ", so it may lack fields, and only the "
                        + Words.count(edge.filled().size(), "column")
                        + " in common " + (edge.filled().size() == 1 ? "was" : "were") + " compared");
            }
            for (FieldPair pair : edge.pairs()) {
                Field column = pair.later();
                if (column != null) {
                    compare(edge, pair, column, copy);
                } else if (copy && !isOmitted(edge, pair.path())) {
                    missing(edge, pair);
                }
            }
        }
    }

    /**
     * A copy has most of the upstream's fields, or nothing else. An aggregate has few of them and columns of its own,
     * and a join has columns that only another upstream fills.
     */
    private boolean isCopy(Edge edge) {
        Set<String> filled = edge.filled();
        if (omitsAll(edge)
                || filled.isEmpty()
                || !edges.stream().allMatch(other -> filled.containsAll(other.filled()))) {
            return false;
        }
        int depth = edge.pairs().stream()
                .mapToInt(pair -> pair.path().parts().size())
                .min()
                .orElse(1);
        long lacking = edge.pairs().stream()
                .filter(pair -> pair.later() == null && pair.path().parts().size() == depth)
                .filter(pair -> !isOmitted(edge, pair.path()))
                .count();
        // Loaders add columns such as _ingested_at.
        return filled.size() > lacking
                || edge.table().schema().fields().stream()
                        .allMatch(column ->
                                filled.contains(column.name()) || column.name().startsWith("_"));
    }

    private void compare(Edge edge, FieldPair pair, Field column, boolean copy) {
        String origin = pair.path() + " in " + edge.upstream().name();
        if (fails(edge, pair, copy, DriftRule::typeFits)) {
            add(
                    edge,
                    pair,
                    column,
                    pair.laterPath() + " is " + column.type().spelling() + ", which cannot hold every value of "
                            + origin + ", which is " + pair.earlier().type().spelling() + ".",
                    "Widen the column, or narrow the upstream field.");
        }
        if (fails(edge, pair, copy, DriftRule::nullFits)) {
            add(
                    edge,
                    pair,
                    column,
                    pair.laterPath() + " is required, but " + origin + " may be null.",
                    "Let the column take nulls, or make the upstream field required.");
        }
    }

    /** In a join, a column may come from any upstream that has its name, so one that fits clears it. */
    private boolean fails(Edge edge, FieldPair pair, boolean copy, BiPredicate<Edge, FieldPair> fits) {
        return !fits.test(edge, pair)
                && (copy
                        || edges.stream()
                                .noneMatch(other -> other.pairs().stream()
                                        .anyMatch(rival -> rival.later() != null
                                                && rival.laterPath().equals(pair.laterPath())
                                                && fits.test(other, rival))));
    }

    private static boolean typeFits(Edge edge, FieldPair pair) {
        return Types.fits(
                pair.earlier().type(),
                edge.upstream().vocabulary(),
                requireNonNull(pair.later()).type(),
                edge.table().vocabulary());
    }

    private static boolean nullFits(Edge edge, FieldPair pair) {
        return pair.earlier().required()
                || Types.takesNull(requireNonNull(pair.later()), edge.table().vocabulary());
    }

    private void add(Edge edge, FieldPair pair, Field column, String message, String remedy) {
        outcome.add(Finding.of(Code.SCHEMA_DRIFT, edge.table().name(), edge.placeOf(pair.laterPath()), message, remedy)
                .about(pair.laterPath(), column.id())
                .causedBy(edge.upstream().name().toString()));
    }

    private void missing(Edge edge, FieldPair pair) {
        outcome.add(Finding.of(
                        Code.SCHEMA_DRIFT,
                        edge.table().name(),
                        edge.place(),
                        edge.upstream().name() + " has " + pair.path() + " ("
                                + pair.earlier().type().spelling() + "), which this table lacks.",
                        "Add the column. If it is left out or renamed on purpose, list " + pair.path()
                                + " under `omits` in this file.")
                .about(pair.laterPath(), null)
                .causedBy(edge.upstream().name().toString()));
    }

    private static boolean omitsAll(Edge edge) {
        return edge.file().omits().stream().anyMatch(omitted -> omitted.value().equals("*"));
    }

    private static boolean isOmitted(Edge edge, ColumnPath field) {
        return edge.file().omits().stream()
                .map(omitted -> ColumnPath.parse(omitted.value()))
                .anyMatch(omitted -> field.equals(omitted) || field.isInside(omitted));
    }
}
