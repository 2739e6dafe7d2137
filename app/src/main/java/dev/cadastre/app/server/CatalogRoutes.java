package dev.cadastre.app.server;

import dev.cadastre.app.server.http.Query;
import dev.cadastre.app.server.http.Refusal;
import dev.cadastre.app.server.http.Replies;
import dev.cadastre.app.server.http.Route;
import dev.cadastre.app.server.http.Throttle;
import dev.cadastre.app.server.state.Backend;
import dev.cadastre.app.server.state.LiveProject;
import dev.cadastre.app.server.state.Scans;
import dev.cadastre.app.server.state.Snapshot;
import dev.cadastre.core.answers.ColumnSearch;
import dev.cadastre.core.answers.SearchJson;
import dev.cadastre.core.answers.WordSearch;
import dev.cadastre.core.describe.DescriptionJson;
import dev.cadastre.core.describe.Lookup;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.project.ServerRole;
import io.javalin.http.Context;
import java.util.List;

/** What {@code describe} and {@code search} answer. */
record CatalogRoutes(LiveProject live, Scans scans, Backend backend) {
    private static final int USUAL_RESULTS = 100;

    List<Route> routes() {
        return List.of(
                Route.get("/api/v1/dataset", ServerRole.READER, new Throttle(8).around(this::dataset)),
                Route.get("/api/v1/search", ServerRole.READER, new Throttle(2).around(this::search)));
    }

    private void dataset(Context request) {
        String name = new Query(request, "name").required("name");
        Snapshot snapshot = live.snapshot();
        try (Connections connections = new Connections(snapshot.project(), backend.sources())) {
            Lookup lookup = new Lookup(snapshot.governance(), snapshot.known(), connections, backend.inventories());
            Replies.json(
                    request,
                    DescriptionJson.of(lookup.describe(name, backend.clock().instant())));
        }
    }

    private void search(Context request) throws InterruptedException {
        Query query = new Query(request, "q", "column", "limit");
        String words = query.optional("q");
        String column = query.optional("column");
        int limit = query.whole("limit", 1, USUAL_RESULTS);
        if (!query.has("q") && column == null) {
            throw Refusal.badRequest("There is nothing to search for.", "Add ?q=WORDS or ?column=NAME to the address.");
        }
        Snapshot snapshot = scans.settledSnapshot();
        Project project = snapshot.project();
        try (Inventory store = backend.inventories().get()) {
            List<ColumnSearch.Hit> withColumn = column == null ? List.of() : ColumnSearch.run(project, store, column);
            if (words == null) {
                Replies.json(request, SearchJson.of(withColumn, limit));
            } else {
                WordSearch search = WordSearch.run(project, snapshot.governance(), store, words);
                Replies.json(request, SearchJson.of(column == null ? search : search.within(withColumn), limit));
            }
        }
    }
}
