package dev.cadastre.core.draft;

import dev.cadastre.core.lineage.ColumnRef;
import java.time.Instant;
import java.util.List;

/**
 * The columns that one run drafts, the most used first.
 *
 * @param unchanged how many have a proposal from the same evidence
 * @param leftOver how many were beyond the cap
 */
public record Agenda(List<Task> tasks, List<Deferred> deferred, int unchanged, int leftOver) {
    /** A new column that waits for lineage. */
    public record Deferred(ColumnRef column, Instant until) {}
}
