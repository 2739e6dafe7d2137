package dev.cadastre.core.events;

import dev.cadastre.core.text.Json;
import java.util.List;
import java.util.Map;

/** A run, as {@code runs} and the API show it. */
public final class RunJson {
    private RunJson() {}

    public static Json.Members of(Run run) {
        List<Run.SentQuery> queries = run.queries();
        String sql =
                queries.isEmpty() ? "" : queries.get(queries.size() - 1).query().sql();
        Json.Members json = Json.object()
                .with("run_id", run.id())
                .with("job", name(run.job()))
                .with("state", run.state().name())
                .with("started_at", run.firstEvent())
                .with("ended_at", run.endedAt())
                .with("last_event_at", run.lastEvent())
                .withAny("sql", sql.isEmpty() ? null : sql);
        return run.notes().addTo(json).with("inputs", datasets(run.inputs())).with("outputs", datasets(run.outputs()));
    }

    public static Json.Members name(EventName name) {
        return Json.object().with("namespace", name.namespace()).with("name", name.name());
    }

    private static Object datasets(Map<EventName, Notes> datasets) {
        return Json.array(datasets.entrySet(), dataset -> dataset.getValue().addTo(name(dataset.getKey())));
    }
}
