package dev.cadastre.core.lineage;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import org.jspecify.annotations.Nullable;

/**
 * A column that is read.
 *
 * @param column null when it may be any column of the dataset. A struct, list or map stands for all that is in it
 */
public record ColumnInput(DatasetName dataset, @Nullable ColumnPath column, Flow flow) {}
