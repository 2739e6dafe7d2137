package dev.cadastre.core.answers;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.text.Json;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON of a search, for the command line and the API alike. */
public final class SearchJson {
    private SearchJson() {}

    public static Json.Members of(List<ColumnSearch.Hit> hits, int limit) {
        return results(
                hits,
                limit,
                hit -> Json.object()
                        .with("dataset", hit.dataset().name())
                        .with("columns", Json.array(hit.columns(), found -> column(found.path(), found.type())))
                        .with("seen_at", hit.dataset().seenAt()));
    }

    public static Json.Members of(WordSearch search, int limit) {
        return results(
                        search.hits(),
                        limit,
                        hit -> Json.object()
                                .with("dataset", hit.dataset())
                                .with("fit", hit.fit())
                                .with("description", hit.description())
                                .with("columns", Json.array(hit.columns(), found -> column(found.name(), found.type())))
                                .with("seen_at", hit.seenAt()))
                .with("scanned", search.scanned());
    }

    private static <T> Json.Members results(List<T> hits, int limit, Function<T, Object> toJson) {
        return Json.object()
                .with("results", Json.array(hits.subList(0, Math.min(limit, hits.size())), toJson))
                .with("total", hits.size());
    }

    private static Json.Members column(ColumnPath name, @Nullable String type) {
        return Json.object().with("name", name).with("type", type);
    }
}
