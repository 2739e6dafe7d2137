package dev.cadastre.engines.iceberg;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.Field;
import dev.cadastre.engines.duckdb.DuckDb;
import dev.cadastre.engines.duckdb.DuckSql;
import dev.cadastre.engines.duckdb.Scratch;
import dev.cadastre.engines.parquet.ParquetRows;
import dev.cadastre.sources.iceberg.LocalFileIO;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.formats.ReadBuilder;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * Rows in DuckDB that are to go into a table.
 *
 * @param relation what may follow FROM
 */
public record Result(DuckDb database, String relation, Scratch scratch) {
    List<Field> columns() {
        return database.describe("SELECT * FROM " + relation);
    }

    /** Unless the table is a plain one, Iceberg's writer makes the files, by its partitioning and properties. */
    List<DataFile> writeTo(DatasetName name, Table table) throws IOException {
        Schema schema = table.schema();
        String columns = schema.columns().stream()
                .map(field ->
                        DuckSql.cast(DuckSql.name(field.name()), field.type()) + " AS " + DuckSql.name(field.name()))
                .collect(Collectors.joining(", "));
        Path file = scratch.newParquetFile();
        String query = "SELECT " + columns + " FROM " + relation;
        String copy = "COPY (" + query + byPartition(table) + ") TO " + DuckSql.text(file)
                + " (FORMAT parquet, FIELD_IDS {" + fieldIds(schema.columns()) + "}";
        DirectFiles direct = new DirectFiles(table);
        if (direct.canHold(database, query)) {
            database.execute(copy + ", " + direct.options() + ")");
            return direct.adopt(file);
        }
        database.execute(copy + ")");
        ReadBuilder<Record, ?> reader = FormatModelRegistry.readBuilder(
                FileFormat.PARQUET, Record.class, new LocalFileIO().newInputFile(file.toString()));
        RowFit fit = new RowFit(name, schema);
        try (CloseableIterable<Record> rows =
                CloseableIterable.transform(reader.project(schema).build(), fit::fit)) {
            return ParquetRows.write(table, rows);
        }
    }

    /** Keeps a partition's rows together, so that few files are open at once. */
    private static String byPartition(Table table) {
        StringJoiner order = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
        table.spec().fields().stream()
                .filter(field -> field.transform().preservesOrder())
                .sorted(Comparator.comparing(
                        (PartitionField field) -> !field.transform().isIdentity()))
                .forEach(field -> order.add(DuckSql.name(pathOf(table.schema(), field.sourceId()))));
        return order.toString();
    }

    private static List<String> pathOf(Schema schema, int id) {
        Map<Integer, Integer> parents = TypeUtil.indexParents(schema.asStruct());
        List<String> path = new ArrayList<>();
        for (Integer step = id; step != null; step = parents.get(step)) {
            path.add(0, schema.findField(step).name());
        }
        return path;
    }

    private static String fieldIds(List<Types.NestedField> fields) {
        return fields.stream()
                .map(field -> DuckSql.name(field.name()) + ": "
                        + (field.type().isNestedType()
                                ? "{__duckdb_field_id: " + field.fieldId() + ", "
                                        + fieldIds(field.type().asNestedType().fields()) + "}"
                                : field.fieldId()))
                .collect(Collectors.joining(", "));
    }
}
