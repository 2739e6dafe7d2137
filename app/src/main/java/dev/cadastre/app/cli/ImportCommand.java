package dev.cadastre.app.cli;

import picocli.CommandLine.Command;

@Command(
        description = "Take in metadata from elsewhere.",
        subcommands = {
            ImportCsvCommand.class,
            ImportDbtCommand.class,
            ImportDetectionsCommand.class,
            ImportOdcsCommand.class
        })
final class ImportCommand extends CommandGroup {}
