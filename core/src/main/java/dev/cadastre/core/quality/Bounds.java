package dev.cadastre.core.quality;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.governance.QualityRule;
import dev.cadastre.core.text.Words;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A least and a greatest value, both allowed, and either of them optional. */
record Bounds(@Nullable Object min, @Nullable Object max) {
    static Bounds of(QualityRule rule, Function<String, Object> parser) {
        Object min = rule.min() == null ? null : parser.apply(rule.min());
        Object max = rule.max() == null ? null : parser.apply(rule.max());
        if (min != null && max != null && !(min instanceof String) && ValueType.compare(min, max) > 0) {
            throw new CannotRun("Its min is above its max. Swap them.");
        }
        return new Bounds(min, max);
    }

    static Bounds ofNumbers(QualityRule rule) {
        return of(rule, text -> requireNonNull(QualityRule.number(text)));
    }

    boolean hold(Object value) {
        return (min == null || ValueType.compare(value, min) >= 0)
                && (max == null || ValueType.compare(value, max) <= 0);
    }

    /** In the rule's own spelling: {@code at least 1}. */
    static String words(QualityRule rule) {
        if (rule.min() != null && rule.max() != null) {
            return Words.printable("from " + rule.min() + " to " + rule.max());
        }
        return Words.printable(rule.min() != null ? "at least " + rule.min() : "at most " + rule.max());
    }
}
