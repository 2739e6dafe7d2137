package dev.cadastre.engines.files.dataset;

import dev.cadastre.engines.files.format.RowFile;
import dev.cadastre.engines.files.storage.StoredFile;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One data file, and how to read all of its rows.
 *
 * @param partition the values that its rows have without holding them
 * @param plainParquet whether any reader of Parquet finds the dataset's rows in it, under their columns' names
 */
public record Part(
        StoredFile file,
        Map<String, @Nullable String> partition,
        boolean plainParquet,
        RowFile.Opener<StoredFile> opener) {}
