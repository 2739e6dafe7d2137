package dev.cadastre.engines.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.SourceSettings;
import dev.cadastre.engines.duckdb.DuckDb;
import dev.cadastre.engines.duckdb.Scratch;
import dev.cadastre.engines.parquet.ParquetRows;
import dev.cadastre.sources.IcebergTables;
import dev.cadastre.sources.Sources;
import dev.cadastre.sources.iceberg.LocalFileIO;
import dev.cadastre.sources.iceberg.catalog.OpenTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real catalog, which Iceberg's own client fills and reads beside the engine. */
abstract class LakeTestBase {
    static final DatasetName NAME = DatasetName.of("lake", "crm", "people");
    static final TableIdentifier PEOPLE = TableIdentifier.of("crm", "people");
    static final Type INT = Types.IntegerType.get();
    static final Type STRING = Types.StringType.get();
    static final Schema ID_AND_NAME = new Schema(optional(1, "id", INT), optional(2, "name", STRING));

    @TempDir
    Path folder;

    JdbcCatalog catalog;
    IcebergTables tables;

    @BeforeEach
    void open() {
        Map<String, String> properties = Map.of(
                "uri",
                "jdbc:sqlite:" + folder.resolve("catalog.db") + "?synchronous=OFF",
                "warehouse",
                folder.resolve("warehouse").toString());
        catalog = new JdbcCatalog(unused -> new LocalFileIO(), null, true);
        catalog.initialize("default", properties);
        tables = new Sources(Map.of(), false).openTables(SourceSettings.iceberg("lake", "default", properties), folder);
    }

    @AfterEach
    void close() {
        tables.close();
        catalog.close();
    }

    static Record row(Types.StructType type, Object... values) {
        Record row = GenericRecord.create(type);
        for (int position = 0; position < values.length; position++) {
            row.set(position, values[position]);
        }
        return row;
    }

    static void append(Table table, Object... values) throws IOException {
        ParquetRows.append(table, List.of(row(table.schema().asStruct(), values)));
    }

    /** Holds what DuckDB sees of the table to the rows of a query, in any order. */
    void assertRows(String expected) throws IOException {
        try (Scratch scratch = new Scratch();
                OpenTable table = tables.open(NAME).orElseThrow()) {
            Relation relation = Relation.of(NAME, table, scratch);
            try (DuckDb database = new DuckDb(scratch, relation.files(), "256MB")) {
                assertThat(database.count("((%s) EXCEPT ALL (%s))".formatted(relation.query(), expected)))
                        .as("rows too many")
                        .isZero();
                assertThat(database.count("((%s) EXCEPT ALL (%s))".formatted(expected, relation.query())))
                        .as("rows missing")
                        .isZero();
            }
        }
    }
}
