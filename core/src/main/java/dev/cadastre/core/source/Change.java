package dev.cadastre.core.source;

import dev.cadastre.core.schema.Column;
import org.jspecify.annotations.Nullable;

/** One text to write into a source. {@code before} is what the source has now. */
public sealed interface Change {
    @Nullable
    String before();

    String after();

    record Description(@Nullable String before, String after) implements Change {}

    record Owner(@Nullable String before, String after) implements Change {}

    record Domain(@Nullable String before, String after) implements Change {}

    /** The provenance is null for a text that a person typed into the file. */
    record ColumnDoc(
            Column column,
            @Nullable String before,
            String after,
            @Nullable String provenance) implements Change {
        public ColumnDoc(Column column, @Nullable String before, String after) {
            this(column, before, after, null);
        }
    }
}
