package dev.cadastre.engines.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.engines.duckdb.DuckDb;
import dev.cadastre.engines.duckdb.DuckSql;
import dev.cadastre.engines.duckdb.Scratch;
import dev.cadastre.engines.parquet.ParquetRows;
import dev.cadastre.sources.iceberg.catalog.OpenTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.DeleteGranularity;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DeleteWriteResult;
import org.apache.iceberg.io.FanoutPositionOnlyDeleteWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.io.PartitioningDVWriter;
import org.apache.iceberg.io.PartitioningWriter;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelationTest extends LakeTestBase {
    @Test
    void aFileThatIsAsTheSchemaSaysIsReadWhereItLies() throws IOException {
        Table table = catalog.createTable(PEOPLE, new Schema(required(1, "id", INT), optional(2, "name", STRING)));
        assertRows("SELECT 1, 'a' WHERE false");
        append(table, 1, "a");
        table.updateSchema()
                .makeColumnOptional("id")
                .renameColumn("name", "full_name")
                .commit();

        try (Scratch scratch = new Scratch();
                OpenTable open = tables.open(NAME).orElseThrow()) {
            assertThat(Relation.of(NAME, open, scratch).files())
                    .containsExactly(Path.of(onlyFile(table).location()).toRealPath());
        }
        assertRows("SELECT 1, 'a'");
    }

    @Test
    void columnsAreFoundByIdThroughSwapsPromotionsAndReturns() throws IOException {
        Table table = catalog.createTable(
                PEOPLE,
                new Schema(
                        optional(1, "id", INT),
                        optional(2, "a", STRING),
                        optional(3, "b", STRING),
                        optional(4, "back", STRING)));
        append(table, 1, "first", "second", "dropped");
        table.updateSchema()
                .renameColumn("a", "c")
                .deleteColumn("back")
                .updateColumn("id", Types.LongType.get())
                .commit();
        table.updateSchema().renameColumn("b", "a").addColumn("back", STRING).commit();
        table.updateSchema().renameColumn("c", "b").moveFirst("a").commit();
        append(table, "x", 1L << 40, "y", "z");

        assertRows("VALUES ('second', 1, 'first', NULL), ('x', 1099511627776, 'y', 'z')");
    }

    @Test
    void nestedFieldsAreFoundByIdWhateverTheirNames() throws IOException {
        Types.StructType item = Types.StructType.of(optional(4, "sku", STRING), optional(5, "gone", INT));
        Table table =
                catalog.createTable(PEOPLE, new Schema(optional(1, "the items", Types.ListType.ofOptional(2, item))));
        append(table, List.of(row(item, "x", 1)));
        table.updateSchema()
                .renameColumn("the items.sku", "stock \"unit\"")
                .deleteColumn("the items.gone")
                .commit();
        table.updateSchema().addColumn("the items", "gone", INT).commit();
        append(table, List.of(row(item, "y", 2)));

        assertRows("SELECT [{'stock \"unit\"': s, 'gone': g}] FROM (VALUES ('x', NULL), ('y', 2)) t(s, g)");
    }

    @Test
    void anOldRowHasANewColumnsDefault() throws IOException {
        Table table = catalog.buildTable(PEOPLE, ID_AND_NAME)
                .withProperty("format-version", "3")
                .create();
        append(table, 1, "a");
        table.updateSchema().addColumn("tier", STRING, Literal.of("free")).commit();
        append(table, 2, "b", null);

        assertRows("VALUES (1, 'a', 'free'), (2, 'b', NULL)");
    }

    @Test
    void aFileWithoutIdsFollowsTheNameMappingAndItsPartition() throws IOException {
        Schema schema = new Schema(
                optional(1, "id", INT), optional(2, "name", STRING), optional(3, "day", Types.DateType.get()));
        Table table = catalog.createTable(
                PEOPLE,
                schema,
                PartitionSpec.builderFor(schema).identity("day").build(),
                Map.of(TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(MappingUtil.create(schema))));
        Path file = folder.toRealPath().resolve("imported.parquet");
        try (Scratch scratch = new Scratch();
                DuckDb database = new DuckDb(scratch, List.of(), "256MB")) {
            Path made = scratch.newParquetFile();
            database.execute("COPY (SELECT 'a' AS name, 7 AS id) TO " + DuckSql.text(made));
            Files.move(made, file);
        }
        table.newAppend()
                .appendFile(DataFiles.builder(table.spec())
                        .withPath(file.toString())
                        .withFileSizeInBytes(Files.size(file))
                        .withRecordCount(1)
                        .withPartitionPath("day=2026-01-02")
                        .build())
                .commit();
        table.updateSchema().renameColumn("name", "full_name").commit();

        assertRows("SELECT 7, 'a', DATE '2026-01-02'");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void deletedRowsAreGoneAndOneAddedAfterItsDeleteIsNot(int format) throws IOException {
        Table table = catalog.buildTable(PEOPLE, ID_AND_NAME)
                .withProperty("format-version", "" + format)
                .create();
        ParquetRows.append(
                table,
                IntStream.range(0, 4)
                        .mapToObj(id -> row(ID_AND_NAME.asStruct(), id, "n" + id))
                        .toList());
        Schema key = ID_AND_NAME.select("name");
        GenericFileWriterFactory writers = new GenericFileWriterFactory.Builder(table)
                .equalityFieldIds(new int[] {2})
                .equalityDeleteRowSchema(key)
                .build();
        OutputFileFactory files = OutputFileFactory.builderFor(table, 1, 1).build();
        EqualityDeleteWriter<Record> byValue =
                writers.newEqualityDeleteWriter(files.newOutputFile(), table.spec(), null);
        try (byValue) {
            byValue.write(row(key.asStruct(), "n2"));
        }
        PartitioningWriter<PositionDelete<Record>, DeleteWriteResult> byPosition = format == 2
                ? new FanoutPositionOnlyDeleteWriter<>(
                        writers, files, table.io(), Long.MAX_VALUE, DeleteGranularity.FILE)
                : new PartitioningDVWriter<>(
                        OutputFileFactory.builderFor(table, 2, 2)
                                .format(FileFormat.PUFFIN)
                                .build(),
                        path -> null);
        try (byPosition) {
            byPosition.write(PositionDelete.<Record>create().set(onlyFile(table).location(), 1), table.spec(), null);
        }
        table.newRowDelta()
                .addDeletes(byValue.toDeleteFile())
                .addDeletes(byPosition.result().deleteFiles().get(0))
                .commit();
        append(table, 9, "n2");

        assertRows("VALUES (0, 'n0'), (3, 'n3'), (9, 'n2')");
    }

    @Test
    void aMissingFileIsReportedWithoutThePartitionValueInItsPath() throws IOException {
        Table table = catalog.createTable(
                PEOPLE,
                ID_AND_NAME,
                PartitionSpec.builderFor(ID_AND_NAME).identity("name").build());
        append(table, 1, "marker");
        Files.delete(Path.of(onlyFile(table).location()));

        assertThatThrownBy(() -> assertRows("SELECT 1, 'a'"))
                .hasMessageStartingWith("Cannot read the rows of lake:crm.people: one of its files does not exist.")
                .hasNoCause();
    }

    private static DataFile onlyFile(Table table) throws IOException {
        try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
            return tasks.iterator().next().file();
        }
    }
}
