package dev.cadastre.core.alerts;

import java.time.Duration;
import java.time.Instant;
import java.util.Set;

/**
 * What is remembered of a problem between runs.
 *
 * @param told the channels that have heard of it, and so will hear of its end
 * @param breaks how often it has broken without a lasting recovery between
 * @param phaseSince when it entered its phase
 */
public record Tracked(Problem problem, Instant since, Set<String> told, int breaks, Phase phase, Instant phaseSince) {
    private static final int FLAPPING_FROM = 3;

    /** Where a problem stands. */
    public enum Phase {
        BROKEN,
        /** Its cause has recovered, and it has time to follow. */
        CATCHING_UP,
        /** It flaps, and holds for now. */
        SETTLING,
        /** It is remembered for a while, to notice flapping. */
        ENDED
    }

    public boolean isOpen() {
        return phase != Phase.ENDED;
    }

    public boolean isFlapping() {
        return breaks >= FLAPPING_FROM;
    }

    public Tracked saying(String detail) {
        return about(problem.saying(detail));
    }

    boolean hasLasted(Duration time, Instant now) {
        return Duration.between(phaseSince, now).compareTo(time) >= 0;
    }

    Tracked in(Phase next, Instant now) {
        return next == phase ? this : new Tracked(problem, since, told, breaks, next, now);
    }

    Tracked about(Problem latest) {
        return new Tracked(latest, since, told, breaks, phase, phaseSince);
    }

    Tracked toldTo(Set<String> channels) {
        return new Tracked(problem, since, channels, breaks, phase, phaseSince);
    }
}
