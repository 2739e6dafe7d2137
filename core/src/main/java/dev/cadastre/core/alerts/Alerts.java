package dev.cadastre.core.alerts;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.alerts.Tracked.Phase;
import dev.cadastre.core.project.AlertSettings;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out what one round changes, and who must hear of it. */
public final class Alerts {
    private static final Duration SKEW = Duration.ofMinutes(5);

    private final Map<String, Tracked> before;
    private final Map<String, Tracked> after;
    private final Round round;
    private final Channels channels;
    private final List<Notice> notices = new ArrayList<>();

    private record Audience(String channel, String incident) {
        static final Comparator<Audience> ORDER =
                Comparator.comparing(Audience::channel).thenComparing(Audience::incident);
    }

    /** What to remember, and what to send. Both belong in one transaction. */
    record Outcome(Map<String, Tracked> tracked, List<AlertStore.Message> messages) {}

    private Alerts(Map<String, Tracked> before, Round round, Channels channels, Instant now) {
        this.before = before;
        this.after = new Tracker(before, channels, now).after(round);
        this.round = round;
        this.channels = channels;
    }

    /** Records a round and queues its messages, and gives their number. One that another has overtaken is left out. */
    public static int record(AlertStore store, Round round, Instant began, AlertSettings settings, Clock clock) {
        while (true) {
            AlertStore.State state = store.state();
            Instant now = clock.instant();
            if (isOvertaken(began, state.recordedAt().get(round.scope()), now)) {
                return 0;
            }
            Outcome outcome = decide(state.tracked(), round, settings, store.silences(now), now);
            if (store.commit(state, round.scope(), outcome.tracked(), outcome.messages(), now)) {
                return outcome.messages().size();
            }
        }
    }

    /** For a task that is switched off, whose problems nothing would ever end. Nobody is told. */
    public static void forget(AlertStore store, String scope, Instant now) {
        AlertStore.State state;
        Map<String, Tracked> rest;
        do {
            state = store.state();
            rest = new TreeMap<>(state.tracked());
            rest.keySet().removeIf(key -> key.startsWith(scope));
        } while (!store.commit(state, scope, rest, List.of(), now));
    }

    /**
     * Of two rounds that overlap, either may have seen a table later, so only the first to end counts. A time far ahead
     * comes from a wrong clock, and must not stop all alerts until then.
     */
    private static boolean isOvertaken(Instant began, @Nullable Instant lastRecorded, Instant now) {
        return lastRecorded != null && lastRecorded.isAfter(began) && !lastRecorded.isAfter(now.plus(SKEW));
    }

    static Outcome decide(
            Map<String, Tracked> before, Round round, AlertSettings settings, List<Silence> silences, Instant now) {
        Alerts alerts = new Alerts(before, round, new Channels(settings), now);
        Map<Audience, List<Tracked>> informed = informed(before.values());
        informed.forEach(alerts::tellEnd);
        alerts.tellBreaks(informed.keySet(), silences);
        // Evidence may name a group or a maximum. It stays with the readings, where a rise in classification purges it.
        alerts.after.replaceAll(
                (key, tracked) -> tracked.problem().kind() == Problem.Kind.PROMISE ? tracked.saying("") : tracked);
        return new Outcome(alerts.after, Messages.of(alerts.notices, round.shown(), now));
    }

    private static Map<Audience, List<Tracked>> informed(Collection<Tracked> all) {
        Map<Audience, List<Tracked>> informed = new TreeMap<>(Audience.ORDER);
        all.stream()
                .filter(Tracked::isOpen)
                .forEach(tracked -> tracked.told()
                        .forEach(channel -> informed.computeIfAbsent(
                                        new Audience(channel, tracked.problem().incident()),
                                        unused -> new ArrayList<>())
                                .add(tracked)));
        return informed;
    }

    /** Tables that recover one by one under a broken cause are no news to the cause's owner. */
    private void tellEnd(Audience audience, List<Tracked> known) {
        List<Tracked> ended = new ArrayList<>();
        List<Tracked> remaining = new ArrayList<>();
        boolean lasts = false;
        boolean released = false;
        for (Tracked earlier : known) {
            Tracked latest = requireNonNull(after.get(earlier.problem().key()));
            if (!latest.isOpen()) {
                ended.add(latest);
                continue;
            }
            remaining.add(latest);
            boolean follows = latest.told().contains(audience.channel());
            lasts |= follows;
            released |= !follows && latest.phase() == Phase.CATCHING_UP;
        }
        boolean ownEnded = ended.stream()
                .map(Tracked::problem)
                .anyMatch(problem -> problem.isRoot()
                        || (problem.kind() == Problem.Kind.PROMISE
                                && !audience.channel()
                                        .equals(channels.of(problem.owner().causeTeam()))));
        if (!ended.isEmpty() && (ownEnded || !lasts)) {
            Map<Notice.Event, List<Tracked>> byEvent =
                    ended.stream().collect(Collectors.groupingBy(this::ending, TreeMap::new, Collectors.toList()));
            byEvent.forEach(
                    (event, problems) -> notices.add(new Notice(audience.channel(), event, problems, remaining, "")));
        } else if (released && !lasts) {
            // The cause had no promise of its own, as when it drifted, and is no longer named as one.
            notices.add(new Notice(audience.channel(), Notice.Event.RECOVERED, remaining, remaining, ""));
        }
    }

    private Notice.Event ending(Tracked ended) {
        Problem problem = ended.problem();
        return problem.kind() != Problem.Kind.PROMISE || round.kept().contains(problem.key())
                ? Notice.Event.RECOVERED
                : Notice.Event.WITHDRAWN;
    }

    /** A table that joins an incident which a channel knows of is counted as told, without a message. */
    private void tellBreaks(Set<Audience> informed, List<Silence> silences) {
        Map<Audience, List<Tracked>> fresh = new TreeMap<>(Audience.ORDER);
        after.replaceAll((key, tracked) -> {
            Problem problem = tracked.problem();
            if (tracked.phase() != Phase.BROKEN
                    || !key.startsWith(round.scope())
                    || silences.stream().anyMatch(silence -> silence.covers(problem))) {
                return tracked;
            }
            Set<String> told = new HashSet<>(tracked.told());
            for (String channel : channels.toTell(problem)) {
                if (told.add(channel)) {
                    fresh.computeIfAbsent(new Audience(channel, problem.incident()), unused -> new ArrayList<>())
                            .add(tracked);
                }
            }
            return tracked.toldTo(told);
        });
        fresh.forEach((audience, problems) -> {
            if (!informed.contains(audience) || problems.stream().anyMatch(this::isNewsByItself)) {
                notices.add(new Notice(
                        audience.channel(),
                        Notice.Event.BROKEN,
                        problems,
                        List.of(),
                        round.troubles().getOrDefault(problems.get(0).problem().subject(), "")));
            }
        });
    }

    private boolean isNewsByItself(Tracked tracked) {
        Problem problem = tracked.problem();
        Tracked earlier = before.get(problem.key());
        return problem.isRoot()
                || problem.kind() == Problem.Kind.FINDING
                || (earlier != null && earlier.phase() == Phase.CATCHING_UP);
    }
}
