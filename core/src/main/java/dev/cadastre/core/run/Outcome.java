package dev.cadastre.core.run;

import dev.cadastre.core.error.CadastreException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What became of one pipeline.
 *
 * @param rows how many it wrote, changed or deleted; null unless it ran to its end
 * @param blockedBy the failed pipeline that a skipped one depends on
 */
public record Outcome(
        Step step,
        State state,
        @Nullable UUID runId,
        @Nullable Long rows,
        @Nullable CadastreException failure,
        @Nullable String blockedBy) {
    /** How far it got. */
    public enum State {
        PLANNED,
        COMMITTED,
        /** It ran, and had nothing to commit. */
        UNCHANGED,
        FAILED,
        SKIPPED
    }

    public static Outcome planned(Step step) {
        return new Outcome(step, State.PLANNED, null, null, null, null);
    }
}
