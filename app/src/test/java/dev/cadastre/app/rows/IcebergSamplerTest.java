package dev.cadastre.app.rows;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.sample.Sample;
import dev.cadastre.engines.parquet.ParquetRows;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.variants.ShreddedObject;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.VariantMetadata;
import org.apache.iceberg.variants.Variants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergSamplerTest extends IcebergSamplerContract {
    private static final Types.StringType STRING = Types.StringType.get();

    @Override
    Map<String, String> storage() {
        return Map.of("warehouse", folder.resolve("warehouse").toString());
    }

    private Table create(Schema schema, Map<String, String> properties) {
        return catalog.createTable(TableIdentifier.of("crm", "t"), schema, PartitionSpec.unpartitioned(), properties);
    }

    @Test
    void followsRenamesDefaultsAndNestedFields() throws IOException {
        Types.StructType item = Types.StructType.of(optional(10, "sku", STRING));
        Table table = create(
                new Schema(
                        optional(1, "old", STRING),
                        optional(2, "items", Types.ListType.ofOptional(11, item)),
                        optional(3, "tags", Types.MapType.ofOptional(12, 13, STRING, Types.DateType.get())),
                        optional(4, "data", Types.VariantType.get())),
                Map.of("format-version", "3"));
        VariantMetadata names = Variants.metadata("mail");
        ShreddedObject data = Variants.object(names);
        data.put("mail", Variants.of("a@example.com"));
        ParquetRows.append(
                table,
                List.of(row(
                        table.schema().asStruct(),
                        "kept",
                        List.of(row(item, "x"), row(item, "y")),
                        Map.of("born", LocalDate.of(1990, 1, 2)),
                        Variant.of(names, data))));
        table.updateSchema()
                .renameColumn("old", "renamed")
                .renameColumn("items.sku", "code")
                .commit();
        table.updateSchema().addColumn("old", STRING, Literal.of("default")).commit();

        Sample sample = sample("t", 10, 1);

        assertThat(texts(sample, "renamed")).containsExactly("kept");
        assertThat(texts(sample, "old")).containsExactly("default");
        assertThat(texts(sample, "items.code")).containsExactly("x", "y");
        assertThat(texts(sample, "tags")).containsExactly("{\"born\":\"1990-01-02\"}");
        assertThat(texts(sample, "data")).containsExactly("{\"mail\":\"a@example.com\"}");
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "AVRO"})
    void givesNoDeletedRow(FileFormat format) throws IOException {
        Table table = create(LINES, Map.of());
        OutputFileFactory files =
                OutputFileFactory.builderFor(table, 0, 0).format(format).build();
        Schema ids = LINES.select("id");
        GenericFileWriterFactory writers = new GenericFileWriterFactory.Builder(table)
                .dataFileFormat(format)
                .deleteFileFormat(format)
                .equalityFieldIds(new int[] {1})
                .equalityDeleteRowSchema(ids)
                .build();
        DataWriter<Record> data = writers.newDataWriter(files.newOutputFile(), table.spec(), null);
        try (data) {
            lines(0, 2_000, "a")
                    .forEach(line -> data.write(row(LINES.asStruct(), line.id(), line.part(), line.note())));
        }
        table.newAppend().appendFile(data.toDataFile()).commit();
        PositionDeleteWriter<Record> byPosition =
                writers.newPositionDeleteWriter(files.newOutputFile(), table.spec(), null);
        EqualityDeleteWriter<Record> byValue =
                writers.newEqualityDeleteWriter(files.newOutputFile(), table.spec(), null);
        try (byPosition;
                byValue) {
            for (long id = 0; id < 2_000; id++) {
                if (id % 10 > 1) {
                    byPosition.write(PositionDelete.<Record>create()
                            .set(data.toDataFile().location(), id));
                } else if (id % 10 == 1) {
                    byValue.write(row(ids.asStruct(), id));
                }
            }
        }
        table.newRowDelta()
                .addDeletes(byPosition.toDeleteFile())
                .addDeletes(byValue.toDeleteFile())
                .commit();

        Sample sample = sample("t", 50, 1);

        assertThat(texts(sample, "id")).hasSize(50).allMatch(id -> id.endsWith("0"));
        assertThat(sample.ofRows()).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "2"})
    void findsWhatTheNewestOfManyFilesBrings(String version) throws IOException {
        formatVersion = version;
        List<Line> lines = new ArrayList<>();
        IntStream.range(0, 100).forEach(part -> lines.addAll(lines(part * 20, part * 20 + 20, "p" + part)));
        write("t", lines);
        ParquetRows.append(
                catalog.loadTable(TableIdentifier.of("crm", "t")),
                LongStream.range(0, 20)
                        .mapToObj(id -> row(LINES.asStruct(), id, "p50", "new"))
                        .toList());

        Sample sample = sample("t", 200, 1);

        assertThat(texts(sample, "note")).hasSize(200).contains("new");
        assertThat(sample.extent()).matches("\\d\\d of 101 files in \\d\\d of 100 partitions");
    }

    @Test
    void takesNothingFromAViewOrAnEmptyTable() {
        create(LINES, Map.of());
        catalog.buildView(TableIdentifier.of("crm", "v"))
                .withSchema(LINES)
                .withDefaultNamespace(Namespace.of("crm"))
                .withQuery("spark", "SELECT * FROM t")
                .create();

        assertThat(sample("v", 10, 1)).isEqualTo(Sample.NONE);
        assertThat(sample("t", 10, 1).ofRows()).isZero();
    }
}
