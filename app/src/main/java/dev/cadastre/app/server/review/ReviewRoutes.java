package dev.cadastre.app.server.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cadastre.app.server.auth.Caller;
import dev.cadastre.app.server.auth.FormTokens;
import dev.cadastre.app.server.http.Query;
import dev.cadastre.app.server.http.Refusal;
import dev.cadastre.app.server.http.Replies;
import dev.cadastre.app.server.http.Route;
import dev.cadastre.app.server.http.Throttle;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.project.ServerRole;
import dev.cadastre.core.proposal.Decision;
import dev.cadastre.core.review.Outbox;
import dev.cadastre.core.review.Patch;
import dev.cadastre.core.review.QueueFilter;
import dev.cadastre.core.review.ReviewJson;
import dev.cadastre.core.review.Ruling;
import dev.cadastre.core.review.RulingRequest;
import dev.cadastre.core.review.Rulings;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Tree;
import dev.cadastre.core.text.Words;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The review queue for programs. A shared server's checkout is not the place for edits, so there they wait to be merged. */
public record ReviewRoutes(ReviewDesk desk) {
    private static final int MOST_DECISIONS = 1_000;
    private static final List<String> KEYS =
            List.of("dataset", "column", "version", "action", "only", "classification", "description", "reason");

    public List<Route> routes() {
        return List.of(
                Route.get("/api/v1/review", ServerRole.READER, new Throttle(2).around(this::list)),
                Route.post("/api/v1/review", ServerRole.STEWARD, desk.deciding().around(this::decide)),
                Route.get("/api/v1/review/approved", ServerRole.READER, this::approved),
                new Route(
                        HandlerType.DELETE,
                        "/api/v1/review/approved",
                        ServerRole.STEWARD,
                        desk.deciding().around(this::withdraw)),
                Route.get("/api/v1/review/patch", ServerRole.READER, this::patch),
                Route.post(
                        "/api/v1/review/push",
                        ServerRole.STEWARD,
                        desk.pushing().around(this::push)));
    }

    private void list(Context request) {
        Query query = new Query(request, "dataset", "owner", "conflicts", "offset", "limit");
        QueueFilter filter = QueueFilter.of(query.optional("owner"), query.flag("conflicts"));
        int offset = query.whole("offset", 0, 0);
        int limit = query.whole("limit", 1, Integer.MAX_VALUE);
        String dataset = query.optional("dataset");
        Replies.json(
                request,
                ReviewJson.queue(dataset == null ? desk.all(filter) : desk.of(dataset, filter), offset, limit));
    }

    private void decide(Context request) {
        FormTokens.requireJsonWithCookie(request);
        boolean shared = desk.isShared();
        Rulings rulings = desk.decide(
                decisions(request.body()).stream().map(ReviewRoutes::ruling).toList(),
                Caller.of(request).name());
        Replies.json(
                request,
                ReviewJson.rulings(rulings)
                        .with("written", !shared)
                        .with("patch", shared ? Patch.of(rulings.files()) : null));
    }

    private void approved(Context request) {
        String owner = new Query(request, "owner").optional("owner");
        Replies.json(
                request,
                ReviewJson.approved(desk.outbox().waiting().stream()
                        .filter(each -> owner == null || owner.equals(each.owner()))
                        .toList()));
    }

    private void withdraw(Context request) {
        Query query = new Query(request, "dataset", "column");
        Replies.json(
                request,
                Json.object()
                        .with(
                                "withdrawn",
                                desk.withdraw(query.required("dataset"), query.required("column"))
                                        .size()));
    }

    private void patch(Context request) {
        String team = new Query(request, "owner").optional("owner");
        byte[] patch = desk.outbox().patch(team).getBytes(UTF_8);
        request.contentType("text/x-diff; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=\"" + Outbox.slug(team) + ".patch\"")
                .result(patch);
    }

    private void push(Context request) {
        FormTokens.requireJsonWithCookie(request);
        Replies.json(
                request,
                ReviewJson.pushed(desk.push(
                        new Query(request, "owner").optional("owner"),
                        Caller.of(request).name())));
    }

    private static List<Tree> decisions(String body) {
        List<Tree> decisions;
        try {
            decisions = Tree.parse(body).get("decisions").items();
        } catch (UncheckedIOException broken) {
            throw Refusal.badRequest("The body is not JSON.", "Send {\"decisions\": [...]}.");
        }
        if (decisions.isEmpty() || decisions.size() > MOST_DECISIONS) {
            throw Refusal.badRequest(
                    "decisions is missing, empty or too long.",
                    "Send from 1 to " + Words.number(MOST_DECISIONS) + " in it.");
        }
        decisions.forEach(decision -> decision.forEachMember((key, value) -> {
            if (!KEYS.contains(key)) {
                throw Refusal.badRequest(
                        "A decision has no field " + Words.excerpt(key) + ".", Spelling.suggest(key, KEYS));
            }
            if (value.isPresent() && value.text() == null) {
                throw Refusal.badRequest(key + " is not a string.", "Quote it.");
            }
        }));
        return decisions;
    }

    private static RulingRequest ruling(Tree decision) {
        required(decision, "action");
        Ruling.Action action = requireNonNull(choice(decision, "action", Ruling.Action.values()));
        Classification level = choice(decision, "classification", Classification.values());
        String description = decision.get("description").text();
        if (action != Ruling.Action.EDIT && (level != null || description != null)) {
            throw Refusal.badRequest("Only an edit takes a classification or a description.", "Set action to edit.");
        }
        return new RulingRequest(
                required(decision, "dataset"),
                required(decision, "column"),
                action == Ruling.Action.CONFIRM ? decision.get("version").text() : required(decision, "version"),
                action,
                choice(decision, "only", Decision.Part.values()),
                level,
                description,
                decision.get("reason").text());
    }

    private static String required(Tree decision, String key) {
        String value = decision.get(key).string();
        if (value.isBlank()) {
            throw Refusal.badRequest(
                    "A decision lacks " + key + ".", "Give each its dataset, column, version and action.");
        }
        return value;
    }

    private static <E extends Enum<E>> @Nullable E choice(Tree decision, String key, E[] choices) {
        String text = decision.get(key).text();
        return text == null ? null : Query.choice(key, text, choices);
    }
}
