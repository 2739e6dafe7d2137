package dev.cadastre.core.source;

import dev.cadastre.core.schema.Column;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The states of a table that can still be read. Those without rows are left out.
 *
 * @param oldest null when none is left
 * @param unchangedSince the rows last changed at this time or earlier; null before the first write
 * @param firstWrite null once the first snapshot has expired
 * @param refs the tags, and the branches besides main
 */
public record Snapshots(
        @Nullable Instant oldest,
        @Nullable Instant unchangedSince,
        @Nullable Instant firstWrite,
        List<Ref> refs,
        List<Dropped> dropped) {
    public static final Snapshots NONE = new Snapshots(null, null, null, List.of(), List.of());

    /** A name that keeps a snapshot from expiring. The kind is {@code tag} or {@code branch}. */
    public record Ref(String kind, String name, Instant takenAt) {}

    /** A column that the table has lost, and the snapshots that still have it. */
    public record Dropped(Column column, int snapshots, Instant oldest, List<Ref> refs) {}
}
