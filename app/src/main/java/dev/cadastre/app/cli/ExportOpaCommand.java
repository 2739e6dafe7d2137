package dev.cadastre.app.cli;

import dev.cadastre.core.access.GuardedEstate;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.opa.Bundle;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.AtomicFiles;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "opa", description = "Write the bundle with which OPA answers Trino.", sortOptions = false)
final class ExportOpaCommand implements Callable<Integer> {
    @ParentCommand
    private ExportCommand parent;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write or replace FILE; bundle.tar.gz by default.")
    private String output = "bundle.tar.gz";

    @Mixin
    private CacheOption cache;

    @Mixin
    private FormatOption format;

    @Override
    public Integer call() {
        boolean json = format.isJson();
        Cli cli = parent.cli();
        Shell shell = cli.shell();
        Path file = cli.startFolder().resolve(output);
        OutputFile.requirePlain(file, "Give --output a name such as bundle.tar.gz.");
        Bundle bundle;
        try (Connections connections = cli.connect(Project.open(cli.projectFolder()), cache.isUsed())) {
            bundle = Bundle.of(ProgressBar.during(
                    shell, progress -> GuardedEstate.open(connections, Selection.parse(List.of()), progress)));
        }
        AtomicFiles.write(file, bundle.content());
        if (json) {
            Json.print(
                    Json.object()
                            .with("file", output)
                            .with("revision", bundle.revision())
                            .with("tables", bundle.tables())
                            .with("bytes", bundle.content().length),
                    shell.out());
        } else {
            shell.print("Wrote a bundle for " + Words.count(bundle.tables(), "table") + " to " + output
                    + ". Its revision is " + bundle.revision() + ".");
        }
        return Exit.CLEAN;
    }
}
