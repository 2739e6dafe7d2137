package dev.cadastre.core.quality;

import dev.cadastre.core.governance.QualityRule;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.text.Words;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a rule came to, in words that hold counts, the rule's own text and no other value. */
record Verdict(
        Reading.State state, String evidence, @Nullable Long observed) {
    private static final int MOST_NAMED = 5;

    static Verdict unknown(CannotRun failure) {
        return new Verdict(Reading.State.UNKNOWN, "The rule could not be run. " + failure.reason(), null);
    }

    static Verdict of(boolean kept, String evidence, @Nullable Long observed) {
        return new Verdict(kept ? Reading.State.KEPT : Reading.State.BROKEN, evidence, observed);
    }

    /** Groups are named only if {@code named}. */
    static Verdict of(Measure measure, Map<Group, Tally> tallies, boolean named) {
        QualityRule rule = measure.rule();
        Tally total = tallies.values().stream().reduce(Tally.NONE, Tally::plus);
        String window = rule.window() == null
                ? ""
                : " in the last " + rule.window().last() + " of "
                        + rule.window().column();
        if (rule.kind() == QualityRule.Kind.ROW_COUNT) {
            return rowCount(measure, tallies, total.rows(), window, named);
        }
        boolean kept = total.offending() == 0;
        String evidence = Words.number(total.offending()) + " of " + Words.count(total.rows(), "row") + window + " "
                + offence(rule, total.offending() == 1);
        if (!kept && rule.groupBy() != null) {
            Map<Group, Long> failing = select(tallies, tally -> tally.offending() > 0, Tally::offending);
            evidence += ", in " + share(failing, tallies, rule) + names(failing, named, Comparator.reverseOrder());
        }
        return of(kept, evidence + ".", total.offending());
    }

    /** A rule is not kept while a part of it was never tested. */
    Verdict minding(QualityRule rule) {
        if (rule.untested().isEmpty()) {
            return this;
        }
        String keys = String.join(" or ", rule.untested());
        return new Verdict(
                state == Reading.State.KEPT ? Reading.State.UNKNOWN : state,
                evidence + " A " + rule.kind() + " rule does not test " + keys
                        + ": remove that, or give it a rule of its own.",
                observed);
    }

    private static Verdict rowCount(
            Measure measure, Map<Group, Tally> tallies, long rows, String window, boolean named) {
        QualityRule rule = measure.rule();
        Predicate<Tally> fails = tally -> !measure.bounds().hold(BigDecimal.valueOf(tally.rows()));
        if (rule.groupBy() == null || tallies.isEmpty()) {
            return of(
                    !fails.test(new Tally(rows, 0)),
                    "It has " + Words.count(rows, "row") + window + ", and must have " + Bounds.words(rule)
                            + (rule.groupBy() == null ? "" : " for each " + rule.groupBy()) + ".",
                    rows);
        }
        Map<Group, Long> failing = select(tallies, fails, Tally::rows);
        String promise = "The rows" + window + " must number " + Bounds.words(rule) + " for each " + rule.groupBy();
        return failing.isEmpty()
                ? of(true, promise + ", and do in " + Words.count(tallies.size(), "group") + ".", rows)
                : of(
                        false,
                        promise + ", and do not in " + share(failing, tallies, rule)
                                + names(failing, named, Comparator.naturalOrder()) + ".",
                        rows);
    }

    private static String offence(QualityRule rule, boolean one) {
        String columns = Words.list(rule.columns(), rule.columns().size());
        String have = one ? "has " : "have ";
        return switch (rule.kind()) {
            case NOT_NULL -> have + "a null in " + columns;
            case UNIQUE -> (one ? "repeats" : "repeat") + " another's " + columns;
            case ACCEPTED_VALUES -> have + "a value of " + columns + " that is not accepted";
            default -> have + "a value of " + columns + " that is not " + Bounds.words(rule);
        };
    }

    private static Map<Group, Long> select(
            Map<Group, Tally> tallies, Predicate<Tally> fails, Function<Tally, Long> figure) {
        return tallies.entrySet().stream()
                .filter(group -> fails.test(group.getValue()))
                .collect(Collectors.toMap(Map.Entry::getKey, group -> figure.apply(group.getValue())));
    }

    private static String share(Map<Group, Long> failing, Map<Group, Tally> all, QualityRule rule) {
        return Words.number(failing.size()) + " of " + Words.count(all.size(), "group")
                + (rule.kind() == QualityRule.Kind.ROW_COUNT ? "" : " by " + rule.groupBy());
    }

    private static String names(Map<Group, Long> failing, boolean named, Comparator<Long> worstFirst) {
        return ": "
                + Words.list(
                        failing.entrySet().stream()
                                .sorted(Map.Entry.<Group, Long>comparingByValue(worstFirst)
                                        .thenComparing(group -> group.getKey().toString()))
                                .map(group -> (named ? group.getKey() : "one") + " with "
                                        + Words.count(group.getValue(), "row"))
                                .toList(),
                        MOST_NAMED)
                + (named ? "" : " (only values reviewed as public or internal are named)");
    }
}
