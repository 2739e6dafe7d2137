package dev.cadastre.core.graph;

import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Flow;
import org.jspecify.annotations.Nullable;

/**
 * One step that data takes, between two tables or two columns.
 *
 * @param flow null between tables
 * @param expression the SQL that computes the column, with literals blanked
 * @param estimated whether the step may not exist: something could not be resolved, or no columns were reported
 */
public record Edge(
        ColumnRef from,
        ColumnRef to,
        Derivation derivation,
        @Nullable Flow flow,
        @Nullable String expression,
        boolean estimated) {
    /** The end that a walk comes from. */
    public ColumnRef near(WalkRequest.Direction direction) {
        return direction == WalkRequest.Direction.UPSTREAM ? to : from;
    }

    public ColumnRef far(WalkRequest.Direction direction) {
        return direction == WalkRequest.Direction.UPSTREAM ? from : to;
    }
}
