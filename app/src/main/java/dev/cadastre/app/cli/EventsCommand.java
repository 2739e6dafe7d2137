package dev.cadastre.app.cli;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
        description = "Load OpenLineage events, prune old runs, and list the names that match no source.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {EventsLoadCommand.class, EventsPruneCommand.class, EventsUnmatchedCommand.class})
final class EventsCommand implements Callable<Integer> {
    @ParentCommand
    private Cli cli;

    @Override
    public Integer call() {
        throw new CadastreException(
                ErrorCode.USAGE, "`events` needs a command.", "Add load FILE..., prune or unmatched.");
    }

    Cli cli() {
        return cli;
    }
}
