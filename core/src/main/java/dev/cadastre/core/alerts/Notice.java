package dev.cadastre.core.alerts;

import dev.cadastre.core.governance.Tier;
import java.util.Comparator;
import java.util.List;

/**
 * News of one incident for one channel.
 *
 * @param problems those that have broken or ended
 * @param remaining at an end, those of the incident that are still broken
 * @param trouble at a break, what is wrong with the cause, or else nothing
 */
record Notice(String channel, Event event, List<Tracked> problems, List<Tracked> remaining, String trouble) {
    /** The cause's own first, and then gold. */
    static final Comparator<Tracked> ORDER = Comparator.comparing(
            Tracked::problem,
            Comparator.comparing((Problem problem) -> !problem.isRoot())
                    .thenComparing(Problem::tier)
                    .thenComparing(Problem::name)
                    .thenComparing(Problem::key));

    enum Event {
        BROKEN,
        RECOVERED,
        /** The promise was removed, or its table dropped. */
        WITHDRAWN
    }

    Notice {
        problems = problems.stream().sorted(ORDER).toList();
        remaining = remaining.stream().sorted(ORDER).toList();
    }

    Problem first() {
        return problems.get(0).problem();
    }

    Tier bestTier() {
        return problems.stream()
                .map(tracked -> tracked.problem().tier())
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }
}
