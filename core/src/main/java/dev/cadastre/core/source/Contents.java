package dev.cadastre.core.source;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How much a dataset holds. A figure is null where the source does not know it.
 *
 * @param rowsEstimated whether {@code rows} comes from statistics, or leaves deletes uncounted
 * @param lastDataChange when rows last changed. Compaction and edits to docs do not count
 * @param partitions none for a table that is not partitioned
 * @param snapshots given only in place of a {@linkplain ScanListener#wantsCensus census}, by a source that has them
 */
public record Contents(
        @Nullable Long rows,
        boolean rowsEstimated,
        @Nullable Long files,
        @Nullable Long bytes,
        @Nullable Instant lastDataChange,
        List<Partition> partitions,
        @Nullable Snapshots snapshots) {

    /** For what has no rows to count, such as a view or a subject. */
    public static final Contents UNKNOWN = new Contents(null, false, null, null, null, List.of());

    public Contents(
            @Nullable Long rows,
            boolean rowsEstimated,
            @Nullable Long files,
            @Nullable Long bytes,
            @Nullable Instant lastDataChange,
            List<Partition> partitions) {
        this(rows, rowsEstimated, files, bytes, lastDataChange, partitions, null);
    }
}
