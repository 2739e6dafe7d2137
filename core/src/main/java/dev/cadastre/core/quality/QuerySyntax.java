package dev.cadastre.core.quality;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** How an engine spells the parts of a rule's query. The defaults are the standard's, for a session in UTC. */
public interface QuerySyntax {
    ValueType typeOf(String spelling);

    String name(String name);

    String text(String text);

    /** The value in the form in which it is compared and grouped: text goes by its characters, not by a collation. */
    default String exact(String value, ValueType type) {
        return value;
    }

    /** The value in a form that {@link ValueType#parse} reads once it is fetched as text. */
    default String shown(String value, ValueType type) {
        return value;
    }

    /** For a value that {@link ValueType#parse} gave. */
    default String literal(Object value, ValueType type) {
        return switch (type) {
            case INTEGER, DECIMAL -> ValueType.spell(value);
            case FLOAT, DOUBLE -> ((BigDecimal) value).unscaledValue() + "e" + -((BigDecimal) value).scale();
            case BOOLEAN -> value.toString();
            case DATE -> "DATE " + text(value.toString());
            case TIME -> "TIME " + text(DateTimeFormatter.ISO_LOCAL_TIME.format((LocalTime) value));
            case TIMESTAMP -> "TIMESTAMP " + text(clock(value));
            case INSTANT -> "TIMESTAMP WITH TIME ZONE " + text(clock(value) + "+00");
            case TEXT, UUID, OTHER -> text(value.toString());
        };
    }

    default String isNoneOf(String value, List<String> literals, ValueType type) {
        return value + " NOT IN (" + String.join(", ", literals) + ")";
    }

    default String isNan(String value) {
        return value + " = 'NaN'";
    }

    /** Whether a stored value is not of its column's type, in an engine that allows that. */
    default Optional<String> isMisfit(String value, ValueType type) {
        return Optional.empty();
    }

    default String count(String condition) {
        return "count(*) FILTER (WHERE " + condition + ")";
    }

    /** Among the rows that meet the condition. Nulls in a key of several values equal each other. */
    default String countDistinct(List<String> key, String condition) {
        return "count(DISTINCT (" + String.join(", ", key) + ")) FILTER (WHERE " + condition + ")";
    }

    /** The same for a whole number that is known to lie in a narrow span. */
    default String countDistinct(String key, Span span, String condition) {
        return countDistinct(List.of(key), condition);
    }

    default String groupBy(String key, int mostGroups) {
        return " GROUP BY " + key + " LIMIT " + mostGroups;
    }

    /** The instant that a text gives in ISO 8601. */
    default String instant(String text, ZoneId zone) {
        throw new CannotRun("This source's text is not read as times. Name a column of dates or times.");
    }

    default String field(String struct, String name) {
        throw new CannotRun("This source's nested fields cannot be tested. Use a sql rule.");
    }

    /** Whether any item of a list, or any key or value of a map, meets a condition on the variable. */
    default String any(String container, String part, String variable, String condition) {
        throw new CannotRun("The items of this source's lists and maps cannot be tested. Use a sql rule.");
    }

    /** A timestamp, or an instant in UTC, as SQL writes it. */
    static String clock(Object moment) {
        LocalDateTime time = moment instanceof Instant instant
                ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
                : (LocalDateTime) moment;
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT)
                .format(time);
    }
}
