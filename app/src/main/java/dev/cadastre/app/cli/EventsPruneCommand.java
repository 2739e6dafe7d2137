package dev.cadastre.app.cli;

import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(name = "prune", description = "Forget the runs older than lineage.keep_runs. Edges stay.", sortOptions = false)
final class EventsPruneCommand implements Callable<Integer> {
    @ParentCommand
    private EventsCommand events;

    @Mixin
    private FormatOption format;

    @Override
    public Integer call() {
        boolean json = format.isJson();
        Cli cli = events.cli();
        Project project = Project.open(cli.projectFolder());
        Instant before = cli.shell().clock().instant().minus(project.lineage().keepRuns());
        try (EventStore store = cli.stores(project).events()) {
            int pruned = store.prune(before);
            if (json) {
                Json.print(
                        Json.object().with("pruned", pruned).with("before", before),
                        cli.shell().out());
            } else {
                cli.shell()
                        .print("Pruned " + Words.count(pruned, "run") + " from before " + FactText.time(before) + ".");
            }
        }
        return Exit.CLEAN;
    }
}
