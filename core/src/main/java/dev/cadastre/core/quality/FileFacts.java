package dev.cadastre.core.quality;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What metadata says of one file from which no row is deleted. A column that it says nothing of is left out. */
public record FileFacts(long rows, Map<String, Values> columns) {
    /**
     * One column's values, as {@link ValueType#parse} gives them.
     *
     * @param lower no value is below it; null when that is not known, or when there may be a NaN
     */
    public record Values(
            long nulls, @Nullable Object lower, @Nullable Object upper) {
        /** What every value but the nulls equals, if the bounds show that. */
        @Nullable
        Object only() {
            return lower != null && lower.equals(upper) ? lower : null;
        }
    }

    @Nullable
    Values of(Target target) {
        return target.isPlain() ? columns.get(target.root()) : null;
    }
}
