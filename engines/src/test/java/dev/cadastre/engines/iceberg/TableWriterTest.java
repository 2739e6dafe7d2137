package dev.cadastre.engines.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.engines.duckdb.DuckDb;
import dev.cadastre.engines.duckdb.Scratch;
import dev.cadastre.sources.iceberg.catalog.OpenTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableWriterTest extends LakeTestBase {
    @Test
    void namesThatNoFolderCanSpellStillGetFoldersOfTheirOwn() {
        assertThat(Stream.of("订单", "客户", "__", "a b", "a.b", "a_b").map(table -> {
                    try (OpenTable made = tables.create(DatasetName.of("lake", "crm", table), ID_AND_NAME)) {
                        return made.metadata().location();
                    }
                }))
                .doesNotHaveDuplicates()
                .contains(folder.resolve("warehouse/crm/a_b").toString());
    }

    @Test
    void everyValueComesBackAsItWasWritten() throws IOException {
        String query = """
                SELECT true a, 1::TINYINT b, 4294967295::UINTEGER c, 18446744073709551615::UBIGINT d, sum(2) e, 1.5::FLOAT f,
                  'nan'::DOUBLE g, -1.25::DECIMAL(4,2) h, -123456789012345678901.5 i, DATE '0008-01-02' j, TIME '01:02:03.456789' k,
                  TIMESTAMP '1969-12-31 23:59:59.999999' l, TIMESTAMPTZ '2026-01-01 00:00:00+02' m, 'é' || chr(0) n, '\\xFF'::BLOB o,
                  'f0e1d2c3-0000-4000-8000-0123456789ab'::UUID p, 'x'::ENUM('x', 'it''s, (y') q, [[1, NULL], NULL, []] r,
                  {'a b': {'c.d': 1}, 'e': NULL::INT} "s t", MAP {'k': {'v': [1.5]}} u, [1, 2]::INT[2] v, '2026-01-01'::TIMESTAMP_S w""";

        write(query);

        assertThat(people().schema().columns().stream()
                        .map(field -> field.type().isNestedType() ? field.type().typeId() : field.type())
                        .map(Object::toString)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(
                        "boolean int long decimal(20, 0) decimal(38, 0) float double decimal(4, 2) decimal(22, 1) date time timestamp timestamptz string binary uuid string LIST STRUCT MAP LIST timestamp");
        Record row = rows().get(0);
        assertThat(Stream.of("d", "i", "j", "k", "l", "m", "p")
                        .map(name -> row.getField(name).toString()))
                .containsExactly(
                        "18446744073709551615",
                        "-123456789012345678901.5",
                        "0008-01-02",
                        "01:02:03.456789",
                        "1969-12-31T23:59:59.999999",
                        "2025-12-31T22:00Z",
                        "f0e1d2c3-0000-4000-8000-0123456789ab");
        assertRows(query);
    }

    @Test
    void aPlainTableTakesDuckDbsFilesWithBoundsThatHideNoRow() throws IOException {
        String query = """
                SELECT i::INT id, repeat('é', 300) || i "a text", if(i = 1, 'nan'::DOUBLE, i) d, (i - 1.5)::DECIMAL(20,1) m,
                  TIMESTAMPTZ '2026-01-01' + to_days(i::INT) t FROM range(3) r(i)""";

        write(query);

        assertRows(query);
        for (Expression filter : List.of(
                Expressions.equal("id", 2),
                Expressions.equal("a text", "é".repeat(300) + 2),
                Expressions.isNaN("d"),
                Expressions.equal("d", 2.0),
                Expressions.equal("m", new BigDecimal("-1.5")),
                Expressions.equal("t", "2026-01-03T00:00:00+00:00"))) {
            assertThat(IcebergGenerics.read(people()).where(filter).build())
                    .as("%s", filter)
                    .hasSize(1);
        }
        assertThat(people().newScan().filter(Expressions.equal("id", 3)).planFiles())
                .isEmpty();
        try (Scratch scratch = new Scratch();
                OpenTable open = tables.open(NAME).orElseThrow()) {
            assertThat(Relation.of(NAME, open, scratch).files())
                    .singleElement()
                    .matches(file -> !file.startsWith(scratch.folder()));
        }
    }

    @Test
    void nanosecondsAndFixedLengthsSurviveInATableThatHasThem() throws IOException {
        catalog.buildTable(PEOPLE, new Schema(optional(1, "f", Types.FixedType.ofLength(2))))
                .withProperty("format-version", "3")
                .create();
        String query =
                "SELECT 'ab'::BLOB f, '2026-01-01 00:00:00.123456789'::TIMESTAMP_NS t, '2026-01-01 00:00:00.123456789+00'::TIMESTAMPTZ_NS z";

        write(query);

        assertThat(people().schema().findType("f")).isEqualTo(Types.FixedType.ofLength(2));
        assertThat(rows().get(0).getField("z")).hasToString("2026-01-01T00:00:00.123456789Z");
        assertRows(query);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "INTERVAL 1 DAY | AS VARCHAR",
                "now()::TIMESTAMP_NS | AS TIMESTAMP",
                "[(1, 2)] | x.element has the type TUPLE",
                "NULL | has the type NULL",
                "['infinity'::DATE] | cannot hold infinity",
                "'-infinity'::TIMESTAMPTZ | cannot hold infinity"
            })
    void whatIcebergCannotHoldIsRefused(String value, String message) {
        assertThatThrownBy(() -> write("SELECT " + value + " AS x"))
                .isInstanceOf(CadastreException.class)
                .hasMessageContaining(message);
        assertThat(catalog.tableExists(PEOPLE)).isFalse();
    }

    @Test
    void aRerunKeepsIdsDocsPropertiesAndPartitioning() throws IOException {
        write("SELECT 1::BIGINT id, 'x' gone, [{'sku': 'a', 'old': 1}] items, 'FR' country");
        people().updateSchema().updateColumnDoc("items.element.sku", "Told.").commit();
        people().updateSpec().addField("country").commit();
        people().updateProperties().set("owner", "crm").commit();
        people().replaceSortOrder().asc("gone").commit();
        Table before = people();

        String query =
                "SELECT c country, [{'added': true, 'sku': 'b'}] items, sum(1) AS id, 2 fresh FROM (VALUES ('FR'), ('DE')) t(c) GROUP BY c";
        write(query);

        Table after = people();
        for (String name : List.of("id", "country", "items.element.sku")) {
            assertThat(after.schema().findField(name)).isEqualTo(before.schema().findField(name));
        }
        assertThat(Stream.of("fresh", "items.element.added")
                        .map(name -> after.schema().findField(name).fieldId()))
                .allMatch(id -> id > before.schema().highestFieldId());
        assertThat(List.of(after.uuid(), after.spec(), after.properties()))
                .containsExactly(before.uuid(), before.spec(), before.properties());
        assertThat(after.currentSnapshot().parentId())
                .isEqualTo(before.currentSnapshot().snapshotId());
        assertThat(after.currentSnapshot().summary()).containsEntry("total-data-files", "2");
        assertRows(query);
        assertThatThrownBy(() -> write("SELECT 1 id")).hasMessageContaining("is partitioned by country");
    }

    @Test
    void aColumnMayTakeAnyOtherTypeAndATableMayBecomeEmpty() throws IOException {
        write("SELECT 'text' id");
        write("SELECT 5 id");

        assertThat(people().schema().columns()).containsExactly(optional(1, "id", INT));
        assertRows("SELECT 5");
        write("SELECT 5 id WHERE false");
        assertThat(rows()).isEmpty();
    }

    @Test
    void eachOfManyPartitionsGetsOneFile() throws IOException {
        catalog.createTable(
                PEOPLE,
                ID_AND_NAME,
                PartitionSpec.builderFor(ID_AND_NAME).identity("id").build());

        write("SELECT (i % 70)::INT id, 'n' AS name FROM range(700) t(i)");

        assertThat(people().currentSnapshot().summary())
                .containsEntry("total-data-files", "70")
                .containsEntry("total-records", "700");
    }

    @Test
    void aFailureAmongTheRowsLeavesNoFile() throws IOException {
        append(catalog.createTable(PEOPLE, new Schema(required(1, "id", INT))), 1);
        List<Path> before = files();

        assertThatThrownBy(() -> write("SELECT nullif(i, 9000)::INT id FROM range(9001) t(i)"))
                .hasMessageStartingWith("The column id of lake:crm.people is required, and a row has NULL there.");

        assertThat(files()).isEqualTo(before);
    }

    @Test
    void anotherWritersRowsAreKeptOrTheCommitIsRefused() throws IOException {
        Table table = catalog.createTable(PEOPLE, ID_AND_NAME);
        TableWriter writer = new TableWriter(tables, NAME);
        try (Scratch scratch = new Scratch();
                DuckDb database = new DuckDb(scratch, List.of(), "256MB");
                OpenTable stale = tables.open(NAME).orElseThrow()) {
            Result result = new Result(database, "(SELECT 2 id, 'ours' AS name)", scratch);
            append(table, 1, "theirs");
            List<Path> before = files();

            assertThatThrownBy(() -> writer.replace(stale, result, true))
                    .hasMessageStartingWith("Another writer changed");
            assertThat(files()).isEqualTo(before);
            writer.append(stale, result, false);
        }
        assertRows("VALUES (1, 'theirs'), (2, 'ours')");
    }

    private void write(String query) throws IOException {
        try (Scratch scratch = new Scratch();
                DuckDb database = new DuckDb(scratch, List.of(), "256MB")) {
            Result result = new Result(database, "(" + query + ")", scratch);
            TableWriter writer = new TableWriter(tables, NAME);
            tables.open(NAME)
                    .ifPresentOrElse(table -> writer.replace(table, result, false), () -> writer.create(result));
        }
    }

    private Table people() {
        return catalog.loadTable(PEOPLE);
    }

    private List<Record> rows() throws IOException {
        List<Record> rows = new ArrayList<>();
        try (CloseableIterable<Record> read = IcebergGenerics.read(people()).build()) {
            read.forEach(rows::add);
        }
        return rows;
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> paths = Files.walk(folder.resolve("warehouse"))) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
