package dev.cadastre.app.server;

import static java.util.Objects.requireNonNull;

import dev.cadastre.app.server.auth.Caller;
import dev.cadastre.app.server.http.Query;
import dev.cadastre.app.server.http.Refusal;
import dev.cadastre.app.server.http.Replies;
import dev.cadastre.app.server.http.Route;
import dev.cadastre.app.server.http.Throttle;
import dev.cadastre.app.server.state.Backend;
import dev.cadastre.app.server.state.LiveProject;
import dev.cadastre.core.detection.DetectionStore;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.project.ServerRole;
import dev.cadastre.core.proposal.Decision;
import dev.cadastre.core.proposal.ProposalStore;
import dev.cadastre.core.review.Item;
import dev.cadastre.core.review.Patch;
import dev.cadastre.core.review.ReviewJson;
import dev.cadastre.core.review.ReviewQueue;
import dev.cadastre.core.review.Ruling;
import dev.cadastre.core.review.Rulings;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Tree;
import dev.cadastre.core.text.Words;
import io.javalin.http.Context;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The review queue. A shared server's checkout is not the place for edits, so there they come back as a patch.
 *
 * @param local whether the server asks for no login, and so runs in its user's own checkout
 */
record ReviewRoutes(LiveProject live, Backend backend, BooleanSupplier local) {
    private static final int MOST_DECISIONS = 1_000;
    private static final List<String> KEYS =
            List.of("dataset", "column", "version", "action", "only", "classification", "description", "reason");

    List<Route> routes() {
        return List.of(
                Route.get("/api/v1/review", ServerRole.READER, new Throttle(2).around(this::list)),
                Route.post("/api/v1/review", ServerRole.STEWARD, new Throttle(1).around(this::decide)));
    }

    private void list(Context request) {
        Query query = new Query(request, "dataset", "owner");
        withQueue(
                Stream.ofNullable(query.optional("dataset")).toList(),
                (queue, store) -> Replies.json(
                        request, ReviewJson.queue(queue.open(query.optional("owner")), queue.obstacles())));
    }

    private void decide(Context request) {
        List<Tree> decisions = decisions(request.body());
        withQueue(
                decisions.stream()
                        .map(decision -> required(decision, "dataset"))
                        .distinct()
                        .toList(),
                (queue, store) -> {
                    Rulings rulings = new Rulings(
                            queue,
                            decisions.stream()
                                    .map(decision -> ruling(decision, queue))
                                    .toList());
                    boolean writes = local.getAsBoolean();
                    String patch = writes ? null : Patch.of(rulings.files());
                    rulings.record(
                            store, Caller.of(request).name(), backend.clock().instant());
                    if (writes) {
                        rulings.writeFiles();
                    }
                    Replies.json(
                            request,
                            ReviewJson.rulings(rulings).with("written", writes).with("patch", patch));
                });
    }

    private void withQueue(List<String> datasets, BiConsumer<ReviewQueue, ProposalStore> work) {
        try (Connections connections = new Connections(live.snapshot().project(), backend.sources());
                ProposalStore proposals = backend.proposals().get();
                DetectionStore detections = backend.detections().get();
                Inventory inventory = backend.inventories().get();
                EventStore events = backend.events().get()) {
            work.accept(
                    ReviewQueue.of(
                            connections,
                            Selection.parse(datasets),
                            proposals,
                            detections,
                            inventory,
                            events,
                            Progress.SILENT),
                    proposals);
        }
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

    private static Ruling ruling(Tree decision, ReviewQueue queue) {
        Item item = queue.item(queue.dataset(required(decision, "dataset")), required(decision, "column"));
        required(decision, "action");
        Ruling.Action action = requireNonNull(choice(decision, "action", Ruling.Action.values()));
        Classification level = choice(decision, "classification", Classification.values());
        String description = decision.get("description").text();
        if (action != Ruling.Action.EDIT && (level != null || description != null)) {
            throw Refusal.badRequest("Only an edit takes a classification or a description.", "Set action to edit.");
        }
        item.expect(action == Ruling.Action.CONFIRM ? decision.get("version").text() : required(decision, "version"));
        return switch (action) {
            case APPROVE, REJECT -> Ruling.of(item, action, choice(decision, "only", Decision.Part.values()));
            case EDIT ->
                Ruling.edit(item, level, description, decision.get("reason").text());
            case CONFIRM -> Ruling.confirm(item);
        };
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
