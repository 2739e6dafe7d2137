package dev.cadastre.core.monitor;

import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.health.HealthStore;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.quality.RowProbe;
import java.time.Instant;
import java.util.function.Supplier;

/**
 * Where one run of the monitor looks.
 *
 * @param rows asked for only when a promise needs rows
 */
public record MonitorInputs(
        Connections connections,
        Supplier<RowProbe> rows,
        Inventory inventory,
        EventStore events,
        HealthStore health,
        Instant now) {
    Project project() {
        return connections.project();
    }
}
