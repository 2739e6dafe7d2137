package dev.cadastre.app.cli;

import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.importing.Import;
import dev.cadastre.core.importing.ImportOptions;
import dev.cadastre.core.importing.ImportReport;
import dev.cadastre.core.importing.Remark;
import dev.cadastre.core.importing.Statements;
import dev.cadastre.core.importing.TableFinder;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options and the output of every import that edits governance files. */
final class ImportFlags {
    private static final int MOST_PRINTED = 50;

    @Option(
            names = "--source",
            paramLabel = "NAME",
            description = "The source that the tables are in. Needed when a name fits several.")
    @Nullable
    String source;

    @Option(names = "--dry-run", description = "Show the change as a diff, and write nothing.")
    boolean dryRun;

    @Option(
            names = "--overwrite",
            description = "Replace values that people wrote. No reviewed classification is lowered.")
    boolean overwrite;

    @Option(names = "--pending", description = "Mark the entries that it writes as pending, for `cadastre review`.")
    boolean pending;

    @Option(names = "--strict", description = "Exit with 1 when anything was left out.")
    boolean strict;

    @Mixin
    FormatOption format;

    @Mixin
    CacheOption cache;

    /** Reads the sources, imports what the reader states, and prints the report. Gives the exit status. */
    int run(Cli cli, Function<TableFinder, Statements> reader) {
        return print(cli, cli.projectFolder(), importing(cli, reader), json -> json);
    }

    private ImportReport importing(Cli cli, Function<TableFinder, Statements> reader) {
        format.isJson();
        Project project = Project.open(cli.projectFolder());
        requireSource(project);
        Selection selection =
                source == null ? Selection.EVERYTHING : Selection.EVERYTHING.wholeSources(List.of(source));
        try (Connections connections = cli.connect(project, cache.isUsed())) {
            TableFinder finder = new TableFinder(
                    ProgressBar.during(cli.shell(), progress -> Estate.look(connections, selection, progress)));
            return Import.run(finder, reader.apply(finder), options());
        }
    }

    void requireSource(Project project) {
        Usage.requireSource(source, project.sourceNames());
    }

    ImportOptions options() {
        return new ImportOptions(dryRun, overwrite, pending);
    }

    /** The command may add members of its own to the JSON. */
    int print(Cli cli, Path projectFolder, ImportReport report, UnaryOperator<Json.Members> more) {
        if (format.isJson()) {
            Json.print(more.apply(report.json()), cli.shell().out());
        } else {
            text(report, cli.shell(), Printer.text(cli.shell(), projectFolder));
        }
        if (report.isMiss()) {
            cli.shell()
                    .printError(
                            "No table of the input could be placed.", "Check --source, and the names in the input.");
            return Exit.UNFINISHED;
        }
        boolean leftOut =
                report.remarks().size() > report.remarks(Remark.Kind.NOTE).size();
        return strict && leftOut ? Exit.FINDINGS : Exit.CLEAN;
    }

    private static void text(ImportReport report, Shell shell, Printer printer) {
        if (report.dryRun()) {
            report.changes().forEach(change -> change.diff().lines().forEach(shell::print));
        } else {
            some(
                    report.changes(),
                    shell,
                    change -> shell.print(change.action() + " " + printer.path(change.path())
                            + (change.details().isEmpty() ? "" : ": " + String.join("; ", change.details()))));
        }
        for (Remark.Kind kind : Remark.Kind.values()) {
            some(report.remarks(kind), shell, listed -> {
                int others = listed.places().size() - 1;
                shell.print(listed.remark().where() + ": " + Words.spelling(kind) + ": "
                        + listed.remark().problem()
                        + (others > 0 ? " (and " + Words.count(others, "more place") + ")" : ""));
                shell.print("  Fix: " + listed.remark().remedy());
            });
        }
        String changed = report.changes().isEmpty()
                ? "Nothing to change"
                : (report.dryRun() ? "Would change " : "Changed ")
                        + Words.count(report.changes().size(), "file");
        shell.print(changed + " for " + Words.count(report.placed().size(), "dataset") + ". "
                + Words.number(report.remarks(Remark.Kind.UNPLACED).size()) + " unplaced, "
                + Words.number(report.remarks(Remark.Kind.KEPT).size()) + " kept.");
    }

    private static <T> void some(List<T> items, Shell shell, Consumer<T> print) {
        items.stream().limit(MOST_PRINTED).forEach(print);
        if (items.size() > MOST_PRINTED) {
            shell.print(
                    "and " + Words.number((long) items.size() - MOST_PRINTED) + " more, which --format json lists.");
        }
    }
}
