package dev.cadastre.core.alerts;

import dev.cadastre.core.governance.Tier;
import dev.cadastre.core.health.Shown;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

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

    private static final String ERASED =
            "The evidence was erased, as a classification rose while this message waited. `cadastre monitor` tests it again.";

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

    /** The columns whose values its evidence may hold. */
    Stream<Shown> shows(Map<String, List<Shown>> shown) {
        return Stream.concat(
                problems.stream().flatMap(tracked -> shows(tracked.problem(), shown)), troubleShows(shown).stream());
    }

    Notice withoutValues(Map<String, List<Shown>> shown) {
        return new Notice(
                channel,
                event,
                problems.stream()
                        .map(tracked ->
                                shows(tracked.problem(), shown).findAny().isPresent()
                                        ? tracked.saying(ERASED)
                                        : tracked)
                        .toList(),
                remaining,
                troubleShows(shown).isEmpty() ? trouble : ERASED);
    }

    private List<Shown> troubleShows(Map<String, List<Shown>> shown) {
        return trouble.isEmpty() ? List.of() : shown.getOrDefault(first().subject(), List.of());
    }

    private static Stream<Shown> shows(Problem problem, Map<String, List<Shown>> shown) {
        return shown.getOrDefault(problem.name(), List.of()).stream()
                .filter(column -> column.rule().equals(problem.rule())
                        && !problem.detail().isEmpty());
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
