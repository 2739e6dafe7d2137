package dev.cadastre.engines.duckdb;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Writes names, text and Iceberg's types in DuckDB's SQL. */
public final class DuckSql {
    /** DuckDB takes some characters for wildcards, and a process without a locale garbles others. */
    private static final Pattern LITERAL_PATH = Pattern.compile("[ -~&&[^*?\\[\\\\]]+");

    private DuckSql() {}

    /** Whether DuckDB takes this path for the one file. */
    public static boolean isLiteral(Path path) {
        return LITERAL_PATH.matcher(path.toString()).matches();
    }

    public static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String name(List<String> parts) {
        return parts.stream().map(DuckSql::name).collect(Collectors.joining("."));
    }

    public static String text(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }

    public static String texts(Collection<?> texts) {
        return texts.stream().map(DuckSql::text).collect(Collectors.joining(", ", "[", "]"));
    }

    public static String cast(String value, Type type) {
        return "CAST(" + value + " AS " + type(type) + ")";
    }

    /** Like {@link #cast}, but a struct's fields pair up by position and not by name. */
    public static String castByPosition(String value, Type type) {
        return cast("CAST(" + value + " AS " + type(type, false) + ")", type);
    }

    /** Throws {@link IllegalArgumentException} with a clause for a type that DuckDB cannot hold. */
    public static String type(Type type) {
        return type(type, true);
    }

    private static String type(Type type, boolean named) {
        return switch (type.typeId()) {
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DATE, TIME, UUID ->
                type.typeId().name();
            case LONG -> "BIGINT";
            case STRING -> "VARCHAR";
            case BINARY, FIXED -> "BLOB";
            case DECIMAL -> type.toString();
            case TIMESTAMP -> ((Types.TimestampType) type).shouldAdjustToUTC() ? "TIMESTAMPTZ" : "TIMESTAMP";
            case TIMESTAMP_NANO ->
                ((Types.TimestampNanoType) type).shouldAdjustToUTC() ? "TIMESTAMPTZ_NS" : "TIMESTAMP_NS";
            case LIST -> type(type.asListType().elementType(), named) + "[]";
            case MAP ->
                "MAP(" + type(type.asMapType().keyType(), named) + ", "
                        + type(type.asMapType().valueType(), named) + ")";
            case STRUCT -> struct(type.asStructType().fields(), named);
            default -> throw new IllegalArgumentException("it has a column of the type " + type);
        };
    }

    private static String struct(List<Types.NestedField> fields, boolean named) {
        Set<String> names = new HashSet<>();
        StringJoiner struct = new StringJoiner(", ", named ? "STRUCT(" : "TUPLE(", ")");
        for (Types.NestedField field : fields) {
            if (!names.add(field.name().toLowerCase(Locale.ROOT))) {
                throw new IllegalArgumentException("it has two columns named " + field.name() + ", but for their case");
            }
            struct.add((named ? name(field.name()) + " " : "") + type(field.type(), named));
        }
        return struct.toString();
    }
}
