package dev.cadastre.app.server.alerts;

import dev.cadastre.app.server.state.Backend;
import dev.cadastre.app.server.state.LiveProject;
import dev.cadastre.app.server.state.Metrics;
import dev.cadastre.app.server.state.Note;
import dev.cadastre.app.server.state.Replica;
import dev.cadastre.app.server.state.Snapshot;
import dev.cadastre.core.alerts.AlertStore;
import dev.cadastre.core.alerts.Channels;
import dev.cadastre.core.governance.Teams;
import dev.cadastre.core.health.HealthStore;
import dev.cadastre.core.monitor.ShownValues;
import dev.cadastre.core.project.AlertSettings;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Spelling;
import io.prometheus.metrics.core.metrics.Counter;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Empties the outbox, on the leader. Each channel's messages go in order, and no channel waits for another. */
final class Deliveries implements AutoCloseable {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(2);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);
    private static final Duration LONGEST_ASKED = Duration.ofHours(1);
    private static final Duration GIVE_UP_AFTER = Duration.ofDays(7);
    private static final int TRIES_WHEN_REFUSED = 5;

    /** With no webhook, the outbox can only hold what earlier settings have left, which is to be dropped. */
    private static final Duration REST_WITHOUT_WEBHOOKS = Duration.ofMinutes(1);

    private final LiveProject live;
    private final Replica replica;
    private final Backend backend;
    private final AlertStore store;
    private final Webhooks webhooks;
    private final Counter attempts;
    private final Note note;
    private final Map<String, Attempt> underWay = new HashMap<>();
    private final Map<String, String> failing = new ConcurrentHashMap<>();
    private volatile List<AlertStore.Head> heads = List.of();
    private volatile boolean closed;
    private Map<String, String> published = Map.of();
    private @Nullable AlertSettings reviewed;
    private boolean hasLed;
    private Instant restingUntil = Instant.MIN;

    private record Attempt(AlertStore.Head head, CompletableFuture<Webhooks.Answer> answer) {}

    Deliveries(LiveProject live, Replica replica, Backend backend, Metrics metrics) {
        this.replica = replica;
        this.note = new Note("webhooks", replica);
        this.live = live;
        this.backend = backend;
        this.store = backend.alerts().get();
        this.webhooks = new Webhooks(backend.environment(), backend.clock());
        this.attempts = metrics.counter(
                "webhook_messages_total",
                "Attempts at a webhook: sent, failed, or dropped for good.",
                "webhook",
                "outcome");
        metrics.gauges(
                "webhook_waiting_messages",
                "Messages that a webhook has not taken yet.",
                List.of("webhook"),
                series -> channels()
                        .all()
                        .forEach(channel -> series.call((double) waiting(channel), Channels.label(channel))));
        metrics.gauges(
                "webhook_up",
                "0 while a webhook fails.",
                List.of("webhook"),
                series -> channels()
                        .all()
                        .forEach(channel -> series.call(problem(channel) == null ? 1 : 0, Channels.label(channel))));
    }

    synchronized void deliver() {
        if (closed) {
            return;
        }
        settle();
        Channels channels = channels();
        review(channels);
        Instant now = backend.clock().instant();
        boolean noWebhook = channels.all().isEmpty();
        if (noWebhook && now.isBefore(restingUntil)) {
            return;
        }
        heads = store.heads();
        restingUntil = noWebhook && heads.isEmpty() ? now.plus(REST_WITHOUT_WEBHOOKS) : Instant.MIN;
        Replica.Term term = replica.term();
        shareFailures(term);
        // Only the leader's settings gave rise to the messages. Another server might not know a new webhook, and drop
        // them.
        if (term == null) {
            return;
        }
        if (!hasLed && term.first()) {
            // A restart may have brought a mended address, and only a waiting message would show that.
            failing.keySet().removeIf(channel -> waiting(channel) == 0);
        }
        hasLed = true;
        if (heads.stream().anyMatch(head -> head.showsValues() && !head.dueAt().isAfter(now))) {
            purgeRisen();
            heads = store.heads();
        }
        for (AlertStore.Head head : heads) {
            String channel = head.message().channel();
            if (underWay.containsKey(channel)) {
                continue;
            }
            if (channels.address(channel) == null) {
                drop(head, "it is no longer in " + Project.FILE + ".");
            } else if (!head.dueAt().isAfter(now) && store.claim(head, now.plus(Webhooks.TIMEOUT.multipliedBy(2)))) {
                underWay.put(
                        channel,
                        new Attempt(
                                head,
                                webhooks.post(channels, channel, head.message().body())));
            }
        }
    }

    List<Json.Members> status() {
        return channels().all().stream()
                .map(channel -> Json.object()
                        .with("webhook", Channels.label(channel))
                        .with("waiting", waiting(channel))
                        .with("problem", problem(channel)))
                .toList();
    }

    /** An answer that is about to come is worth a moment, since without it the message is sent again. */
    @Override
    public synchronized void close() {
        closed = true;
        try (store) {
            CompletableFuture.allOf(
                            underWay.values().stream().map(Attempt::answer).toArray(CompletableFuture<?>[]::new))
                    .thenApply(done -> true)
                    .completeOnTimeout(false, 2, TimeUnit.SECONDS)
                    .join();
            settle();
        }
    }

    private void shareFailures(Replica.@Nullable Term term) {
        List<Map.Entry<String, String>> news = note.news(line ->
                Map.entry(line.get("channel").string(), line.get("problem").string()));
        if (news != null) {
            published = news.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
            failing.putAll(published);
            failing.keySet().retainAll(published.keySet());
        } else if (term != null && !failing.equals(published)) {
            Map<String, String> now = Map.copyOf(failing);
            note.publish(
                    term,
                    () -> now.entrySet().stream()
                            .map(each ->
                                    Json.object().with("channel", each.getKey()).with("problem", each.getValue())));
            published = now;
        }
    }

    private void purgeRisen() {
        Snapshot snapshot = live.snapshot();
        try (HealthStore health = backend.health().get()) {
            ShownValues.purgeRisen(health, snapshot::governance, snapshot::known);
        }
    }

    /** A misspelt team or a missing variable should show before the first alert is lost to it. */
    private void review(Channels channels) {
        if (channels.settings().equals(reviewed)) {
            return;
        }
        reviewed = channels.settings();
        Teams teams = live.snapshot().governance().teams();
        for (String channel : channels.all()) {
            String fault = webhooks.fault(channels, channel);
            if (fault != null) {
                backend.log().event("webhook.invalid").warn(fault);
            }
            if (teams != null && !channel.equals(Channels.FALLBACK) && !teams.isLiving(channel)) {
                backend.log()
                        .event("webhook.invalid")
                        .warn(Channels.label(channel) + " names no living team in teams.yaml. "
                                + Spelling.suggest(channel, teams.living()));
            }
        }
    }

    private void settle() {
        for (Attempt attempt : List.copyOf(underWay.values())) {
            if (attempt.answer().isDone()) {
                settle(attempt.head(), attempt.answer().join());
                underWay.remove(attempt.head().message().channel());
            }
        }
    }

    private void settle(AlertStore.Head head, Webhooks.Answer answer) {
        String channel = head.message().channel();
        String label = Channels.label(channel);
        String problem = answer.problem();
        Instant now = backend.clock().instant();
        if (problem == null) {
            store.remove(head);
            attempts.labelValues(label, "sent").inc();
            if (failing.remove(channel) != null) {
                backend.log()
                        .event("webhook.recovered")
                        .with("webhook", label)
                        .info("The webhook " + label + " takes messages again.");
            }
            return;
        }
        if ((answer.refused() && head.attempts() + 1 >= TRIES_WHEN_REFUSED)
                || now.isAfter(head.queuedAt().plus(GIVE_UP_AFTER))) {
            drop(head, problem);
        } else {
            store.postpone(head, now.plus(pause(head.attempts(), answer.retryAfter())));
            attempts.labelValues(label, "failed").inc();
        }
        if (!problem.equals(failing.put(channel, problem))) {
            backend.log()
                    .event("webhook.failed")
                    .with("webhook", label)
                    .warn("The webhook " + label + " failed. " + problem);
        }
    }

    private void drop(AlertStore.Head head, String reason) {
        String label = Channels.label(head.message().channel());
        store.remove(head);
        attempts.labelValues(label, "dropped").inc();
        backend.log()
                .event("webhook.dropped")
                .with("webhook", label)
                .warn("Gave up a message of " + head.queuedAt() + " for " + label + ": " + reason);
    }

    private static Duration pause(int earlierAttempts, Duration asked) {
        Duration backoff =
                Collections.min(List.of(FIRST_PAUSE.multipliedBy(1L << Math.min(earlierAttempts, 10)), LONGEST_PAUSE));
        return Collections.max(List.of(backoff, Collections.min(List.of(asked, LONGEST_ASKED))));
    }

    private @Nullable String problem(String channel) {
        String fault = webhooks.fault(channels(), channel);
        return fault == null ? failing.get(channel) : fault;
    }

    private long waiting(String channel) {
        return heads.stream()
                .filter(head -> head.message().channel().equals(channel))
                .mapToLong(AlertStore.Head::waiting)
                .sum();
    }

    private Channels channels() {
        return new Channels(live.snapshot().project().alerts());
    }
}
