package dev.cadastre.core.quality;

import dev.cadastre.core.governance.QualityRule;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.text.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rule that fits a table's columns, with its bounds and values in their types.
 *
 * @param since the oldest value in the window
 * @param until the newest, for a count of rows, which one row dated in the future would otherwise meet for ever
 * @param span what all values of a unique key lie in, if that is known and holds few other numbers
 */
record Measure(
        QualityRule rule,
        List<Target> targets,
        Set<Object> values,
        Bounds bounds,
        @Nullable Target group,
        @Nullable Target time,
        @Nullable Object since,
        @Nullable Object until,
        @Nullable Span span) {

    private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

    static Measure of(QualityRule rule, Schema schema, QuerySyntax syntax, ZoneId zone, Instant now) {
        List<Target> targets = rule.columns().stream()
                .map(path -> switch (rule.kind()) {
                    case UNIQUE -> Target.single(schema, path, syntax);
                    case ACCEPTED_VALUES, RANGE ->
                        Target.find(schema, path, true, syntax).comparable();
                    default -> Target.find(schema, path, false, syntax);
                })
                .toList();
        Function<String, Object> parser = text -> parse(text, targets.get(0), rule, zone, now);
        QualityRule.Window window = rule.window();
        Target time = window == null ? null : Target.moment(schema, window.column(), syntax, zone);
        Measure measure = new Measure(
                rule,
                targets,
                rule.values().stream().map(parser).collect(Collectors.toCollection(LinkedHashSet::new)),
                rule.kind() == QualityRule.Kind.RANGE ? Bounds.of(rule, parser) : Bounds.ofNumbers(rule),
                rule.groupBy() == null
                        ? null
                        : Target.single(schema, rule.groupBy(), syntax).comparable(),
                time,
                window == null || time == null ? null : start(window, time.type(), zone, now),
                time == null || rule.kind() != QualityRule.Kind.ROW_COUNT
                        ? null
                        : time.type().at(now.plus(CLOCK_SKEW), zone),
                null);
        // What the engine cannot spell is refused now, before it shares a query.
        measure.aggregates(syntax);
        return measure;
    }

    Measure within(@Nullable Span known) {
        return new Measure(rule, targets, values, bounds, group, time, since, until, known);
    }

    /** The top-level columns that it reads. */
    Stream<String> columns() {
        return Stream.concat(targets.stream(), Stream.concat(Stream.ofNullable(group), Stream.ofNullable(time)))
                .map(Target::root);
    }

    /** Those whose type matters: a null or a repeat shows in any. */
    Stream<String> typedColumns() {
        boolean compared = rule.kind() == QualityRule.Kind.RANGE || rule.kind() == QualityRule.Kind.ACCEPTED_VALUES;
        return Stream.concat(
                        targets.stream().filter(target -> compared || !target.isPlain()),
                        Stream.concat(Stream.ofNullable(group), Stream.ofNullable(time)))
                .map(Target::root);
    }

    /** The two numbers of a {@link Tally}. */
    List<String> aggregates(QuerySyntax syntax) {
        String recent = time == null || since == null
                ? "1 = 1"
                : time.value(syntax) + " >= " + syntax.literal(since, time.type())
                        + (until == null
                                ? ""
                                : " AND " + time.value(syntax) + " <= " + syntax.literal(until, time.type()));
        String offending = switch (rule.kind()) {
            case ROW_COUNT, SQL -> "0";
            case UNIQUE -> repeats(syntax, recent);
            default ->
                syntax.count(recent + " AND ("
                        + targets.stream()
                                .map(target -> target.where(syntax, value -> offends(syntax, value, target.type())))
                                .collect(Collectors.joining(" OR "))
                        + ")");
        };
        return List.of(time == null ? "count(*)" : syntax.count(recent), offending);
    }

    private String repeats(QuerySyntax syntax, String recent) {
        List<String> key = targets.stream().map(target -> target.value(syntax)).toList();
        if (key.size() == 1 && time == null && span == null) {
            // A condition, even one that always holds, slows the count of distinct values.
            return "count(%1$s) - count(DISTINCT %1$s)".formatted(key.get(0));
        }
        String counted = key.size() == 1 ? recent + " AND " + key.get(0) + " IS NOT NULL" : recent;
        return syntax.count(counted) + " - "
                + (span == null ? syntax.countDistinct(key, counted) : syntax.countDistinct(key.get(0), span, counted));
    }

    private String offends(QuerySyntax syntax, String stored, ValueType type) {
        if (rule.kind() == QualityRule.Kind.NOT_NULL) {
            return stored + " IS NULL";
        }
        String value = syntax.exact(stored, type);
        StringJoiner ways = new StringJoiner(" OR ", "(" + stored + " IS NOT NULL AND (", "))");
        if (!values.isEmpty()) {
            ways.add(syntax.isNoneOf(
                    value,
                    values.stream().map(each -> syntax.literal(each, type)).toList(),
                    type));
        }
        if (bounds.min() != null) {
            ways.add(value + " < " + syntax.literal(bounds.min(), type));
        }
        if (bounds.max() != null) {
            ways.add(value + " > " + syntax.literal(bounds.max(), type));
        }
        if (type.isFloating()) {
            ways.add(syntax.isNan(value));
        }
        syntax.isMisfit(stored, type).ifPresent(ways::add);
        return ways.toString();
    }

    /** A date counts from the start of its day, so that yesterday's rows do not pass for today's. Today is always in. */
    private static Object start(QualityRule.Window window, ValueType type, ZoneId zone, Instant now) {
        Object start = type.at(now.minus(window.length()), zone);
        return start instanceof LocalDate day && day.isBefore(LocalDate.ofInstant(now, zone)) ? day.plusDays(1) : start;
    }

    private static Object parse(String text, Target target, QualityRule rule, ZoneId zone, Instant now) {
        boolean bound = rule.kind() == QualityRule.Kind.RANGE;
        if (bound && target.type().isMoment() && text.equalsIgnoreCase("now")) {
            return target.type().at(now, zone);
        }
        ValueType type = bound && target.type() == ValueType.INTEGER ? ValueType.DECIMAL : target.type();
        BigDecimal number = bound ? QualityRule.number(text) : null;
        if (bound && type == ValueType.TEXT && (number != null || text.equalsIgnoreCase("now"))) {
            throw new CannotRun(target.path() + " has the type " + target.spelling()
                    + ", which is compared as text, so that 10 is below 9. Cast it in a sql rule.");
        }
        Object value = type.parse(number == null ? text : number.toString(), zone);
        if (value == null) {
            throw new CannotRun(Words.excerpt(text) + " does not fit " + target.path() + ", whose type is "
                    + target.spelling() + ". Write " + type.description() + ".");
        }
        return value;
    }
}
