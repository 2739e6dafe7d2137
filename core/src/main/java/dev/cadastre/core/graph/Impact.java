package dev.cadastre.core.graph;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.governance.Declared;
import dev.cadastre.core.governance.Teams;
import dev.cadastre.core.governance.Tier;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.metrics.Metric;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a change would reach.
 *
 * @param tables gold first, and then the nearest
 * @param consumers those of gold tables first
 * @param metrics the nearest first
 * @param owners those of gold tables first, and last what nobody owns
 */
public record Impact(
        Walk walk, List<Table> tables, List<Consumer> consumers, List<Measure> metrics, List<Owner> owners) {
    private static final Comparator<DatasetNode> GOLD_FIRST = Comparator.comparing(
                    (DatasetNode node) -> node.tier() == null)
            .thenComparing(node -> requireNonNullElse(node.tier(), Tier.BRONZE))
            .thenComparing(DatasetNode::depth)
            .thenComparing(DatasetNode::dataset);

    /**
     * A dataset downstream.
     *
     * @param columns those that are made from the changed column
     * @param everyRow whether the column also decides which rows it has, or it is not known how it is used
     */
    public record Table(DatasetNode node, List<ColumnPath> columns, boolean everyRow) {}

    /** A dashboard or the like, and the affected tables that it reads. */
    public record Consumer(DatasetName name, List<DatasetName> reads) {}

    /**
     * A metric that is computed from the changed dataset, or from one downstream.
     *
     * @param columns those of its columns that a changed column reaches; none when it may reach any
     */
    public record Measure(Metric metric, DatasetNode source, List<ColumnPath> columns) {}

    /** A team, with its affected tables and metrics. The team is null for the tables that nobody owns. */
    public record Owner(
            @Nullable String team, @Nullable String contact, List<DatasetName> tables, List<String> metrics) {}

    static Impact of(Walk walk, Teams teams, Map<DatasetName, List<Metric>> metrics) {
        List<DatasetNode> affected = walk.nodes().values().stream()
                .filter(node -> node.kind() != DatasetNode.Kind.CONSUMER && node.depth() > 0)
                .sorted(GOLD_FIRST)
                .toList();
        List<Measure> measures = measures(walk, metrics);
        return new Impact(walk, tables(walk, affected), consumers(walk), measures, owners(affected, measures, teams));
    }

    private static List<Measure> measures(Walk walk, Map<DatasetName, List<Metric>> metrics) {
        Map<DatasetName, List<ColumnRef>> places = walk.reached().keySet().stream()
                .filter(place -> metrics.containsKey(place.dataset()))
                .collect(Collectors.groupingBy(ColumnRef::dataset));
        List<Measure> measures = new ArrayList<>();
        for (DatasetNode node : walk.nodes().values()) {
            List<ColumnRef> reached = places.getOrDefault(node.dataset(), List.of());
            for (Metric metric : metrics.getOrDefault(node.dataset(), List.of())) {
                List<ColumnPath> columns = metric.columns().stream()
                        .map(Declared::value)
                        .filter(column -> reached.stream().anyMatch(place -> overlap(column, place.column())))
                        .toList();
                if (!columns.isEmpty()
                        || metric.columns().isEmpty()
                        || reached.contains(new ColumnRef(node.dataset(), null))) {
                    measures.add(new Measure(metric, node, columns));
                }
            }
        }
        return measures;
    }

    private static boolean overlap(ColumnPath one, @Nullable ColumnPath other) {
        return other != null && (one.equals(other) || one.isInside(other) || other.isInside(one));
    }

    private static List<Table> tables(Walk walk, List<DatasetNode> affected) {
        Map<DatasetName, List<ColumnRef>> places =
                walk.reached().keySet().stream().collect(Collectors.groupingBy(ColumnRef::dataset));
        return affected.stream()
                .map(node -> new Table(
                        node,
                        places.getOrDefault(node.dataset(), List.of()).stream()
                                .flatMap(place -> Stream.ofNullable(place.column()))
                                .toList(),
                        walk.reached().containsKey(new ColumnRef(node.dataset(), null))))
                .toList();
    }

    private static List<Consumer> consumers(Walk walk) {
        Map<DatasetName, Set<DatasetName>> reads = new LinkedHashMap<>();
        walk.edges().stream()
                .filter(edge -> walk.node(edge.to()).kind() == DatasetNode.Kind.CONSUMER)
                .sorted(Comparator.comparing(edge -> walk.node(edge.from()), GOLD_FIRST))
                .forEach(edge -> reads.computeIfAbsent(edge.to().dataset(), unused -> new LinkedHashSet<>())
                        .add(edge.from().dataset()));
        return reads.entrySet().stream()
                .map(entry -> new Consumer(entry.getKey(), List.copyOf(entry.getValue())))
                .toList();
    }

    private static List<Owner> owners(List<DatasetNode> affected, List<Measure> measures, Teams teams) {
        Map<String, List<DatasetName>> owned = new LinkedHashMap<>();
        List<DatasetName> unowned = new ArrayList<>();
        for (DatasetNode node : affected) {
            (node.owner() == null ? unowned : owned.computeIfAbsent(node.owner(), unused -> new ArrayList<>()))
                    .add(node.dataset());
        }
        Map<String, List<String>> measured = new HashMap<>();
        for (Measure measure : measures) {
            String team = measure.metric().owner().value();
            owned.putIfAbsent(team, List.of());
            measured.computeIfAbsent(team, unused -> new ArrayList<>())
                    .add(measure.metric().name());
        }
        List<Owner> owners = new ArrayList<>();
        owned.forEach((team, tables) -> owners.add(
                new Owner(team, teams.contacts().get(team), tables, measured.getOrDefault(team, List.of()))));
        if (!unowned.isEmpty()) {
            owners.add(new Owner(null, null, unowned, List.of()));
        }
        return owners;
    }
}
