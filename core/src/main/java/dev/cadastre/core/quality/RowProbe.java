package dev.cadastre.core.quality;

import dev.cadastre.core.governance.QualityRule;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.source.ObservedDataset;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Answers questions about a dataset's rows, and hands none over. Any thread may use it. */
public interface RowProbe extends AutoCloseable {
    /** The least and the greatest value of a date or time column. Both are null when it holds none. */
    record Extremes(@Nullable Instant least, @Nullable Instant greatest) {}

    /**
     * One reading for each rule, in their order. A rule that cannot be run is unknown, and says why.
     *
     * @param showable whether the values of a column may stand in a reading, as the keys of groups
     * @param zone that of the dates and times that have none
     * @throws CadastreException when the dataset cannot be read at all
     */
    List<Reading> test(
            ObservedDataset dataset, List<QualityRule> rules, Predicate<ColumnPath> showable, ZoneId zone, Instant now);

    /**
     * A date counts from the start of its day.
     *
     * @throws CadastreException when the dataset cannot be read, or has no such column of dates or times
     */
    Extremes extremes(ObservedDataset dataset, ColumnPath column, ZoneId zone);

    @Override
    void close();
}
