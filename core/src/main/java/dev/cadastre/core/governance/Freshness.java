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

    record Within(Duration age, @Nullable ColumnPath column) implements Freshness {}

    /** The zone is null when it is the table's own. */
    record DailyBy(
            LocalTime deadline,
            @Nullable ZoneId zone,
            @Nullable ColumnPath column) implements Freshness {}
}
