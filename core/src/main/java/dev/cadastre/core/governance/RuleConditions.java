package dev.cadastre.core.governance;

import dev.cadastre.core.governance.QualityRule.Kind;
import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.text.Words;
import dev.cadastre.core.yaml.Node;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is wrong with a quality rule whatever its table holds. */
final class RuleConditions {
    /** A rule that passed over a key would not test what its author thinks. */
    private static final Map<String, Set<Kind>> TAKEN_BY = Map.of(
            "column", EnumSet.complementOf(EnumSet.of(Kind.ROW_COUNT)),
            "columns", EnumSet.of(Kind.NOT_NULL, Kind.UNIQUE, Kind.SQL),
            "values", EnumSet.of(Kind.ACCEPTED_VALUES),
            "min", EnumSet.of(Kind.RANGE, Kind.ROW_COUNT, Kind.SQL),
            "max", EnumSet.of(Kind.RANGE, Kind.ROW_COUNT, Kind.SQL),
            "sql", EnumSet.of(Kind.SQL),
            "group_by", EnumSet.complementOf(EnumSet.of(Kind.SQL)),
            "window", EnumSet.complementOf(EnumSet.of(Kind.SQL)),
            "groups", EnumSet.of(Kind.ROW_COUNT),
            "groups_from", EnumSet.of(Kind.ROW_COUNT));

    private RuleConditions() {}

    static void check(Node.Mapping rule, Faults faults) {
        Kind kind = Scalars.asChoice(rule.text("rule"), Kind.values());
        if (kind == null) {
            return;
        }
        new TreeMap<>(TAKEN_BY).forEach((key, kinds) -> {
            if (rule.get(key) != null && !kinds.contains(kind)) {
                faults.add(
                        rule.lineOf(key),
                        "A " + kind + " rule takes no " + key + ".",
                        "Remove it, or give it a rule of its own.");
            } else if (rule.get(key) instanceof Node.Sequence && rule.items(key).isEmpty()) {
                faults.add(rule.lineOf(key), key + " lists nothing.", "Fill it in.");
            }
        });
        for (List<String> alternatives : needed(kind)) {
            if (alternatives.stream().allMatch(key -> rule.get(key) == null)) {
                faults.add(
                        rule.line(), "A " + kind + " rule needs " + String.join(" or ", alternatives) + ".", "Add it.");
            }
        }
        requireValues(rule.mapping("window"), faults, "column", "last");
        requireValues(rule.mapping("groups_from"), faults, "dataset", "column");
        groups(rule, faults);
        bounds(rule, kind, faults);
    }

    private static List<List<String>> needed(Kind kind) {
        return switch (kind) {
            case NOT_NULL, UNIQUE -> List.of(List.of("column", "columns"));
            case ACCEPTED_VALUES -> List.of(List.of("column"), List.of("values"));
            case RANGE -> List.of(List.of("column"), List.of("min", "max"));
            case ROW_COUNT -> List.of(List.of("min", "max"));
            case SQL -> List.of(List.of("sql"));
        };
    }

    private static void groups(Node.Mapping rule, Faults faults) {
        for (String key : List.of("groups", "groups_from")) {
            if (rule.get(key) != null && rule.get("group_by") == null) {
                faults.add(rule.lineOf(key), key + " needs group_by.", "Name the column that holds the groups.");
            }
        }
        if (rule.get("groups") != null && rule.get("groups_from") != null) {
            faults.add(rule.lineOf("groups_from"), "It has both groups and groups_from.", "Keep one of the two.");
        }
    }

    /** Those of a range may be dates or text too, which only its column's type settles. */
    private static void bounds(Node.Mapping rule, Kind kind, Faults faults) {
        for (String key : List.of("min", "max")) {
            String text = rule.text(key);
            BigDecimal number = QualityRule.number(text);
            if (text != null && kind == Kind.ROW_COUNT && !isCount(text, number)) {
                faults.add(
                        rule.lineOf(key),
                        key + ": " + Words.excerpt(text) + " is not a count of rows.",
                        "Write a whole number in digits alone.");
            } else if (text != null && kind == Kind.SQL && number == null) {
                faults.add(
                        rule.lineOf(key),
                        key + ": " + Words.excerpt(text) + " is not a number.",
                        "Write it in digits, with a point before any decimals.");
            }
        }
        BigDecimal min = QualityRule.number(rule.text("min"));
        BigDecimal max = QualityRule.number(rule.text("max"));
        if (min != null && max != null && min.compareTo(max) > 0) {
            faults.add(rule.lineOf("min"), "min is above max.", "Swap them.");
        }
    }

    /** {@code 1.000} is a thousand to many who write it. */
    private static boolean isCount(String text, @Nullable BigDecimal number) {
        return number != null
                && number.signum() >= 0
                && number.stripTrailingZeros().scale() <= 0
                && !text.endsWith(".000");
    }

    /** A required key lets a bare null through, as a word. */
    private static void requireValues(Node.Mapping mapping, Faults faults, String... keys) {
        for (String key : keys) {
            Node.Entry entry = mapping.entry(key);
            if (entry != null
                    && entry.value() instanceof Node.Scalar value
                    && value.isBlank()
                    && !value.text().isEmpty()) {
                faults.add(value.line(), key + " has no value.", "Give it one, in quotes if it is the word null.");
            }
        }
    }
}
