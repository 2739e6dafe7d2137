package dev.cadastre.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.answers.ColumnSearch;
import dev.cadastre.core.answers.SearchJson;
import dev.cadastre.core.answers.WordSearch;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.report.TextTable;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(description = "Find datasets by words or by a column, as of the last scan.", sortOptions = false)
final class SearchCommand implements Callable<Integer> {
    @ParentCommand
    private Cli cli;

    @Parameters(paramLabel = "WORDS", description = "Each must stand in a name, a column or a description.")
    List<String> words = new ArrayList<>();

    @Option(
            names = "--column",
            paramLabel = "NAME",
            description = "The column's name, in any case: email, address.city, '*_id'.")
    private @Nullable String column;

    @Mixin
    private FormatOption format;

    @Override
    public Integer call() {
        boolean json = format.isJson();
        if (words.isEmpty() && column == null) {
            throw new CadastreException(
                    ErrorCode.USAGE, "There is nothing to search for.", "Give some words, or --column NAME.");
        }
        Project project = Project.open(cli.projectFolder());
        try (Inventory store = cli.store(project)) {
            List<ColumnSearch.Hit> withColumn = column == null ? List.of() : ColumnSearch.run(project, store, column);
            if (words.isEmpty()) {
                print(withColumn, json);
            } else {
                Governance governance = Governance.load(Layout.of(project), name -> true);
                WordSearch search = WordSearch.run(project, governance, store, String.join(" ", words));
                print(column == null ? search : search.within(withColumn), json);
            }
        }
        return Exit.CLEAN;
    }

    private void print(List<ColumnSearch.Hit> hits, boolean json) {
        if (json) {
            Json.print(SearchJson.of(hits, Integer.MAX_VALUE), cli.shell().out());
            return;
        }
        List<List<String>> rows = new ArrayList<>();
        hits.forEach(hit -> hit.columns()
                .forEach(found -> rows.add(
                        List.of(hit.dataset().name().toString(), found.path().toString(), found.type()))));
        table(rows, hits.size());
    }

    private void print(WordSearch search, boolean json) {
        if (json) {
            Json.print(SearchJson.of(search, Integer.MAX_VALUE), cli.shell().out());
            return;
        }
        table(
                search.hits().stream().map(SearchCommand::row).toList(),
                search.hits().size());
        if (!search.scanned()) {
            cli.shell().print("Only the files were searched. Run `cadastre scan` to find undescribed tables too.");
        }
    }

    private static List<String> row(WordSearch.Hit hit) {
        List<ColumnPath> columns =
                hit.columns().stream().map(WordSearch.Match::name).toList();
        return List.of(
                hit.dataset().toString(),
                columns.isEmpty() ? "" : Words.list(columns, 3),
                requireNonNullElse(hit.description(), "").lines().findFirst().orElse(""));
    }

    private void table(List<List<String>> rows, int datasets) {
        if (!rows.isEmpty()) {
            TextTable.lines(rows, false).forEach(cli.shell()::print);
        }
        cli.shell().print("Found in " + Words.count(datasets, "dataset") + ".");
    }
}
