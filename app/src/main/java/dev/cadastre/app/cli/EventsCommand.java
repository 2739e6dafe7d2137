package dev.cadastre.app.cli;

import picocli.CommandLine.Command;

@Command(
        description = "Load OpenLineage events, prune old runs, and list the names that match no source.",
        subcommands = {EventsLoadCommand.class, EventsPruneCommand.class, EventsUnmatchedCommand.class})
final class EventsCommand extends CommandGroup {}
