package dev.cadastre.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.observed.ObservedLineage;
import dev.cadastre.core.observed.Readership;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.search.Facet;
import dev.cadastre.core.search.Search;
import dev.cadastre.core.search.SearchIndex;
import dev.cadastre.core.search.SearchJson;
import dev.cadastre.core.search.SearchRequest;
import dev.cadastre.core.search.SearchResults;
import dev.cadastre.core.support.Background;
import dev.cadastre.core.text.Json;
import dev.cadastre.store.search.LuceneIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        description = "Find datasets and metrics by words, columns or filters, as of the last scan.",
        sortOptions = false)
final class SearchCommand implements Callable<Integer> {
    private static final int USUAL_LINES = 50;

    @ParentCommand
    private Cli cli;

    @Parameters(
            paramLabel = "WORDS",
            description = "Each must stand in a name, column, description, tag, owner or metric.")
    List<String> words = new ArrayList<>();

    @Option(
            names = "--column",
            paramLabel = "NAME",
            description = "The column's name, in any case: email, address.city, '*_id'.")
    private @Nullable String column;

    @Option(
            names = "--source",
            paramLabel = "NAME",
            description = "Only in this source. Repeat a filter to allow several values.")
    List<String> sources = new ArrayList<>();

    @Option(names = "--owner", paramLabel = "TEAM", description = "Only this team's.")
    List<String> owners = new ArrayList<>();

    @Option(names = "--domain", paramLabel = "NAME", description = "Only in this domain.")
    List<String> domains = new ArrayList<>();

    @Option(names = "--tier", paramLabel = "TIER", description = "gold, silver or bronze.")
    List<String> tiers = new ArrayList<>();

    @Option(
            names = "--classification",
            paramLabel = "LEVEL",
            description = "Only with a column on which this level is enforced.")
    List<String> levels = new ArrayList<>();

    @Option(names = "--tag", paramLabel = "KEY[=VALUE]", description = "Only with this tag.")
    List<String> tags = new ArrayList<>();

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "At most N datasets. By default 50 for words in text, and otherwise all.")
    private @Nullable Integer limit;

    @Option(names = "--offset", paramLabel = "N", description = "Leave out the first N.")
    int offset;

    @Mixin
    private FormatOption format;

    @Override
    public Integer call() {
        boolean json = format.isJson();
        SearchRequest request = request(json);
        Project project = Project.open(cli.projectFolder());
        Background<Governance> files = Background.start(() -> Governance.load(Layout.of(project), name -> true));
        Stores stores = cli.stores(project);
        SearchResults results;
        try (Inventory store = stores.inventory();
                EventStore events = stores.events();
                SearchIndex index = new LuceneIndex(project.folder())) {
            KnownDatasets known = KnownDatasets.scanned(store);
            index.rankBy(Readership.byDataset(
                    Readership.lately(events, cli.shell().clock().instant()),
                    () -> new ObservedLineage(events).current(project, known)));
            results = request.isEverything()
                    ? SearchResults.empty(!known.namesEverRecorded().isEmpty(), true)
                    : new Search(index, store).findIn(project, files.result(), known, request);
        }
        if (json) {
            Json.print(SearchJson.of(results), cli.shell().out());
        } else {
            SearchText.lines(request, results, files.result().faults().size()).forEach(cli.shell()::print);
        }
        return Exit.CLEAN;
    }

    private SearchRequest request(boolean json) {
        Usage.requireAtLeast(0, "--offset", offset);
        Usage.requireAtLeast(1, "--limit", limit);
        SearchRequest request = SearchRequest.of(String.join(" ", words))
                .withColumn(column)
                .where(Facet.SOURCE, sources)
                .where(Facet.OWNER, owners)
                .where(Facet.DOMAIN, domains)
                .where(Facet.TIER, Facet.TIER.parse(tiers))
                .where(Facet.CLASSIFICATION, Facet.CLASSIFICATION.parse(levels))
                .where(Facet.TAG, tags)
                .page(offset, requireNonNullElse(limit, json || words.isEmpty() ? Integer.MAX_VALUE : USUAL_LINES));
        if (words.isEmpty() && request.isEverything()) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "There is nothing to search for.",
                    "Give some words, --column NAME, or a filter such as --tier gold.");
        }
        return request;
    }
}
