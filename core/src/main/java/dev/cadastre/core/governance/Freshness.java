package dev.cadastre.core.governance;

import dev.cadastre.core.name.ColumnPath;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** How old a table's data may be. */
public sealed interface Freshness {
    /** The column whose maximum gives the data's age; null for the last change. */
    @Nullable
    ColumnPath column();

    Basis basis();

    /** What shows a table to be fresh. */
    enum Basis {
        /** Rows have changed. */
        DATA,
        /** A run has succeeded, whatever it wrote. */
        RUN
    }

    record Within(Duration age, @Nullable ColumnPath column, Basis basis) implements Freshness {}

    /**
     * Each day's data is there by a time of that day.
     *
     * @param zone null when it is the table's own
     * @param lag how long before the start of its day a day's data may be dated
     */
    record DailyBy(
            LocalTime deadline,
            @Nullable ZoneId zone,
            Duration lag,
            @Nullable ColumnPath column,
            Basis basis) implements Freshness {}
}
