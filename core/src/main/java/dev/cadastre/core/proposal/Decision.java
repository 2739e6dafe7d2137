package dev.cadastre.core.proposal;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a person did with one part of a proposal. The approved text itself is only in the governance file.
 *
 * @param editDistance from the proposed text to the approved one, from 0 for the same to 1; null for a classification
 * @param reason why a classification below the proposed one is safe
 */
public record Decision(
        Part part,
        Verdict verdict,
        @Nullable Double editDistance,
        String reviewer,
        Instant at,
        @Nullable String reason) {
    public Decision(Part part, Verdict verdict, @Nullable Double editDistance, String reviewer, Instant at) {
        this(part, verdict, editDistance, reviewer, at, null);
    }

    /** The two are reviewed apart. */
    public enum Part {
        CLASSIFICATION,
        DESCRIPTION
    }

    /** Edited means approved in another form. */
    public enum Verdict {
        APPROVED,
        EDITED,
        REJECTED
    }
}
