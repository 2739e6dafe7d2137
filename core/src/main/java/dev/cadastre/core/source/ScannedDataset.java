package dev.cadastre.core.source;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All the technical facts about a dataset. None holds a secret.
 *
 * @param format such as {@code iceberg-v2}, {@code parquet}, {@code delta}, {@code postgresql} or {@code avro}
 * @param labels what the source itself says about it, such as a REST catalog's labels
 * @param contentVersion changes whenever the contents may have; null where nothing cheap tells that
 * @param contents null only when {@code contentVersion} is the one that the scan already knew
 */
public record ScannedDataset(
        ObservedDataset observed,
        @Nullable String location,
        String format,
        List<PartitionField> partitioning,
        Map<String, String> labels,
        @Nullable SchemaText schemaText,
        @Nullable String contentVersion,
        @Nullable Contents contents) {
    public ScannedDataset with(Contents read) {
        return new ScannedDataset(observed, location, format, partitioning, labels, schemaText, contentVersion, read);
    }
}
