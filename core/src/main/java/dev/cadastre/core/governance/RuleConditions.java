package dev.cadastre.core.governance;

import dev.cadastre.core.governance.QualityRule.Kind;
import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.shape.Shape;
import dev.cadastre.core.text.Words;
import dev.cadastre.core.yaml.Node;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is wrong with a quality rule whatever its table holds. */
final class RuleConditions {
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

    /** Files of this version may have these on any rule. A fault would make all of their columns sensitive. */
    private static final Set<String> TOLERATED = Set.of("column", "columns", "values", "min", "max", "sql");

    /** Only its dialect tells where such a text's quotes and comments end, so it is judged when it runs. */
    private static final String DIALECT_QUOTING = "(?is)[\\s(]*+(?=select|with|from|--|/\\*|#).*[\\\\$#\\[].*";

    private static final Shape QUERY = Scalars.text(RuleQuery::of);

    private RuleConditions() {}

    static void check(Node.Mapping rule, Faults faults) {
        Kind kind = Scalars.asChoice(rule.text("rule"), Kind.values());
        if (kind == null) {
            return;
        }
        for (String key : misplaced(rule, kind)) {
            if (!TOLERATED.contains(key)) {
                faults.add(
                        rule.lineOf(key),
                        "A " + kind + " rule takes no " + key + ".",
                        "Remove it, or give it a rule of its own.");
            }
        }
        if (isEmptyList(rule, "groups")) {
            faults.add(rule.lineOf("groups"), "groups lists nothing.", "Fill it in.");
        }
        for (List<String> alternatives : needed(kind)) {
            if (alternatives.stream().noneMatch(key -> has(rule, key))) {
                alternatives.stream()
                        .filter(key -> isEmptyList(rule, key))
                        .findFirst()
                        .ifPresentOrElse(
                                key -> faults.add(rule.lineOf(key), key + " lists nothing.", "Fill it in."),
                                () -> faults.add(
                                        rule.line(),
                                        "A " + kind + " rule needs " + String.join(" or ", alternatives) + ".",
                                        "Add it."));
            }
        }
        if (kind == Kind.SQL
                && rule.get("sql") instanceof Node.Scalar sql
                && !sql.text().matches(DIALECT_QUOTING)) {
            QUERY.check(sql, "sql", faults);
        }
        groups(rule, faults);
        bounds(rule, kind, faults);
    }

    /** The rule without the keys that its kind does not take. */
    static Node.Mapping taken(Node.Mapping rule, Kind kind) {
        return new Node.Mapping(
                rule.entries().stream()
                        .filter(entry -> takes(kind, entry.key().text().toLowerCase(Locale.ROOT)))
                        .toList(),
                rule.line());
    }

    private static boolean takes(Kind kind, String key) {
        return TAKEN_BY.getOrDefault(key, Set.of(kind)).contains(kind);
    }

    /** The keys that ask for a test which this kind of rule does not make. A count of rows is the same for any column. */
    static List<String> untested(Node.Mapping rule, Kind kind) {
        return misplaced(rule, kind).stream()
                .filter(key -> !key.startsWith("column") || (kind != Kind.ROW_COUNT && !repeatsColumn(rule)))
                .toList();
    }

    private static boolean repeatsColumn(Node.Mapping rule) {
        return rule.items("columns").stream()
                .allMatch(item ->
                        item instanceof Node.Scalar name && name.text().strip().equals(rule.text("column")));
    }

    private static List<String> misplaced(Node.Mapping rule, Kind kind) {
        return TAKEN_BY.keySet().stream()
                .filter(key -> has(rule, key) && !takes(kind, key))
                .sorted()
                .toList();
    }

    private static boolean has(Node.Mapping rule, String key) {
        return rule.get(key) != null && !isEmptyList(rule, key);
    }

    private static boolean isEmptyList(Node.Mapping rule, String key) {
        return rule.get(key) instanceof Node.Sequence list && list.items().isEmpty();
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
        if (takes(kind, "min") && min != null && max != null && min.compareTo(max) > 0) {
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
}
