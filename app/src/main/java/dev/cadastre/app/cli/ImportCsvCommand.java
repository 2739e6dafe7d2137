package dev.cadastre.app.cli;

import dev.cadastre.app.rows.Exports;
import dev.cadastre.core.csv.CsvImport;
import dev.cadastre.core.csv.SheetOptions;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.text.BadTextException;
import dev.cadastre.core.text.FileErrors;
import dev.cadastre.core.text.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "csv",
        description = "Fill in the files from a spreadsheet of columns, or from an edited `export csv`.",
        sortOptions = false)
final class ImportCsvCommand implements Callable<Integer> {
    /** An export of 100,000 tables fits, and the text still fits in one string. */
    private static final int MAX_BYTES = 1_000 << 20;

    @ParentCommand
    private ImportCommand parent;

    @Parameters(paramLabel = "FILE", description = "A sheet saved as CSV, with a row for each column.")
    String file = "";

    @Option(
            names = "--header",
            paramLabel = "HEADING=MEANING",
            description = "What a heading stands for, as in Feld=column or Notes=ignore. May be repeated.")
    List<String> headers = new ArrayList<>();

    @Option(
            names = "--table",
            paramLabel = "NAME",
            description = "The table, for a sheet that is about one and does not name it.")
    private @Nullable String table;

    @Option(
            names = "--not-personal",
            paramLabel = "LEVEL",
            description = "internal or public: what a row means that only says it is not PII.")
    private @Nullable String notPersonal;

    @Mixin
    private ImportFlags flags;

    @Override
    public Integer call() {
        Classification[] lower = {Classification.INTERNAL, Classification.PUBLIC};
        SheetOptions options = new SheetOptions(
                headers, table, notPersonal == null ? null : Choices.of("--not-personal", notPersonal, lower));
        Path path = parent.cli().startFolder().resolve(file);
        try {
            // It is read before the sources are, and let go of before the files are made.
            Queue<String> text = new ArrayDeque<>();
            text.add(CsvImport.decode(TextFile.readBytes(path, MAX_BYTES)).text());
            return flags.run(parent.cli(), finder -> {
                CsvImport sheet = new CsvImport(file, options, finder);
                Exports.forEachRow(text.remove(), sheet::row);
                return sheet.statements();
            });
        } catch (BadTextException bad) {
            throw bad.in(file);
        } catch (IOException failure) {
            throw FileErrors.cannot("read", path, failure);
        }
    }
}
