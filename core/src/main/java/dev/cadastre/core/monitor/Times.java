package dev.cadastre.core.monitor;

import dev.cadastre.core.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Times as evidence spells them. */
final class Times {
    private Times() {}

    static String when(Instant then, Instant now) {
        Duration age = Duration.between(then, now);
        return (age.toSeconds() < 1 ? "just now" : Words.span(age) + " ago") + " ("
                + then.truncatedTo(ChronoUnit.SECONDS) + ")";
    }

    /** In the greatest unit that divides it, as a file would have it. */
    static String exactly(Duration length) {
        long seconds = length.toSeconds();
        if (seconds % 86_400 == 0) {
            return length.toDays() + "d";
        }
        if (seconds % 3_600 == 0) {
            return length.toHours() + "h";
        }
        return seconds % 60 == 0 ? length.toMinutes() + "m" : seconds + "s";
    }

    static double age(Instant then, Instant now) {
        return (double) Math.max(0, Duration.between(then, now).toSeconds());
    }
}
