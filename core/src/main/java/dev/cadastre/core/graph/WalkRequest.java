package dev.cadastre.core.graph;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * Where a walk starts, and how far it goes.
 *
 * @param dataset as typed, perhaps without its source
 * @param column as typed; null for a walk over tables
 * @param depth the most steps from the start
 * @param limit the most datasets, or columns, in the answer
 * @param indirect whether a walk over columns also follows conditions, joins and filters
 */
public record WalkRequest(
        String dataset, @Nullable String column, Direction direction, int depth, int limit, boolean indirect) {
    public static final int ANY_DEPTH = Integer.MAX_VALUE;
    public static final int DEFAULT_LIMIT = 10_000;

    public WalkRequest {
        if (depth < 0 || limit < 1) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    depth < 0 ? "The depth cannot be negative." : "The limit must be at least 1.",
                    "Give a larger number, or leave it out.");
        }
    }

    public WalkRequest(String dataset, @Nullable String column, Direction direction, int depth, int limit) {
        this(dataset, column, direction, depth, limit, false);
    }

    /** Towards producers, or towards consumers. */
    public enum Direction {
        UPSTREAM,
        DOWNSTREAM
    }
}
