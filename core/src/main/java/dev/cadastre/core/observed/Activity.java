package dev.cadastre.core.observed;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.events.Assertion;
import dev.cadastre.core.events.DatasetRecord;
import dev.cadastre.core.events.EventName;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.events.Run;
import dev.cadastre.core.events.RunState;
import dev.cadastre.core.name.DatasetName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What events tell of how one dataset was lately written and tested.
 *
 * @param writes the newest runs that wrote it and have ended, the last to end first
 * @param assertions the newest first
 * @param lastWriter when any job that writes it was last heard of, which outlasts the pruning of runs
 */
public record Activity(
        List<DatasetRuns.Use> writes,
        List<Assertion> assertions,
        @Nullable Instant lastWriter) {
    private static final Activity NONE = new Activity(List.of(), List.of(), null);
    private static final Set<String> DEFINITIONS = Set.of("CREATE", "ALTER", "DROP", "RENAME", "TRUNCATE");
    private static final int FIRST_PAGE = 64;
    private static final int LAST_PAGE = 32_768;
    private static final int MOST_TEST_RUNS = 200;

    /** Looks further back, past the runs that only read it, until it has so many successful writes. */
    public static Activity of(DatasetName dataset, ObservedGraph graph, EventStore store, int successes) {
        List<EventName> names = graph.namesOf(dataset);
        if (names.isEmpty()) {
            return NONE;
        }
        Instant lastWriter = graph.lastWritten(dataset);
        return new Activity(
                lastWriter == null ? List.of() : writes(names, store, successes),
                assertions(graph.recordsOf(dataset), names, store),
                lastWriter);
    }

    /** When a run ended. */
    public static Instant endOf(DatasetRuns.Use write) {
        return requireNonNull(write.run().endedAt());
    }

    public static boolean succeeded(DatasetRuns.Use write) {
        return write.run().state() == RunState.COMPLETE;
    }

    private static List<DatasetRuns.Use> writes(List<EventName> names, EventStore store, int successes) {
        for (int page = FIRST_PAGE; ; page *= 8) {
            List<Run> runs = store.runs(names, page);
            List<DatasetRuns.Use> writes = runs.stream()
                    .map(run -> DatasetRuns.use(run, names))
                    .filter(use -> use.wrote() && use.run().state().hasEnded() && !onlyDefines(use, names))
                    .sorted(Comparator.comparing(Activity::endOf).reversed())
                    .toList();
            if (runs.size() < page
                    || page >= LAST_PAGE
                    || writes.stream().filter(Activity::succeeded).count() >= successes) {
                return writes;
            }
        }
    }

    /** A statement such as CREATE TABLE reads nothing, and is not meant to write rows. */
    private static boolean onlyDefines(DatasetRuns.Use use, List<EventName> names) {
        return use.run().inputs().isEmpty()
                && requireNonNullElse(use.rows(), 0L) == 0
                && names.stream()
                        .flatMap(name -> Stream.ofNullable(use.run().outputs().get(name)))
                        .anyMatch(notes -> DEFINITIONS.contains(String.valueOf(notes.get("lifecycle"))));
    }

    private static List<Assertion> assertions(List<DatasetRecord> records, List<EventName> names, EventStore store) {
        List<Assertion> assertions = new ArrayList<>();
        records.forEach(each -> assertions.addAll(each.assertions()));
        for (Run run : store.runsWithAssertions(names, MOST_TEST_RUNS)) {
            names.stream()
                    .flatMap(name ->
                            Stream.of(run.inputs(), run.outputs()).flatMap(side -> Stream.ofNullable(side.get(name))))
                    .forEach(measures -> assertions.addAll(Assertion.in(measures, run.job())));
        }
        assertions.sort(Comparator.comparing(Assertion::at).reversed());
        return assertions;
    }
}
