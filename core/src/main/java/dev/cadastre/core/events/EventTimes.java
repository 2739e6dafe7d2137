package dev.cadastre.core.events;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.text.Tree;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The times of events, which are kept to the microsecond. */
final class EventTimes {
    private static final Pattern LEAP_SECOND = Pattern.compile("([Tt]\\d\\d:\\d\\d):60(?:\\.\\d+)?");
    private static final Pattern PAST_NANOSECONDS = Pattern.compile("(\\.\\d{9})\\d+");
    private static final Pattern SHORT_OFFSET = Pattern.compile("(T[\\d:.]+[+-]\\d\\d)(\\d\\d)?$");

    private EventTimes() {}

    /** Null unless it has a date and a time of day. Without an offset it is in UTC. */
    static @Nullable Instant parse(String text) {
        if (text.length() > 100) {
            return null;
        }
        Instant strict = parseIso(text);
        if (strict != null) {
            return strict;
        }
        String inRange = LEAP_SECOND.matcher(text.strip().replace(' ', 'T')).replaceFirst("$1:59.999999");
        return parseIso(SHORT_OFFSET
                .matcher(PAST_NANOSECONDS.matcher(inRange).replaceFirst("$1"))
                .replaceFirst(offset -> "$1:" + requireNonNullElse(offset.group(2), "00")));
    }

    private static @Nullable Instant parseIso(String text) {
        try {
            // The offset settles the time, and this JDK may not know the zone that follows it.
            int zone = text.endsWith("]") ? text.indexOf('[') : -1;
            TemporalAccessor parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    zone < 0 ? text : text.substring(0, zone), OffsetDateTime::from, LocalDateTime::from);
            OffsetDateTime time = parsed instanceof LocalDateTime local
                    ? local.atZone(zone < 0 ? ZoneOffset.UTC : ZoneId.of(text.substring(zone + 1, text.length() - 1)))
                            .toOffsetDateTime()
                    : (OffsetDateTime) parsed;
            return Math.abs(time.getYear()) > 9999 ? null : time.toInstant().truncatedTo(ChronoUnit.MICROS);
        } catch (DateTimeException unreadable) {
            return null;
        }
    }

    static long encode(Instant time) {
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
    }

    static Instant decode(Tree microseconds) {
        return Instant.EPOCH.plus(requireNonNull(microseconds.count()), ChronoUnit.MICROS);
    }

    static Instant later(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
