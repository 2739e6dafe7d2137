package dev.cadastre.core.graph;

import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.ColumnLink;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.name.DatasetName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The edges that lead on from a column. */
final class ColumnSteps implements Steps {
    private static final int MOST_DOUBTS = 100;

    private final Lineage lineage;
    private final WalkRequest.Direction direction;
    private final Reach reach;
    private final Set<String> doubts = new LinkedHashSet<>();

    /** How loose a tie between two columns is still followed. */
    enum Reach {
        DIRECT,
        INDIRECT,
        /** Also an edge between two tables that nobody has reported the columns of. */
        POSSIBLE
    }

    ColumnSteps(Lineage lineage, WalkRequest.Direction direction, Reach reach) {
        this.lineage = lineage;
        this.direction = direction;
        this.reach = reach;
    }

    @Override
    public List<Edge> from(ColumnRef place) {
        List<Edge> edges = new ArrayList<>();
        boolean upstream = direction == WalkRequest.Direction.UPSTREAM;
        List<Derivation> derivations = upstream ? lineage.into(place.dataset()) : lineage.outOf(place.dataset());
        for (Derivation derivation : derivations) {
            ColumnLineage columns = derivation.columns().get();
            if (columns.columns().isEmpty() && columns.rowInputs().isEmpty()) {
                unreported(derivation, derivations, place, edges);
                continue;
            }
            int before = edges.size();
            if (upstream) {
                into(place, derivation, edges);
            } else {
                outOf(place, derivation, edges);
            }
            if (edges.subList(before, edges.size()).stream().anyMatch(Edge::estimated)) {
                columns.doubts()
                        .forEach(doubt -> doubt(derivation.output() + " (" + derivation.producer() + "): " + doubt));
            }
        }
        edges.removeIf(edge -> reach == Reach.DIRECT && edge.flow() == Flow.INDIRECT);
        return edges;
    }

    @Override
    public List<String> doubts() {
        return List.copyOf(doubts);
    }

    private void into(ColumnRef place, Derivation derivation, List<Edge> edges) {
        ColumnLineage columns = derivation.columns().get();
        for (ColumnLink link : ColumnLink.into(columns, place.column())) {
            lineage.each(link.from().dataset(), link.from().column())
                    .forEach(from -> edges.add(edge(from, place, derivation, link)));
        }
        for (ColumnInput input : columns.rowInputs()) {
            edges.add(new Edge(
                    new ColumnRef(input.dataset(), input.column()),
                    place,
                    derivation,
                    Flow.INDIRECT,
                    null,
                    input.column() == null));
        }
    }

    private void outOf(ColumnRef place, Derivation derivation, List<Edge> edges) {
        ColumnLineage columns = derivation.columns().get();
        ColumnRef everyRow = new ColumnRef(derivation.output(), null);
        if (place.column() == null && reach != Reach.DIRECT) {
            edges.add(new Edge(place, everyRow, derivation, Flow.INDIRECT, null, false));
            return;
        }
        for (ColumnLink link : ColumnLink.outOf(columns, place.dataset(), place.column())) {
            lineage.each(derivation.output(), link.to()).forEach(to -> edges.add(edge(place, to, derivation, link)));
        }
        if (columns.rowInputs().stream().anyMatch(input -> ColumnLink.reads(input, place.dataset(), place.column()))) {
            edges.add(new Edge(place, everyRow, derivation, Flow.INDIRECT, null, false));
        }
    }

    /** A declared edge adds nothing where SQL or an event tells the columns of the same pair of tables. */
    private void unreported(Derivation derivation, List<Derivation> beside, ColumnRef place, List<Edge> edges) {
        List<DatasetName> inputs =
                direction == WalkRequest.Direction.UPSTREAM ? derivation.inputs() : List.of(place.dataset());
        for (DatasetName input : inputs) {
            boolean told = derivation.origin() == Origin.DECLARED
                    && beside.stream()
                            .anyMatch(other -> other.output().equals(derivation.output())
                                    && other.inputs().contains(input)
                                    && !other.columns().get().columns().isEmpty());
            if (told) {
                continue;
            }
            if (reach == Reach.POSSIBLE) {
                edges.add(new Edge(
                        place, new ColumnRef(derivation.output(), null), derivation, Flow.INDIRECT, null, true));
            } else {
                doubt(derivation.output() + " reads " + input + " (" + derivation.producer()
                        + "), and it is not known which columns.");
            }
        }
    }

    private static Edge edge(ColumnRef from, ColumnRef to, Derivation derivation, ColumnLink link) {
        return new Edge(from, to, derivation, link.from().flow(), link.written().expression(), link.isEstimated());
    }

    private void doubt(String doubt) {
        if (doubts.size() < MOST_DOUBTS) {
            doubts.add(doubt);
        }
    }
}
