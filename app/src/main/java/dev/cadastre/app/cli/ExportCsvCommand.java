package dev.cadastre.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.csv.CsvExport;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.AtomicFiles;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "csv",
        description = "Write one row for each column, safe to open in a spreadsheet.",
        sortOptions = false)
final class ExportCsvCommand implements Callable<Integer> {
    @ParentCommand
    private ExportCommand parent;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write or replace FILE. Without it, print the rows.")
    private @Nullable String output;

    @Option(
            names = "--no-bom",
            description = "Leave out the byte order mark, which Excel needs and some scripts trip over.")
    private boolean noByteOrderMark;

    @Mixin
    private FormatOption format;

    @Mixin
    private SourceOptions sources;

    @Override
    public Integer call() throws IOException {
        boolean json = format.isJson();
        Cli cli = parent.cli();
        Shell shell = cli.shell();
        Path file = output == null ? null : cli.startFolder().resolve(output);
        if (file != null) {
            OutputFile.requirePlain(file, "Give --output a file's name, or leave it out to print the rows.");
        }
        CsvExport export;
        try (Connections connections = cli.connect(Project.open(cli.projectFolder()), sources.usesCache())) {
            export = CsvExport.of(
                    ProgressBar.during(shell, progress -> Estate.survey(connections, sources.selection(), progress)));
        }
        if (file != null) {
            AtomicFiles.stream(file, out -> export.write(new OutputStreamWriter(out, UTF_8), !noByteOrderMark));
        }
        if (json) {
            Json.print(
                    Json.object()
                            .with("file", output)
                            .with("datasets", export.datasets())
                            .withAny("columns", file == null ? export.json() : null),
                    shell.out());
        } else if (file == null) {
            export.write(shell.out(), !noByteOrderMark);
        } else {
            shell.print("Wrote the columns of " + Words.count(export.datasets(), "dataset") + " to " + output + ".");
        }
        return Exit.CLEAN;
    }
}
