package dev.cadastre.core.trust;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.governance.Declared;
import dev.cadastre.core.governance.Freshness;
import dev.cadastre.core.governance.Promises;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.quality.QualityRules;
import dev.cadastre.core.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The questions that the monitor's readings answer. */
final class PromiseAnswers {
    private static final Duration LONGEST_LIFE = Duration.ofDays(1);
    private static final Duration DEADLINE_LIFE = Duration.ofHours(1);
    private static final int MOST_LINES = 5;

    private PromiseAnswers() {}

    static Answer fresh(TrustFacts facts) {
        Declared<Freshness> promise = facts.project().tiers().freshnessOf(facts.settings());
        List<Reading> readings = facts.own(Reading.Aspect.FRESHNESS);
        if (promise == null || readings.isEmpty()) {
            return Question.FRESH.unknown(
                    promise == null ? "It promises no `freshness`." : "Its promise has not been tested.");
        }
        Duration life = promise.value() instanceof Freshness.Within within
                ? Collections.min(List.of(within.age(), LONGEST_LIFE))
                : DEADLINE_LIFE;
        return worst(Question.FRESH, readings, life, facts.now());
    }

    static Answer quality(TrustFacts facts) {
        List<Reading> readings = new ArrayList<>(facts.own(Reading.Aspect.QUALITY));
        // A good run says nothing about the rows, but a bad one does.
        facts.own(Reading.Aspect.RUNS).stream()
                .filter(run -> run.state() == Reading.State.BROKEN)
                .forEach(readings::add);
        if (readings.isEmpty()) {
            return Question.QUALITY.unknown(
                    hasNoRule(facts)
                            ? "It has no `quality` rule, and no job reports a test of it."
                            : "Its rules have not been tested.");
        }
        Answer answer = worst(Question.QUALITY, readings, LONGEST_LIFE, facts.now());
        return answer.reply() == Answer.Reply.YES
                ? Question.QUALITY.yes(Words.count(readings.size(), "rule") + " passed: "
                        + Words.list(readings.stream().map(Reading::rule).toList(), MOST_LINES) + ".")
                : answer;
    }

    /** A grain that names columns is a rule too. Without the table, it may be one. */
    private static boolean hasNoRule(TrustFacts facts) {
        Promises promises = facts.settings().promises();
        return facts.table() == null
                ? promises.quality().isEmpty() && !promises.hasGrain()
                : QualityRules.of(promises, facts.table().schema()).isEmpty();
    }

    /** A promise that was kept a while ago may be broken by now, so a good reading counts only during its life. */
    private static Answer worst(Question question, List<Reading> readings, Duration life, Instant now) {
        Map<Answer.Reply, List<String>> lines = new EnumMap<>(Answer.Reply.class);
        for (Reading reading : readings) {
            boolean old = reading.at().plus(life).isBefore(now);
            Answer.Reply reply = switch (reading.state()) {
                case KEPT -> old ? Answer.Reply.UNKNOWN : Answer.Reply.YES;
                case UNKNOWN -> Answer.Reply.UNKNOWN;
                case BROKEN -> Answer.Reply.NO;
            };
            lines.computeIfAbsent(reply, key -> new ArrayList<>())
                    .add((question == Question.QUALITY ? reading.rule() + ": " : "")
                            + reading.evidence()
                            + (old ? " That was at " + reading.at().truncatedTo(ChronoUnit.SECONDS) + "." : ""));
        }
        Answer.Reply worst = Collections.max(lines.keySet());
        List<String> all = requireNonNull(lines.get(worst));
        List<String> shown = new ArrayList<>(all.subList(0, Math.min(all.size(), MOST_LINES)));
        if (all.size() > MOST_LINES) {
            shown.add("`cadastre monitor` lists " + Words.number(all.size() - MOST_LINES) + " more.");
        }
        return question.answer(worst, shown);
    }
}
