package dev.cadastre.core.sample;

import dev.cadastre.core.name.ColumnPath;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a dataset, column by column.
 *
 * @param ofRows how many the dataset has; null when that is not known
 * @param extent where they came from, for people: "8 of 120 files in 8 of 30 partitions". It may be empty
 * @param columns each named field that holds values itself, and so no struct. One that could not be read is missing
 */
public record Sample(int rows, @Nullable Long ofRows, String extent, Map<ColumnPath, Values> columns) {
    /** For what has no rows to read, such as a registry's subject. */
    public static final Sample NONE = new Sample(0, null, "", Map.of());
}
