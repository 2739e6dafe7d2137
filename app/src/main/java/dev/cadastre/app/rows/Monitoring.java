package dev.cadastre.app.rows;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.graph.Walk;
import dev.cadastre.core.health.HealthStore;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.monitor.Monitor;
import dev.cadastre.core.monitor.MonitorInputs;
import dev.cadastre.core.monitor.MonitorReport;
import dev.cadastre.core.monitor.Statuses;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.quality.RowProbe;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.SourceOpener;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the monitor. Each run opens the sources and the stores that it is supplied with, and closes them again. */
public record Monitoring(
        Project project,
        Map<String, String> environment,
        SourceOpener opener,
        Supplier<Inventory> inventories,
        Supplier<EventStore> eventStores,
        Supplier<HealthStore> healthStores,
        Clock clock) {
    /** Throws {@link CadastreException} when a name fits no dataset, or the store fails. */
    public MonitorReport run(Selection selection, Progress progress) {
        return run(selection, false, progress);
    }

    /** The report covers the dataset and everything upstream of it. */
    public MonitorReport runWithUpstream(DatasetName dataset, Progress progress) {
        return run(Selection.of(List.of(dataset)), true, progress);
    }

    public MonitorReport run(Selection selection, boolean withUpstream, Progress progress) {
        return with(inputs -> Monitor.run(inputs, selection, withUpstream, progress));
    }

    public Statuses statuses(Walk walk, Progress progress) {
        return with(inputs -> Monitor.statuses(inputs, walk, progress));
    }

    private <T> T with(Function<MonitorInputs, T> work) {
        try (Connections connections = new Connections(project, opener);
                Inventory inventory = inventories.get();
                EventStore events = eventStores.get();
                HealthStore health = healthStores.get();
                LateProbe probe = new LateProbe()) {
            return work.apply(new MonitorInputs(connections, probe::get, inventory, events, health, clock.instant()));
        }
    }

    /** Keeps the engines unloaded until a promise needs rows. */
    private final class LateProbe implements AutoCloseable {
        private @Nullable RowProbe probe;

        synchronized RowProbe get() {
            if (probe == null) {
                probe = RowProbes.open(project, environment);
            }
            return probe;
        }

        @Override
        public synchronized void close() {
            if (probe != null) {
                probe.close();
            }
        }
    }
}
