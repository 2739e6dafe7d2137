package dev.cadastre.core.propagation;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.lineage.ColumnRef;
import org.jspecify.annotations.Nullable;

/**
 * What a column takes over from those that flow into it.
 *
 * @param description that of the one reviewed column that it is a plain copy of
 */
public record Inherited(
        Classification classification,
        @Nullable String description,
        @Nullable ColumnRef copyOf) {}
