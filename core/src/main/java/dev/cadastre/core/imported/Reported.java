package dev.cadastre.core.imported;

import dev.cadastre.core.governance.Classification;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of an export.
 *
 * @param source null when the row does not say
 * @param catalog Databricks' outermost name, which a source's own names usually lack
 * @param tag null when the column was scanned and nothing was found
 */
public record Reported(
        int line,
        boolean databricks,
        @Nullable String source,
        @Nullable String catalog,
        List<String> path,
        String column,
        @Nullable String tag,
        @Nullable Classification level,
        double confidence,
        @Nullable Double share) {}
