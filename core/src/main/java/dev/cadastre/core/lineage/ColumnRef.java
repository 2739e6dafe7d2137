package dev.cadastre.core.lineage;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import org.jspecify.annotations.Nullable;

/**
 * A column of a dataset.
 *
 * @param column null for any of its columns
 */
public record ColumnRef(DatasetName dataset, @Nullable ColumnPath column) {
    /** The column as output spells it, with a star for any. */
    public String columnText() {
        return column == null ? "*" : column.toString();
    }

    @Override
    public String toString() {
        return dataset + "." + columnText();
    }
}
