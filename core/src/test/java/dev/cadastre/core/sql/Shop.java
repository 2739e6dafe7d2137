package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A few tables, and lineage in a short notation. */
final class Shop {
    private static final DataType TEXT = new DataType.Primitive("string");
    private static final Map<String, Schema> SCHEMAS = Map.of(
            "u", new Schema(texts("id", "name", "email")),
            "o", new Schema(texts("id", "uid", "total")),
            "dst", new Schema(texts("a", "b", "c")),
            "copy", new Schema(texts("email", "id")),
            "mixed", new Schema(texts("OrderId", "key", "KEY")),
            "packed", new Schema(List.of(field("s", struct("x", "y")))),
            "n",
                    new Schema(List.of(
                            field("addr", struct("city", "zip")),
                            field("items", new DataType.ListOf(struct("sku", "qty"))),
                            field("tags", new DataType.ListOf(TEXT)),
                            field("m", new DataType.MapOf(TEXT, struct("x", "y"))))));

    static final Tables TABLES = name -> {
        String table = name.get(name.size() - 1);
        return new Tables.Table(DatasetName.of("shop", table), SCHEMAS.get(table));
    };

    private Shop() {}

    static StatementLineage lineage(Dialect dialect, String sql) {
        return SqlStatement.parse(sql, dialect).lineage(TABLES);
    }

    /**
     * Each column as {@code name=inputs}, with {@code !} after the name of an estimate. An input is marked {@code ~}
     * when transformed, {@code #} when counted and {@code ?} when indirect.
     */
    static String columns(StatementLineage lineage) {
        return lineage.columns().columns().stream().map(Shop::column).collect(Collectors.joining(" "));
    }

    private static String column(OutputColumn column) {
        return (column.name() == null ? "*" : column.name())
                + (column.estimated() ? "!=" : "=")
                + inputs(column.inputs());
    }

    static String inputs(List<ColumnInput> inputs) {
        return inputs.stream()
                .map(input -> input.dataset().table() + "." + (input.column() == null ? "*" : input.column())
                        + switch (input.flow()) {
                            case COPY -> "";
                            case TRANSFORM -> "~";
                            case COUNT -> "#";
                            case INDIRECT -> "?";
                        })
                .sorted()
                .collect(Collectors.joining(","));
    }

    private static DataType struct(String... names) {
        return new DataType.Struct(texts(names));
    }

    private static List<Field> texts(String... names) {
        return Stream.of(names).map(name -> field(name, TEXT)).toList();
    }

    private static Field field(String name, DataType type) {
        return new Field(null, name, type, false, null);
    }
}
