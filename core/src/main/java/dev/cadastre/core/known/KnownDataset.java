package dev.cadastre.core.known;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.ViewText;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What lineage needs to know of a table or view.
 *
 * @param location where its files lie; null unless a scan has recorded it
 * @param seenAt when a scan last saw it; null when it was looked at just now
 * @param table fetched when first asked for and then kept, since a large estate's schemas are seldom all needed
 */
public record KnownDataset(
        DatasetName name,
        @Nullable String location,
        @Nullable ViewText view,
        @Nullable Instant seenAt,
        Supplier<ObservedDataset> table) {
    public static KnownDataset of(ObservedDataset table) {
        return new KnownDataset(table.name(), null, table.view(), null, () -> table);
    }

    public Schema schema() {
        return table.get().schema();
    }
}
