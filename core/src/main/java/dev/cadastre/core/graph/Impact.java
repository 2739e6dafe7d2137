package dev.cadastre.core.graph;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.governance.Teams;
import dev.cadastre.core.governance.Tier;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import java.util.ArrayList;
import java.util.Comparator;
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
 * @param owners those of gold tables first, and last what nobody owns
 */
public record Impact(Walk walk, List<Table> tables, List<Consumer> consumers, List<Owner> owners) {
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

    /** A team and its affected tables. The team is null for those that nobody owns. */
    public record Owner(@Nullable String team, @Nullable String contact, List<DatasetName> tables) {}

    static Impact of(Walk walk, Teams teams) {
        List<DatasetNode> affected = walk.nodes().values().stream()
                .filter(node -> node.kind() != DatasetNode.Kind.CONSUMER && node.depth() > 0)
                .sorted(GOLD_FIRST)
                .toList();
        return new Impact(walk, tables(walk, affected), consumers(walk), owners(affected, teams));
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

    private static List<Owner> owners(List<DatasetNode> affected, Teams teams) {
        Map<String, List<DatasetName>> owned = new LinkedHashMap<>();
        List<DatasetName> unowned = new ArrayList<>();
        for (DatasetNode node : affected) {
            (node.owner() == null ? unowned : owned.computeIfAbsent(node.owner(), unused -> new ArrayList<>()))
                    .add(node.dataset());
        }
        List<Owner> owners = new ArrayList<>();
        owned.forEach(
                (team, tables) -> owners.add(new Owner(team, teams.contacts().get(team), tables)));
        if (!unowned.isEmpty()) {
            owners.add(new Owner(null, null, unowned));
        }
        return owners;
    }
}
