package dev.cadastre.core.alerts;

import dev.cadastre.core.health.Shown;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Packs notices into webhook bodies of bounded size and number. */
public final class Messages {
    /** Past this many in one round, a channel gets one digest. */
    private static final int MOST_APART = 3;

    private static final int MOST_LISTED = 50;

    private record Batch(String channel, Notice.Event event, Problem.Kind kind) {}

    private Messages() {}

    public static String test(String channel, Instant now) {
        return body(
                "This is a test from Cadastre. Alerts for " + SlackText.escape(Channels.label(channel))
                        + " arrive here.",
                facts(UUID.randomUUID(), "test", now));
    }

    public static Json.Members json(Tracked tracked) {
        Problem problem = tracked.problem();
        return Json.object()
                .with("kind", problem.kind())
                .with("cause", problem.subject())
                .with("cause_owner", problem.owner().causeTeam())
                .with("dataset", problem.dataset())
                .with("owner", problem.owner().team())
                .with("tier", problem.dataset() == null ? null : problem.tier())
                .with("rule", SlackText.cut(problem.rule()))
                .with("detail", SlackText.cut(problem.detail()))
                .with("since", tracked.since())
                .with("flapping", tracked.isFlapping());
    }

    static List<AlertStore.Message> of(List<Notice> notices, Map<String, List<Shown>> shown, Instant now) {
        Map<Batch, List<Notice>> batches = notices.stream()
                .collect(Collectors.groupingBy(
                        notice -> new Batch(
                                notice.channel(), notice.event(), notice.first().kind()),
                        LinkedHashMap::new,
                        Collectors.toCollection(ArrayList::new)));
        List<AlertStore.Message> messages = new ArrayList<>();
        batches.forEach((batch, together) -> {
            together.sort(Comparator.comparing(Notice::bestTier)
                    .thenComparing(notice -> -notice.problems().size()));
            if (batch.kind() == Problem.Kind.FINDING || together.size() > MOST_APART) {
                messages.add(message(batch, together, shown, now));
            } else {
                together.forEach(notice -> messages.add(message(batch, List.of(notice), shown, now)));
            }
        });
        return messages;
    }

    private static AlertStore.Message message(
            Batch batch, List<Notice> notices, Map<String, List<Shown>> shown, Instant now) {
        UUID id = UUID.randomUUID();
        Set<Shown> columns =
                notices.stream().flatMap(notice -> notice.shows(shown)).collect(Collectors.toSet());
        List<Notice> without =
                notices.stream().map(notice -> notice.withoutValues(shown)).toList();
        return new AlertStore.Message(
                batch.channel(),
                body(id, batch, notices, now),
                columns.isEmpty() ? null : new AlertStore.Values(columns, body(id, batch, without, now)));
    }

    private static List<String> lines(Batch batch, List<Notice> notices) {
        if (batch.kind() == Problem.Kind.FINDING) {
            return Wording.findings(notices);
        }
        return notices.size() == 1 ? Wording.incident(notices.get(0)) : Wording.digest(notices);
    }

    private static String body(UUID id, Batch batch, List<Notice> notices, Instant now) {
        List<Tracked> problems =
                notices.stream().flatMap(notice -> notice.problems().stream()).toList();
        String text = lines(batch, notices).stream().map(SlackText::escape).collect(Collectors.joining("\n"));
        Json.Members facts = facts(id, Words.spelling(batch.event()), now)
                .with("kind", batch.kind())
                .with("team", batch.channel().equals(Channels.FALLBACK) ? null : batch.channel())
                .with(
                        "causes",
                        notices.stream()
                                .limit(MOST_LISTED)
                                .map(notice -> notice.first().subject())
                                .toList())
                .with("total", problems.size())
                .with(
                        "problems",
                        problems.stream().limit(MOST_LISTED).map(Messages::json).toList());
        return body(text, facts);
    }

    private static Json.Members facts(UUID id, String event, Instant now) {
        return Json.object().with("id", id).with("event", event).with("at", now);
    }

    /** What is meant for programs stands under one key, where no chat service takes it for an option. */
    private static String body(String text, Json.Members facts) {
        return Json.oneLine(Json.object()
                .with("text", text)
                .with("mrkdwn", false)
                .with("unfurl_links", false)
                .with("cadastre", facts));
    }
}
