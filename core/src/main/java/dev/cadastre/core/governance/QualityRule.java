package dev.cadastre.core.governance;

import dev.cadastre.core.finding.Place;
import dev.cadastre.core.finding.Severity;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.text.Hashes;
import dev.cadastre.core.text.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One item under {@code quality}.
 *
 * @param groupBy the column for each of whose values the rule must hold
 * @param groups the values of that column that must be there, and the only ones tested
 * @param groupsFrom another table's column that lists them
 * @param window which rows count; all, without one
 * @param untested keys that it was written with, and that ask for a test which its kind does not make
 */
public record QualityRule(
        Kind kind,
        List<ColumnPath> columns,
        List<String> values,
        @Nullable String min,
        @Nullable String max,
        @Nullable String sql,
        @Nullable ColumnPath groupBy,
        List<String> groups,
        @Nullable GroupsFrom groupsFrom,
        @Nullable Window window,
        @Nullable String name,
        Severity severity,
        @Nullable Duration timeout,
        List<String> untested,
        Place place) {

    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(?:\\d+(?:_\\d{3})*\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,2})?");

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

    /** A column whose distinct values are the groups. */
    public record GroupsFrom(DatasetName dataset, ColumnPath column) {}

    /** The rows whose date or time is no older than a duration, which is kept as it was written. */
    public record Window(ColumnPath column, String last) {
        public Duration length() {
            return Scalars.asDuration(last);
        }
    }

    public static QualityRule unique(List<ColumnPath> columns, String name, Place place) {
        return new QualityRule(
                Kind.UNIQUE,
                columns,
                List.of(),
                null,
                null,
                null,
                null,
                List.of(),
                null,
                null,
                name,
                Severity.ERROR,
                null,
                List.of(),
                place);
    }

    /** A bound in digits, which may be set off as in {@code 1_000}. Null for any other text. */
    public static @Nullable BigDecimal number(@Nullable String bound) {
        return bound != null && NUMBER.matcher(bound).matches() ? new BigDecimal(bound.replace("_", "")) : null;
    }

    /** Its name, or else one that outlasts a change of its bounds: {@code row_count by tenant in 1d}. */
    public String label() {
        if (name != null) {
            return name;
        }
        String subject = kind == Kind.SQL
                ? Hashes.shortHex(String.valueOf(sql).replaceAll("\\s+", " "))
                : Words.list(columns, columns.size());
        return kind
                + (subject.isEmpty() ? "" : "(" + subject + ")")
                + (groupBy == null ? "" : " by " + groupBy)
                + (window == null ? "" : " in " + window.last());
    }
}
