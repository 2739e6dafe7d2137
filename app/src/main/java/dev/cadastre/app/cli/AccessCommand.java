package dev.cadastre.app.cli;

import picocli.CommandLine.Command;

@Command(
        description = "Show who may see what, by access.yaml and the classifications.",
        subcommands = {
            AccessExplainCommand.class,
            AccessDiffCommand.class,
            AccessLogCommand.class,
            AccessAuditCommand.class,
            AccessErasureCommand.class,
        })
final class AccessCommand extends CommandGroup {}
