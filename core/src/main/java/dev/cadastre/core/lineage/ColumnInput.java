package dev.cadastre.core.lineage;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column that is read.
 *
 * @param column null when it may be any column of the dataset. A struct, list or map stands for all that is in it
 */
public record ColumnInput(DatasetName dataset, @Nullable ColumnPath column, Flow flow) {
    // Written out because the generated pair is linked at run time, which a short process pays for.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnInput input
                && flow == input.flow
                && Objects.equals(column, input.column)
                && dataset.equals(input.dataset);
    }

    @Override
    public int hashCode() {
        return Objects.hash(dataset, column, flow);
    }
}
