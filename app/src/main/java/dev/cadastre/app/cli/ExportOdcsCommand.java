package dev.cadastre.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.odcs.OdcsExport;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.AtomicFiles;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "odcs", description = "Write the tables' data contracts, in ODCS.", sortOptions = false)
final class ExportOdcsCommand implements Callable<Integer> {
    @ParentCommand
    private ExportCommand parent;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "PATH",
            description = "A .yaml or .json file for one contract, or a FOLDER/ for several. Without it, print them.")
    private @Nullable String output;

    @Option(names = "--contract", paramLabel = "ID", description = "The imported contract with this id.")
    private @Nullable String id;

    @Option(names = "--field-ids", description = "Add field IDs to a contract that was imported without them.")
    private boolean fieldIds;

    @Mixin
    private FormatOption format;

    @Mixin
    private SourceOptions sources;

    @Override
    public Integer call() throws IOException {
        boolean json = format.isJson();
        Cli cli = parent.cli();
        Shell shell = cli.shell();
        if (id != null && !sources.selection().patterns().isEmpty()) {
            throw new CadastreException(
                    ErrorCode.USAGE, "A contract is exported whole.", "Give either --contract or datasets.");
        }
        OdcsExport export;
        try (Connections connections = cli.connect(Project.open(cli.projectFolder()), sources.usesCache())) {
            export = ProgressBar.during(
                    shell, progress -> OdcsExport.of(connections, sources.selection(), id, fieldIds, progress));
        }
        List<OdcsExport.Contract> contracts = export.contracts();
        if (output != null) {
            write(contracts, output);
        }
        if (json) {
            Json.print(
                    Json.object()
                            .with("contracts", Json.array(contracts, this::json))
                            .with("notes", export.notes()),
                    shell.out());
            return Exit.CLEAN;
        }
        if (output == null) {
            shell.out().write(contracts.stream().map(OdcsExport.Contract::yaml).collect(Collectors.joining("---\n")));
            shell.out().flush();
        } else {
            shell.print("Wrote " + Words.count(contracts.size(), "contract") + " to " + output + ".");
        }
        export.notes().forEach(note -> shell.err().println("note: " + Words.printable(note)));
        return Exit.CLEAN;
    }

    private Object json(OdcsExport.Contract contract) {
        return Json.object()
                .with("id", contract.id())
                .with("datasets", contract.datasets())
                .with("file", output == null ? null : fileOf(contract, output))
                .withAny("contract", output == null ? contract.json() : null);
    }

    private void write(List<OdcsExport.Contract> contracts, String target) {
        Path start = parent.cli().startFolder();
        if (!isFolder(target) && contracts.size() > 1) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "One file cannot hold " + Words.count(contracts.size(), "contract") + ".",
                    "Name one dataset, use --contract, or end --output with a slash.");
        }
        for (OdcsExport.Contract contract : contracts) {
            Path file = start.resolve(fileOf(contract, target));
            OutputFile.requirePlain(file, "Leave --output out to print the contract.");
            StringWriter text = new StringWriter();
            if (file.toString().endsWith(".json")) {
                Json.print(contract.json(), text);
            } else {
                text.write(contract.yaml());
            }
            AtomicFiles.write(file, text.toString().getBytes(UTF_8));
        }
    }

    private String fileOf(OdcsExport.Contract contract, String target) {
        return isFolder(target) ? Path.of(target, contract.fileName()).toString() : target;
    }

    private boolean isFolder(String target) {
        return target.endsWith("/")
                || Files.isDirectory(parent.cli().startFolder().resolve(target));
    }
}
