package dev.cadastre.app.cli;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.init.Init;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.SourceOpener;
import dev.cadastre.core.sync.SyncReport;
import dev.cadastre.core.text.Words;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        description = {
            "Start a project for a real catalog, with blank entries for its tables.",
            "The catalog comes from --uri, or else from a cadastre.yaml in this folder, or else from .pyiceberg.yaml."
        },
        sortOptions = false)
final class InitCommand implements Callable<Integer> {
    @ParentCommand
    private Cli cli;

    @Mixin
    private CatalogOptions catalog;

    @Option(names = "--no-sync", description = "Write no table's file, and leave that to `cadastre sync`.")
    private boolean noSync;

    @Mixin
    private FormatOption format;

    @Mixin
    private SourceOptions sources;

    @Override
    public Integer call() {
        boolean json = format.isJson();
        Shell shell = cli.shell();
        Path folder = cli.startFolder();
        if (Project.existsIn(folder) && catalog.isGiven()) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    folder + " already has a " + Project.FILE + ".",
                    "Add the source to it by hand, and then run `cadastre sync`.");
        }
        CatalogOptions.Choice choice = Project.existsIn(folder) ? null : catalog.choose(folder, shell);
        Map<String, String> environment = new HashMap<>(shell.environment());
        if (choice != null) {
            environment.putAll(choice.secrets());
        }
        Selection selection = noSync ? null : sources.selection();
        // No cache, so that a failure leaves the folder as it was.
        SourceOpener opener = Cli.opener(environment, false);
        SyncReport report = ProgressBar.during(
                shell,
                progress -> Init.run(folder, choice == null ? null : choice.source(), selection, opener, progress));
        int status = new SyncOutput(Printer.text(shell, folder), report, false, false).print(json);
        shell.out().flush();
        printNextSteps(choice, shell.err());
        return status;
    }

    private static void printNextSteps(CatalogOptions.@Nullable Choice choice, PrintWriter err) {
        err.println();
        if (choice != null) {
            err.println("Wrote " + Project.FILE + " with the source "
                    + Words.printable(choice.source().name()) + ".");
            if (!choice.secrets().isEmpty()) {
                err.println("It holds no secret. Set these variables to the values in .pyiceberg.yaml: "
                        + String.join(", ", choice.secrets().keySet()));
            }
        }
        err.println("Next, list your teams in governance/teams.yaml, and accept what is undescribed today with");
        err.println("  cadastre check --baseline baseline.json");
    }
}
