package dev.cadastre.core.governance;

import dev.cadastre.core.finding.Place;
import dev.cadastre.core.name.ColumnPath;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One item under {@code quality}.
 *
 * @param groupBy the column for each of whose values the rule must hold
 */
public record QualityRule(
        Kind kind,
        List<ColumnPath> columns,
        List<String> values,
        @Nullable String min,
        @Nullable String max,
        @Nullable String sql,
        @Nullable ColumnPath groupBy,
        Place place) {
    /** Files spell these with underscores. */
    public enum Kind {
        NOT_NULL,
        UNIQUE,
        ACCEPTED_VALUES,
        RANGE,
        ROW_COUNT,
        SQL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
