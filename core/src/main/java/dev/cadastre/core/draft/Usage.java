package dev.cadastre.core.draft;

import dev.cadastre.core.events.EventName;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.ColumnLink;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.observed.ObservedGraph;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Counts what has used a column lately: datasets downstream, their declared consumers, and jobs that only read. */
final class Usage {
    private static final Duration LATELY = Duration.ofDays(90);
    private static final int MOST_RUNS = 2_000;

    private final Lineage lineage;
    private final Map<DatasetName, TableFile> files;
    private final Function<DatasetName, List<EventName>> eventNames;
    private final EventStore events;
    private final Instant since;
    private final Map<DatasetName, Set<String>> readers = new HashMap<>();
    private final Map<ColumnRef, Set<ColumnRef>> steps = new HashMap<>();

    Usage(Lineage lineage, Map<DatasetName, TableFile> files, ObservedGraph graph, EventStore events, Instant now) {
        this.lineage = lineage;
        this.files = files;
        this.eventNames = graph::namesOf;
        this.events = events;
        this.since = now.minus(LATELY);
    }

    int consumersOf(ColumnRef column) {
        Set<ColumnRef> reached = new HashSet<>(Set.of(column));
        Deque<ColumnRef> pending = new ArrayDeque<>(reached);
        Set<DatasetName> datasets = new HashSet<>();
        while (!pending.isEmpty()) {
            ColumnRef at = pending.poll();
            datasets.add(at.dataset());
            steps.computeIfAbsent(at, this::next).stream().filter(reached::add).forEach(pending::add);
        }
        Set<String> consumers = new HashSet<>();
        datasets.forEach(dataset -> consumers.addAll(readers.computeIfAbsent(dataset, this::readersOf)));
        return datasets.size() - 1 + consumers.size();
    }

    /** A column that chooses rows bears on the whole output, and so may one whose use is not known. */
    private Set<ColumnRef> next(ColumnRef column) {
        Set<ColumnRef> next = new HashSet<>();
        for (Derivation derivation : lineage.outOf(column.dataset())) {
            if (derivation.lastSeen() != null && derivation.lastSeen().isBefore(since)) {
                continue;
            }
            ColumnLineage columns = derivation.columns().get();
            if (columns.columns().isEmpty()
                    || columns.rowInputs().stream()
                            .anyMatch(input -> ColumnLink.reads(input, column.dataset(), column.column()))) {
                next.add(new ColumnRef(derivation.output(), null));
            }
            ColumnLink.outOf(columns, column.dataset(), column.column())
                    .forEach(link -> next.add(new ColumnRef(derivation.output(), link.to())));
        }
        return next;
    }

    /** They count for every column, since nothing says which ones they read. */
    private Set<String> readersOf(DatasetName dataset) {
        Set<String> found = new HashSet<>();
        List<EventName> names = eventNames.apply(dataset);
        if (!names.isEmpty()) {
            events.runs(names, MOST_RUNS).stream()
                    .filter(run -> run.outputs().isEmpty() && !run.lastEvent().isBefore(since))
                    .forEach(run -> found.add(run.job().toString()));
            events.prunedReads(names).stream()
                    .filter(read -> !read.lastRead().isBefore(since))
                    .forEach(read -> found.add(read.job().toString()));
            lineage.outOf(dataset).forEach(derivation -> found.remove(derivation.producer()));
        }
        TableFile file = files.get(dataset);
        if (file != null) {
            file.consumers().forEach(consumer -> found.add(consumer.value()));
        }
        return found;
    }
}
