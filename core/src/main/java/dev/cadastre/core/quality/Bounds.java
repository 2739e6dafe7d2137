package dev.cadastre.core.quality;

import dev.cadastre.core.governance.QualityRule;
import dev.cadastre.core.text.Words;
import java.time.ZoneId;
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

    /** Bounds that are plain numbers. */
    static Bounds of(QualityRule rule, ValueType type) {
        return of(rule, text -> {
            Object number = type.parse(text.replace("_", ""), ZoneId.of("UTC"));
            if (number == null) {
                throw new CannotRun(
                        Words.excerpt(text) + " is not " + type.description() + ". Write it in digits alone.");
            }
            return number;
        });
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
