package dev.cadastre.core.quality;

import dev.cadastre.core.schema.DataType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The kinds of value that rules compare, whatever a source calls them. Numbers of every kind are BigDecimals. */
public enum ValueType {
    INTEGER("a whole number"),
    DECIMAL("a number"),
    FLOAT("a number"),
    DOUBLE("a number"),
    TEXT("text"),
    UUID("a UUID"),
    BOOLEAN("true or false"),
    DATE("a date such as 2026-11-01"),
    TIME("a time such as 07:00"),
    /** A date and time with no zone. */
    TIMESTAMP("a date and time such as 2026-11-01T07:00"),
    INSTANT("a date and time such as 2026-11-01T07:00"),
    OTHER("comparable");

    private static final int MOST_DIGITS = 400;

    private final String description;

    ValueType(String description) {
        this.description = description;
    }

    /** For Iceberg's spellings, which files have too. */
    public static ValueType of(String spelling) {
        return switch (spelling.replaceFirst("\\(.*", "")) {
            case "int", "long" -> INTEGER;
            case "decimal" -> DECIMAL;
            case "float" -> FLOAT;
            case "double" -> DOUBLE;
            case "string", DataType.UNKNOWN -> TEXT;
            case "uuid" -> UUID;
            case "boolean" -> BOOLEAN;
            case "date" -> DATE;
            case "time" -> TIME;
            case "timestamp", "timestamp_ns" -> TIMESTAMP;
            case "timestamptz", "timestamptz_ns" -> INSTANT;
            default -> OTHER;
        };
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    boolean isMoment() {
        return this == DATE || this == TIMESTAMP || this == INSTANT;
    }

    public String description() {
        return description;
    }

    /** Null for text that is no such value. */
    public @Nullable Object parse(String text, ZoneId zone) {
        String bare = text.strip();
        try {
            return switch (this) {
                case INTEGER -> number(bare).scale() <= 0 ? number(bare) : null;
                case DECIMAL -> number(bare);
                // The float nearest to 0.1 is above 0.1, and must still meet that bound.
                case FLOAT -> number(Double.toString(number(bare).floatValue()));
                case DOUBLE -> number(Double.toString(number(bare).doubleValue()));
                case TEXT -> text;
                case UUID ->
                    bare.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
                            ? bare.toLowerCase(Locale.ROOT)
                            : null;
                case BOOLEAN ->
                    bare.matches("(?i)true|t|yes|1|false|f|no|0") ? (Object) bare.matches("(?i)true|t|yes|1") : null;
                case DATE -> LocalDate.parse(bare);
                case TIME -> LocalTime.parse(bare);
                case TIMESTAMP, INSTANT -> moment(bare, zone);
                case OTHER -> null;
            };
        } catch (NumberFormatException | DateTimeException unfit) {
            return null;
        }
    }

    /** An instant as a column of this type would hold it. */
    Object at(Instant instant, ZoneId zone) {
        return switch (this) {
            case DATE -> LocalDate.ofInstant(instant, zone);
            case TIMESTAMP -> LocalDateTime.ofInstant(instant, zone);
            default -> instant;
        };
    }

    static Instant instantOf(Object moment, ZoneId zone) {
        if (moment instanceof LocalDate date) {
            return date.atStartOfDay(zone).toInstant();
        }
        return moment instanceof LocalDateTime time ? time.atZone(zone).toInstant() : (Instant) moment;
    }

    /** One spelling for each value, so that groups match from one source to another. */
    static String spell(Object value) {
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    /** For two values of one type. */
    @SuppressWarnings("unchecked")
    static int compare(Object left, Object right) {
        return ((Comparable<Object>) left).compareTo(right);
    }

    private static BigDecimal number(String text) {
        if (text.length() > MOST_DIGITS || Math.abs((long) new BigDecimal(text).scale()) > MOST_DIGITS) {
            throw new NumberFormatException();
        }
        return new BigDecimal(text).stripTrailingZeros();
    }

    private Object moment(String text, ZoneId zone) {
        String iso = text.contains(":")
                ? text.replaceFirst(" ", "T").replace(" ", "").replaceFirst("([+-]\\d\\d)$", "$1:00")
                : text + "T00:00";
        TemporalAccessor parsed =
                DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, ZonedDateTime::from, LocalDateTime::from);
        if (parsed instanceof ZonedDateTime zoned) {
            return at(zoned.toInstant(), zone);
        }
        return this == TIMESTAMP ? parsed : instantOf(parsed, zone);
    }
}
