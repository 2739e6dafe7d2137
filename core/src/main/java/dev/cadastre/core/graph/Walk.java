package dev.cadastre.core.graph;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.name.DatasetName;
import java.util.List;
import java.util.Map;

/**
 * What a walk reached.
 *
 * @param byColumn false for a walk over tables, whose places name no column
 * @param reached each place with its fewest steps from the start, nearest first
 * @param nodes the datasets that those lie in, nearest first
 * @param truncated whether the depth or the limit left something out
 * @param doubts what could not be resolved on the way
 */
public record Walk(
        ColumnRef start,
        WalkRequest.Direction direction,
        boolean byColumn,
        Map<ColumnRef, Integer> reached,
        Map<DatasetName, DatasetNode> nodes,
        List<Edge> edges,
        boolean truncated,
        List<String> doubts) {
    /** How output names a place. */
    public String label(ColumnRef place) {
        return byColumn && node(place).kind() != DatasetNode.Kind.CONSUMER
                ? place.toString()
                : place.dataset().toString();
    }

    public DatasetNode node(ColumnRef place) {
        return requireNonNull(nodes.get(place.dataset()));
    }
}
