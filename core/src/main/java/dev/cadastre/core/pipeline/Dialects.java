package dev.cadastre.core.pipeline;

import dev.cadastre.core.sql.Dialect;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Words;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The names that people and catalogs have for dialects. */
public final class Dialects {
    private Dialects() {}

    public static @Nullable Dialect named(String name) {
        return switch (name.strip().toLowerCase(Locale.ROOT)) {
            // MySQL and Hive quote names and strings as Spark does.
            case "spark", "sparksql", "databricks", "hive", "mysql", "clickhouse", "mariadb" -> Dialect.SPARK;
            case "trino", "presto", "athena" -> Dialect.TRINO;
            case "duckdb" -> Dialect.DUCKDB;
            case "postgresql", "postgres" -> Dialect.POSTGRESQL;
            default -> null;
        };
    }

    public static String suggest(String typed) {
        return Spelling.suggest(
                typed, Arrays.stream(Dialect.values()).map(Words::spelling).toList());
    }
}
