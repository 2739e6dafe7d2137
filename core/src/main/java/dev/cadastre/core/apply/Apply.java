package dev.cadastre.core.apply;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.ApplyLimits;
import dev.cadastre.core.source.Change;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.SourceSettings;
import dev.cadastre.core.support.Background;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the plan, with one commit for each table that differs. */
public final class Apply {
    private static final int MOST_AT_ONCE = 4;
    private static final int MOST_FAILURES_IN_A_ROW = 20;

    private final Connections connections;
    private final Estate estate;
    private final ApplyLimits limits;
    private final InstantSource clock;
    private final Progress progress;

    // Everything below is guarded by this object's lock.
    private final SortedMap<DatasetName, TablePlan> latestPlans = new TreeMap<>();
    private final SortedMap<DatasetName, TablePlan> committed = new TreeMap<>();
    private final SortedMap<DatasetName, ApplyReport.Failure> failures = new TreeMap<>();
    private final Deque<DatasetName> waiting = new ArrayDeque<>();
    private int counted;
    private int failuresInARow;
    private @Nullable String stoppedBecause;

    private Apply(Connections connections, Estate estate, ApplyLimits limits, InstantSource clock, Progress progress) {
        this.connections = connections;
        this.estate = estate;
        this.limits = limits;
        this.clock = clock;
        this.progress = progress;
    }

    public static ApplyReport run(
            Connections connections, Selection selection, ApplyLimits limits, InstantSource clock, Progress progress) {
        return new Apply(connections, Estate.survey(connections, selection, progress), limits, clock, progress).run();
    }

    private ApplyReport run() {
        for (TablePlan plan : Plan.plans(estate)) {
            latestPlans.put(plan.table().name(), plan);
            if (!plan.changes().isEmpty()) {
                waiting.add(plan.table().name());
            }
        }
        progress.expect(Math.min(waiting.size(), requireNonNullElse(limits.maxTables(), Integer.MAX_VALUE)));
        int workers = estate.project().sources().values().stream()
                .mapToInt(SourceSettings::concurrency)
                .reduce(MOST_AT_ONCE, Math::min);
        List<Background<Integer>> running = IntStream.range(0, workers)
                .mapToObj(worker -> Background.start(this::work))
                .toList();
        running.forEach(Background::result);
        return new ApplyReport(
                estate.isComplete() && failures.isEmpty(),
                List.copyOf(committed.values()),
                Plan.skipped(latestPlans.values(), estate),
                List.copyOf(failures.values()),
                waiting.size(),
                waiting.isEmpty() ? null : stoppedBecause,
                estate.obstacles());
    }

    /** Commits tables until there is a reason to stop, and says how many it tried. */
    private int work() {
        int tried = 0;
        for (DatasetName name = next(); name != null; name = next()) {
            commit(name);
            progress.step();
            tried++;
        }
        return tried;
    }

    private synchronized @Nullable DatasetName next() {
        String reason = reasonToStop();
        if (reason != null || waiting.isEmpty()) {
            stoppedBecause = reason;
            return null;
        }
        counted++;
        return waiting.poll();
    }

    private @Nullable String reasonToStop() {
        if (limits.window() != null && !limits.window().isOpen(clock.instant())) {
            return "the maintenance window, " + limits.window() + ", is closed";
        }
        if (failuresInARow >= MOST_FAILURES_IN_A_ROW) {
            return MOST_FAILURES_IN_A_ROW + " commits in a row failed";
        }
        return limits.maxTables() != null && counted >= limits.maxTables()
                ? Plan.limitReached(limits.maxTables())
                : null;
    }

    private void commit(DatasetName name) {
        try {
            List<Change> changes = connections.source(name.source()).update(name, this::replan);
            recordCommit(name, changes);
        } catch (CadastreException e) {
            recordFailure(name, e);
        }
    }

    /** The table may have changed since it was surveyed, so ids and names are matched again at every try. */
    private synchronized List<Change> replan(ObservedDataset table) {
        TablePlan plan = Plan.planFor(table, estate);
        latestPlans.put(table.name(), plan);
        return plan.changes();
    }

    private synchronized void recordCommit(DatasetName name, List<Change> changes) {
        failuresInARow = 0;
        if (changes.isEmpty()) {
            counted--;
        } else {
            committed.put(
                    name, new TablePlan(requireNonNull(latestPlans.get(name)).table(), changes, List.of()));
        }
    }

    private synchronized void recordFailure(DatasetName name, CadastreException failure) {
        failures.put(name, new ApplyReport.Failure(name, failure));
        failuresInARow++;
        // A table that always fails must not use up the limit of every run.
        if (failure.code() != ErrorCode.COMMIT_OUTCOME_UNKNOWN) {
            counted--;
        }
    }
}
