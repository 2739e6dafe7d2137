package dev.cadastre.engines.iceberg;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.engines.duckdb.DuckSql;
import dev.cadastre.engines.duckdb.Scratch;
import dev.cadastre.sources.iceberg.catalog.OpenTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.avro.AvroSchemaUtil;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * A table's rows as Iceberg defines them, in a form that DuckDB can query.
 *
 * @param files local Parquet files, each with these fields in this order and no deleted row
 */
public record Relation(Schema schema, List<Path> files) {
    /** A table's columns without its rows. It refuses those that DuckDB cannot hold. */
    public static Relation empty(DatasetName name, Schema schema) {
        try {
            DuckSql.type(schema.asStruct());
        } catch (IllegalArgumentException unsupported) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "Cadastre cannot handle the rows of " + name + ": " + unsupported.getMessage() + ".",
                    "Use another engine for this table.");
        }
        return new Relation(schema, List.of());
    }

    /** The table's current snapshot. What DuckDB would read differently is first rewritten into the scratch folder. */
    public static Relation of(DatasetName name, OpenTable table, Scratch scratch) {
        Schema schema = empty(name, table.metadata().schema()).schema();
        try {
            return new Relation(
                    schema,
                    new TableFiles(name, new Workbench(table.metadata(), table.io()).table(), scratch).gather());
        } catch (IOException | RuntimeException | LinkageError failure) {
            throw RowFailures.explain("read the rows of " + name, ErrorCode.SOURCE_UNREADABLE, failure);
        }
    }

    public String query() {
        StringJoiner columns = new StringJoiner(", ");
        StringJoiner positions = new StringJoiner(", ");
        for (Types.NestedField field : schema.columns()) {
            String stored = "c" + field.fieldId();
            positions.add(stored);
            String value = files.isEmpty() ? "NULL" : "stored." + stored;
            columns.add((hasEscapedNames(field.type())
                            ? DuckSql.castByPosition(value, field.type())
                            : DuckSql.cast(value, field.type()))
                    + " AS " + DuckSql.name(field.name()));
        }
        return "SELECT " + columns
                + (files.isEmpty()
                        ? " WHERE false"
                        : " FROM read_parquet(" + DuckSql.texts(files)
                                + ", hive_partitioning = false, can_have_nan = true) AS stored(" + positions + ")");
    }

    /** The columns as CREATE TABLE lists them, with the defaults for new rows. */
    public String columnDefinitions() {
        return schema.columns().stream()
                .map(field -> DuckSql.name(field.name()) + " " + DuckSql.type(field.type()) + defaultOf(field))
                .collect(Collectors.joining(", "));
    }

    private static String defaultOf(Types.NestedField field) {
        Object value = field.writeDefault();
        if (value == null) {
            return "";
        }
        String text = DuckSql.text(Transforms.identity().toHumanString(field.type(), value));
        return " DEFAULT "
                + (value instanceof ByteBuffer ? "from_base64(" + text + ")" : DuckSql.cast(text, field.type()));
    }

    /** In a Parquet file, Iceberg escapes the names that Avro would not take. */
    private static boolean hasEscapedNames(Type type) {
        return type.isNestedType()
                && type.asNestedType().fields().stream()
                        .anyMatch(field ->
                                !AvroSchemaUtil.makeCompatibleName(field.name()).equals(field.name())
                                        || hasEscapedNames(field.type()));
    }
}
