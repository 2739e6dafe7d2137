package dev.cadastre.app.cli;

import dev.cadastre.app.server.state.Inspector;
import dev.cadastre.core.check.Check;
import dev.cadastre.core.check.CheckOptions;
import dev.cadastre.core.check.CheckReport;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.monitor.MonitorReport;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.Progress;

/** The server's monitor and check. The store stays the one that the server started with. */
record ServerInspector(Stores stores, Shell shell) implements Inspector {
    @Override
    public MonitorReport monitor(Project project) {
        return Cli.monitoring(project, stores, shell, true).run(Selection.EVERYTHING, Progress.SILENT);
    }

    @Override
    public CheckReport check(Project project) {
        CheckOptions options = new CheckOptions(
                Selection.EVERYTHING,
                Identity.ID,
                CheckOptions.baselineOf(project),
                CheckOptions.BaselineMode.READ,
                null);
        try (Connections connections = new Connections(project, Cli.opener(shell.environment(), true))) {
            return ObservedOption.withStore(
                    stores,
                    project,
                    shell.clock().instant(),
                    () -> {},
                    facts -> Check.run(
                            connections,
                            options,
                            facts,
                            ObservedOption.storedRules(stores, Identity.ID),
                            Progress.SILENT));
        }
    }
}
