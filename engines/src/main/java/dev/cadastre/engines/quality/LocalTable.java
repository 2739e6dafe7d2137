package dev.cadastre.engines.quality;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.quality.FileFacts;
import dev.cadastre.engines.duckdb.Scratch;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A dataset whose rows can be put before DuckDB. */
public interface LocalTable extends AutoCloseable {
    /**
     * A query for the rows, the same with no row, and the files that the first one reads.
     *
     * @param untyped the columns that are given as text since some values are not of their type, each with the reason
     */
    record Staged(String query, String withoutRows, List<Path> files, Map<String, String> untyped) {}

    /** Opens the datasets of one source. */
    interface Catalog extends AutoCloseable {
        Optional<LocalTable> open(DatasetName name);

        @Override
        void close();
    }

    /** The top-level columns that DuckDB can hold. */
    List<String> columns();

    /** With these of them. */
    Staged stage(Set<String> wanted, Scratch scratch);

    /** As {@link Rows#facts}. */
    default @Nullable List<FileFacts> facts(Set<String> columns) {
        return null;
    }

    /** As {@link Rows#earlier}. */
    default List<LocalTable> earlier(Instant since) {
        return List.of();
    }

    @Override
    void close();
}
