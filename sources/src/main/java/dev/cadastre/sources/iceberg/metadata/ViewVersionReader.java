package dev.cadastre.sources.iceberg.metadata;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.cadastre.core.source.ViewText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one of a view's versions. */
final class ViewVersionReader {
    /** The dialects that lineage can be read from. */
    private static final List<String> PREFERRED = List.of("spark", "trino", "duckdb", "postgresql");

    /** The text is null for a version with no representation in SQL. */
    record Version(int id, int schemaId, @Nullable ViewText text) {}

    private ViewVersionReader() {}

    static Version read(JsonParser parser) throws IOException {
        Json.object(parser);
        Integer id = null;
        Integer schemaId = null;
        List<String> namespace = new ArrayList<>();
        Map<String, String> sqlByDialect = new LinkedHashMap<>();
        for (String key = Json.nextKey(parser); key != null; key = Json.nextKey(parser)) {
            switch (key) {
                case "version-id" -> id = Json.integer(parser);
                case "schema-id" -> schemaId = Json.integer(parser);
                case "default-namespace" -> {
                    Json.array(parser);
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        namespace.add(Json.text(parser));
                    }
                }
                case "representations" -> {
                    Json.array(parser);
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        readRepresentation(parser, sqlByDialect);
                    }
                }
                default -> parser.skipChildren();
            }
        }
        ViewText text = Stream.concat(PREFERRED.stream(), sqlByDialect.keySet().stream())
                .filter(sqlByDialect::containsKey)
                .findFirst()
                .map(dialect ->
                        new ViewText(requireNonNull(sqlByDialect.get(dialect)), dialect, List.copyOf(namespace)))
                .orElse(null);
        return new Version(
                Json.required(id, "a version", "version-id"), Json.required(schemaId, "a version", "schema-id"), text);
    }

    private static void readRepresentation(JsonParser parser, Map<String, String> sqlByDialect) throws IOException {
        Json.object(parser);
        String sql = null;
        String dialect = null;
        for (String key = Json.nextKey(parser); key != null; key = Json.nextKey(parser)) {
            switch (key) {
                case "sql" -> sql = Json.text(parser);
                case "dialect" -> dialect = Json.text(parser);
                default -> parser.skipChildren();
            }
        }
        if (sql != null && dialect != null) {
            sqlByDialect.putIfAbsent(dialect.toLowerCase(Locale.ROOT), sql);
        }
    }
}
