package dev.cadastre.core.events;

import dev.cadastre.core.sql.Dialect;
import dev.cadastre.core.text.Tree;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job's SQL, with its literals blanked.
 *
 * @param sql empty when the facet was deleted
 * @param dialect null when the event does not show it
 */
public record Query(String sql, @Nullable Dialect dialect) {
    public static Query decode(String json) {
        return decode(Tree.parse(json));
    }

    static Query decode(Tree pair) {
        String dialect = pair.at(1).string();
        return new Query(pair.at(0).string(), dialect.isEmpty() ? null : Dialect.valueOf(dialect));
    }

    List<String> encode() {
        return List.of(sql, dialect == null ? "" : dialect.name());
    }

    /** Null when the facet was deleted. */
    @Nullable
    HashedText text() {
        return sql.isEmpty() ? null : HashedText.of(encode());
    }

    String hash() {
        HashedText text = text();
        return text == null ? "" : text.hash();
    }

    /** The dialect that the first telling hint points to. */
    static @Nullable Dialect dialectOf(List<String> hints) {
        for (String hint : hints) {
            String name = hint.toLowerCase(Locale.ROOT);
            if (Stream.of("spark", "hive", "databricks", "bigquery", "mysql").anyMatch(name::startsWith)) {
                return Dialect.SPARK;
            } else if (Stream.of("trino", "presto", "athena", "awsathena").anyMatch(name::startsWith)) {
                return Dialect.TRINO;
            } else if (Stream.of("postgres", "redshift").anyMatch(name::startsWith)) {
                return Dialect.POSTGRESQL;
            } else if (name.startsWith("duckdb")) {
                return Dialect.DUCKDB;
            }
        }
        return null;
    }
}
