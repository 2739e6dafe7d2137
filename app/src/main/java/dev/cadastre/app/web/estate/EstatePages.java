package dev.cadastre.app.web.estate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.app.server.http.Query;
import dev.cadastre.app.server.http.Refusal;
import dev.cadastre.app.server.http.Route;
import dev.cadastre.app.server.http.Throttle;
import dev.cadastre.app.server.state.Backend;
import dev.cadastre.app.web.Pages;
import dev.cadastre.core.csv.CsvExport;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.project.ServerRole;
import dev.cadastre.core.text.Words;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.function.BiFunction;

/** The routes of the estate's pages. */
public record EstatePages(Pages pages, Figures figures, Backend backend) {
    public List<Route> routes() {
        // So that requests which wait for a large estate to be counted cannot take every thread.
        Throttle counting = new Throttle(4);
        return List.of(
                page(EstateTab.COVERAGE, CoverageView::of, counting),
                page(EstateTab.FINDINGS, FindingsView::of, counting),
                page(EstateTab.PERSONAL, PersonalView::of, counting),
                page(EstateTab.DRAFTER, DrafterView::of, counting),
                Route.get("/estate/columns.csv", ServerRole.READER, new Throttle(2).around(this::download)));
    }

    private Route page(EstateTab tab, BiFunction<Context, Figures, Object> view, Throttle throttle) {
        String template = "estate/" + Words.spelling(tab) + ".jte";
        return Route.get(
                tab.path(),
                ServerRole.READER,
                throttle.around(request -> pages.render(request, template, view.apply(request, figures))));
    }

    private void download(Context request) throws IOException {
        Query unused = new Query(request);
        try (Inventory scans = backend.inventories().get()) {
            CsvExport export = CsvExport.of(figures.snapshot().governance(), scans);
            if (export.datasets() == 0) {
                throw new Refusal(404, "not-found", "No scan has found a table to export.", "Run `cadastre scan`.");
            }
            request.contentType("text/csv; charset=utf-8")
                    .header("Content-Disposition", "attachment; filename=\"columns.csv\"");
            try {
                export.write(new OutputStreamWriter(request.res().getOutputStream(), UTF_8), true);
            } catch (IOException gone) {
                // The reader has cancelled the download.
            } catch (RuntimeException | Error failure) {
                backend.log().failure("An export", failure);
                // To Jetty this means: cut the connection. Half a file must not look like a whole one.
                request.res().sendError(-1);
            }
        }
    }
}
