package dev.cadastre.app.cli;

import picocli.CommandLine.Command;

@Command(
        description = "Write metadata out for another tool.",
        subcommands = {
            ExportCodeownersCommand.class,
            ExportCsvCommand.class,
            ExportOdcsCommand.class,
            ExportOpaCommand.class
        })
final class ExportCommand extends CommandGroup {}
