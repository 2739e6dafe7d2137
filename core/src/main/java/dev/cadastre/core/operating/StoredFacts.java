package dev.cadastre.core.operating;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.events.EventName;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.events.Run;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.observed.ObservedGraph;
import dev.cadastre.core.observed.ObservedLineage;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.propagation.EventLineage;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.support.Lazy;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the store adds to a check. The store must stay open while this is in use. */
public final class StoredFacts implements EventLineage {
    private static final int MOST_RUNS = 1_000;

    private final Project project;
    private final Inventory inventory;
    private final EventStore events;
    private final KnownDatasets scanned;
    private final Instant now;
    private final ObservedLineage lineage;
    private final Supplier<Map<DatasetName, Long>> ids;
    private @Nullable ObservedGraph graph;

    public StoredFacts(Project project, Inventory inventory, EventStore events, KnownDatasets scanned, Instant now) {
        this.project = project;
        this.inventory = inventory;
        this.events = events;
        this.scanned = scanned;
        this.now = now;
        this.lineage = new ObservedLineage(events);
        this.ids = new Lazy<>(() -> inventory.datasets().stream()
                .filter(recorded -> recorded.state() != Recorded.State.GONE)
                .collect(Collectors.toMap(Recorded::name, Recorded::id, Math::min)));
    }

    @Override
    public Lineage given(Collection<ObservedDataset> tables) {
        graph = lineage.current(project, scanned.with(tables));
        return graph;
    }

    Instant now() {
        return now;
    }

    /** Null when no scan has seen it. */
    @Nullable
    Instant firstSeen(DatasetName dataset) {
        Long id = ids.get().get(dataset);
        return id == null ? null : inventory.schemas(id).get(0).seenAt();
    }

    /** The jobs that read it and leave no edge, as a query or a report does, each with its last read. */
    SortedMap<String, Instant> readOnlyJobs(DatasetName dataset) {
        ObservedGraph edges = requireNonNull(graph);
        List<EventName> names = edges.namesOf(dataset);
        SortedMap<String, Instant> jobs = new TreeMap<>();
        if (names.isEmpty()) {
            return jobs;
        }
        BinaryOperator<Instant> later = BinaryOperator.maxBy(Comparator.naturalOrder());
        events.prunedReads(names).forEach(read -> jobs.merge(read.job().toString(), read.lastRead(), later));
        for (Run run : events.runs(names, MOST_RUNS)) {
            if (run.outputs().isEmpty()) {
                jobs.merge(run.job().toString(), run.lastEvent(), later);
            }
        }
        edges.outOf(dataset).forEach(edge -> jobs.remove(edge.producer()));
        return jobs;
    }
}
