package dev.cadastre.engines.files.stage;

import dev.cadastre.core.quality.ValueType;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.engines.duckdb.DuckSql;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Types;

/** DuckDB's names for the types that files are given. */
final class DuckTypes {
    static final String TEXT = "VARCHAR";

    private DuckTypes() {}

    /** What it has no type for is text. */
    static String of(DataType type) {
        if (type instanceof DataType.ListOf list) {
            return of(list.element()) + "[]";
        } else if (type instanceof DataType.MapOf map) {
            return "MAP(" + of(map.key()) + ", " + of(map.value()) + ")";
        } else if (type instanceof DataType.Struct struct && !struct.fields().isEmpty()) {
            return struct.fields().stream()
                    .map(field -> DuckSql.name(field.name()) + " " + of(field.type()))
                    .collect(Collectors.joining(", ", "STRUCT(", ")"));
        }
        return ValueType.of(type.spelling()) == ValueType.OTHER
                        || type.spelling().equals(DataType.UNKNOWN)
                ? TEXT
                : DuckSql.type(Types.fromPrimitiveString(type.spelling()));
    }

    /** The list after SELECT. The functions are given each field's position. */
    static String selectList(List<Field> fields, IntFunction<String> value, IntFunction<String> type) {
        return fields.isEmpty()
                ? "NULL"
                : IntStream.range(0, fields.size())
                        .mapToObj(index -> "CAST(" + value.apply(index) + " AS " + type.apply(index) + ") AS "
                                + DuckSql.name(fields.get(index).name()))
                        .collect(Collectors.joining(", "));
    }
}
