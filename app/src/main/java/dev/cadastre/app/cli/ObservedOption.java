package dev.cadastre.app.cli;

import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.observed.ObservedLineage;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.propagation.EventLineage;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** {@code --observed}, and the store that it opens. */
final class ObservedOption {
    @Option(
            names = "--observed",
            description = "Also follow the lineage that OpenLineage events have shown. It needs the store.")
    private boolean observed;

    boolean isGiven() {
        return observed;
    }

    <T> T with(Cli cli, Project project, Function<EventLineage, T> work) {
        return observed ? withStore(cli, project, work) : work.apply(EventLineage.NONE);
    }

    private static <T> T withStore(Cli cli, Project project, Function<EventLineage, T> work) {
        Stores stores = cli.stores(project);
        try (Inventory inventory = stores.inventory();
                EventStore events = stores.events()) {
            KnownDatasets scanned = KnownDatasets.scanned(inventory);
            if (scanned.names().isEmpty()) {
                cli.shell()
                        .err()
                        .println(
                                "warning: Nothing has been scanned, so events that name a table by its path match none. Run `cadastre scan`.");
            }
            ObservedLineage lineage = new ObservedLineage(events);
            return work.apply(tables -> lineage.current(project, scanned.with(tables)));
        }
    }
}
