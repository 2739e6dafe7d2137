package dev.cadastre.core.graph;

import org.jspecify.annotations.Nullable;

/**
 * Where a walk starts, and how far it goes.
 *
 * @param dataset as typed, perhaps without its source
 * @param column as typed; null for a walk over tables
 * @param depth the most steps from the start
 * @param limit the most datasets, or columns, in the answer
 */
public record WalkRequest(String dataset, @Nullable String column, Direction direction, int depth, int limit) {
    public static final int ANY_DEPTH = Integer.MAX_VALUE;
    public static final int DEFAULT_LIMIT = 10_000;

    /** Towards producers, or towards consumers. */
    public enum Direction {
        UPSTREAM,
        DOWNSTREAM
    }
}
