package dev.cadastre.core.observed;

import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.support.Lazy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * The renames that events tell of. One joins its two names, unless the old name was used again for another table.
 * Then the names stay apart, and the rename is an edge between them.
 */
final class Renames {
    private final Map<Name, Map<Name, Instant>> byOld = new HashMap<>();
    private final Map<Name, Map<Name, Instant>> byNew = new HashMap<>();

    void add(Name old, Name renamed, Instant time) {
        BinaryOperator<Instant> later = BinaryOperator.maxBy(Comparator.naturalOrder());
        byOld.computeIfAbsent(old, unused -> new HashMap<>()).merge(renamed, time, later);
        byNew.computeIfAbsent(renamed, unused -> new HashMap<>()).merge(old, time, later);
    }

    Map<Name, Instant> newNames(Name old) {
        return byOld.getOrDefault(old, Map.of());
    }

    Map<Name, Instant> oldNames(Name renamed) {
        return byNew.getOrDefault(renamed, Map.of());
    }

    /** The old names that stand for nothing but this table. */
    Stream<Name> joinedTo(Name renamed) {
        return oldNames(renamed).entrySet().stream()
                .filter(rename -> !wasUsedAgain(rename.getKey(), rename.getValue()))
                .map(Map.Entry::getKey);
    }

    private boolean wasUsedAgain(Name old, Instant renamedAt) {
        return newNames(old).size() > 1
                || oldNames(old).values().stream().anyMatch(time -> !time.isBefore(renamedAt))
                || old.writtenBy.stream().anyMatch(writing -> writing.lastSeen().isAfter(renamedAt));
    }

    /** Adds an edge for each rename to this name, or else from it, that leaves two nodes. */
    void addEdges(Name name, boolean into, ObservedGraph graph, List<Derivation> edges) {
        (into ? oldNames(name) : newNames(name))
                .entrySet().stream()
                        .filter(rename -> !rename.getKey().node().equals(name.node()))
                        .sorted(Comparator.comparing(rename -> rename.getKey().identity))
                        .forEach(rename -> {
                            DatasetName from = (into ? rename.getKey() : name).node();
                            DatasetName to = (into ? name : rename.getKey()).node();
                            edges.add(new Derivation(
                                    to,
                                    List.of(from),
                                    Origin.OBSERVED,
                                    Derivation.RENAME,
                                    null,
                                    rename.getValue(),
                                    new Lazy<>(() -> copies(from, to, graph))));
                        });
    }

    private static ColumnLineage copies(DatasetName from, DatasetName to, ObservedGraph graph) {
        ColumnNames before = graph.columnsOf(from);
        ColumnNames after = graph.columnsOf(to);
        List<OutputColumn> columns = new ArrayList<>();
        for (ColumnPath path : after.paths().isEmpty() ? before.paths() : after.paths()) {
            columns.add(
                    new OutputColumn(path, List.of(new ColumnInput(from, before.find(path), Flow.COPY)), null, false));
        }
        if (columns.isEmpty()) {
            columns.add(new OutputColumn(null, List.of(new ColumnInput(from, null, Flow.COPY)), null, true));
        }
        return new ColumnLineage(List.copyOf(columns), List.of(), List.of());
    }
}
