package dev.cadastre.app.server.alerts;

import dev.cadastre.app.server.auth.Caller;
import dev.cadastre.app.server.http.Query;
import dev.cadastre.app.server.http.Refusal;
import dev.cadastre.app.server.http.Replies;
import dev.cadastre.app.server.http.Route;
import dev.cadastre.app.server.http.Throttle;
import dev.cadastre.app.server.state.Backend;
import dev.cadastre.app.server.state.LiveProject;
import dev.cadastre.app.server.state.Snapshot;
import dev.cadastre.core.alerts.AlertStore;
import dev.cadastre.core.alerts.Channels;
import dev.cadastre.core.alerts.Messages;
import dev.cadastre.core.alerts.Problem;
import dev.cadastre.core.alerts.Rounds;
import dev.cadastre.core.alerts.Silence;
import dev.cadastre.core.alerts.Tracked;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.health.HealthStore;
import dev.cadastre.core.monitor.ShownValues;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.ServerRole;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Tree;
import dev.cadastre.core.text.Words;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What is open, and the silences. */
record AlertRoutes(LiveProject live, Backend backend) {
    private static final int USUAL_RESULTS = 100;
    private static final List<String> KEYS = List.of("pattern", "duration", "reason");

    List<Route> routes() {
        return List.of(
                Route.get("/api/v1/alerts", ServerRole.READER, new Throttle(2).around(this::open)),
                Route.get("/api/v1/silences", ServerRole.READER, new Throttle(2).around(this::silences)),
                Route.post("/api/v1/silences", ServerRole.STEWARD, new Throttle(2).around(this::add)),
                new Route(
                        HandlerType.DELETE,
                        "/api/v1/silences/{id}",
                        ServerRole.STEWARD,
                        new Throttle(2).around(this::remove)));
    }

    private void open(Context request) {
        Query query = new Query(request, "owner", "limit");
        String owner = query.optional("owner");
        int limit = query.whole("limit", 1, USUAL_RESULTS);
        try (AlertStore store = backend.alerts().get()) {
            List<Silence> silences = store.silences(backend.clock().instant());
            List<Tracked> open = store.state().tracked().values().stream()
                    .filter(Tracked::isOpen)
                    .filter(tracked -> owner == null
                            || owner.equals(tracked.problem().owner().team())
                            || owner.equals(tracked.problem().owner().causeTeam()))
                    .sorted(Comparator.comparing(
                            Tracked::problem,
                            Comparator.comparing(Problem::kind)
                                    .thenComparing(Problem::tier)
                                    .thenComparing(Problem::key)))
                    .toList();
            List<Tracked> first = open.subList(0, Math.min(limit, open.size()));
            Map<String, String> evidence = evidence(first);
            List<Json.Members> shown = first.stream()
                    .map(tracked -> Messages.json(tracked.saying(evidence.getOrDefault(
                                    tracked.problem().key(), tracked.problem().detail())))
                            .with("phase", tracked.phase())
                            .with(
                                    "notified",
                                    tracked.told().stream()
                                            .sorted()
                                            .map(Channels::label)
                                            .toList())
                            .with("silenced", silences.stream().anyMatch(silence -> silence.covers(tracked.problem()))))
                    .toList();
            Replies.json(request, Json.object().with("total", open.size()).with("problems", shown));
        }
    }

    /** That of the latest readings of these problems' datasets, by each problem's key. */
    private Map<String, String> evidence(List<Tracked> problems) {
        List<DatasetName> datasets = problems.stream()
                .flatMap(tracked -> Stream.ofNullable(tracked.problem().dataset()))
                .toList();
        Snapshot snapshot = live.snapshot();
        Map<String, String> evidence = new HashMap<>();
        try (HealthStore health = backend.health().get()) {
            ShownValues.purgeRisen(health, snapshot::governance, snapshot::known);
            health.latest(datasets).values().stream()
                    .flatMap(List::stream)
                    .forEach(reading -> evidence.put(Rounds.keyOf(reading), reading.evidence()));
        }
        return evidence;
    }

    private void silences(Context request) {
        Query unused = new Query(request);
        try (AlertStore store = backend.alerts().get()) {
            Replies.json(
                    request,
                    Json.object()
                            .with(
                                    "silences",
                                    Json.array(store.silences(backend.clock().instant()), Silence::json)));
        }
    }

    private void add(Context request) {
        Tree body;
        try {
            body = Tree.parse(request.body());
        } catch (UncheckedIOException broken) {
            throw Refusal.badRequest("The body is not JSON.", "Send an object with pattern, duration and reason.");
        }
        body.forEachMember((key, value) -> {
            if (!KEYS.contains(key)) {
                throw Refusal.badRequest(
                        "A silence has no field " + Words.excerpt(key) + ".", Spelling.suggest(key, KEYS));
            }
        });
        Silence silence = Silence.of(
                required(body, "pattern"),
                required(body, "duration"),
                required(body, "reason"),
                Caller.of(request).name(),
                backend.clock().instant());
        try (AlertStore store = backend.alerts().get()) {
            store.add(silence);
        }
        Replies.json(request, silence.json());
    }

    private void remove(Context request) {
        String id = request.pathParam("id");
        try (AlertStore store = backend.alerts().get()) {
            if (!store.endSilence(id, backend.clock().instant())) {
                CadastreException unknown = Silence.unknown(id);
                throw new Refusal(404, "silence-not-found", unknown.problem(), unknown.remedy());
            }
        }
        Replies.json(request, Json.object().with("removed", id));
    }

    private static String required(Tree body, String key) {
        String value = body.get(key).string();
        if (value.isBlank()) {
            throw Refusal.badRequest(key + " is missing, or is not a string.", "Send pattern, duration and reason.");
        }
        return value;
    }
}
