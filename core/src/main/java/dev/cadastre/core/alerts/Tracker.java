package dev.cadastre.core.alerts;

import dev.cadastre.core.alerts.Tracked.Phase;
import dev.cadastre.core.name.DatasetName;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Moves each problem on by one round. Who hears of it is decided afterwards. */
final class Tracker {
    private final Map<String, Tracked> before;
    private final Channels channels;
    private final Duration grace;
    private final Instant now;
    private final Map<String, Set<String>> members = new HashMap<>();

    Tracker(Map<String, Tracked> before, Channels channels, Instant now) {
        this.before = before;
        this.channels = channels;
        this.grace = channels.settings().grace();
        this.now = now;
        before.values().stream()
                .filter(Tracked::isOpen)
                .map(Tracked::problem)
                .forEach(problem -> members.computeIfAbsent(problem.incident(), unused -> new HashSet<>())
                        .add(problem.name()));
    }

    Map<String, Tracked> after(Round round) {
        Map<String, Tracked> after = new TreeMap<>();
        round.problems().forEach(problem -> after.putIfAbsent(problem.key(), seen(problem, round)));
        before.forEach((key, earlier) -> {
            if (!key.startsWith(round.scope())) {
                after.put(key, earlier);
            } else if (!after.containsKey(key) && (earlier.isOpen() || !earlier.hasLasted(grace, now))) {
                after.put(key, earlier.isOpen() ? unseen(earlier, round) : earlier);
            }
        });
        return after;
    }

    private Tracked seen(Problem problem, Round round) {
        Tracked earlier = before.get(problem.key());
        if (earlier == null || !earlier.isOpen()) {
            int breaks = earlier == null || earlier.hasLasted(grace, now) ? 1 : earlier.breaks() + 1;
            return new Tracked(problem, now, Set.of(), breaks, Phase.BROKEN, now);
        }
        Problem was = earlier.problem();
        if (problem.subject().equals(was.subject())) {
            return earlier.about(problem).in(Phase.BROKEN, now);
        }
        if (!was.isRoot() && round.hidden().test(DatasetName.parse(was.subject()))) {
            // A cause that could not be read is no longer named, but has not recovered.
            return earlier.about(problem.under(was)).in(Phase.BROKEN, now);
        }
        // Only the table's own team still waits for news of it, and only if it has heard apart from the cause's.
        Set<String> own = new HashSet<>(earlier.told());
        own.removeIf(channel -> !was.isRoot()
                && (!channel.equals(channels.of(problem.owner().team()))
                        || channel.equals(channels.of(was.owner().causeTeam()))));
        boolean causeRecovered = members.getOrDefault(was.incident(), Set.of()).contains(problem.subject());
        if (!causeRecovered) {
            return earlier.about(problem).toldTo(own).in(Phase.BROKEN, now);
        }
        if (earlier.phase() == Phase.CATCHING_UP && earlier.hasLasted(grace, now)) {
            return earlier.about(problem)
                    .toldTo(problem.isRoot() ? Set.of() : own)
                    .in(Phase.BROKEN, now);
        }
        return earlier.about(problem.under(was)).toldTo(own).in(Phase.CATCHING_UP, now);
    }

    private Tracked unseen(Tracked earlier, Round round) {
        Problem problem = earlier.problem();
        if (round.inDoubt().test(problem)) {
            return earlier.phase() == Phase.SETTLING ? earlier.in(Phase.BROKEN, now) : earlier;
        }
        boolean removed =
                problem.kind() == Problem.Kind.PROMISE && !round.kept().contains(problem.key());
        boolean settled = earlier.phase() == Phase.SETTLING && earlier.hasLasted(grace, now);
        return earlier.saying("").in(earlier.isFlapping() && !settled && !removed ? Phase.SETTLING : Phase.ENDED, now);
    }
}
