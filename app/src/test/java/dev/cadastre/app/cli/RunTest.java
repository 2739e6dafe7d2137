package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.ViewText;
import dev.cadastre.engines.parquet.ParquetRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunTest extends LakeTestBase {
    @BeforeEach
    void fill() throws IOException {
        project.edit("cadastre.yaml", "catalog.db\"}", "catalog.db\", warehouse: warehouse}");
        Record row = GenericRecord.create(learners().schema());
        ParquetRows.append(
                learners(),
                List.of(
                        row.copy("learner_id", 1, "email", "marker@example.com", "country", "FR"),
                        row.copy("learner_id", 2, "email", "b@example.com", "country", "DE")));
    }

    @Test
    void pipelinesRunInDependencyOrderAndAreRecorded() throws IOException {
        pipeline(
                "a_total",
                "CREATE OR REPLACE TABLE gold.total AS SELECT sum(ID) AS ids, count(email) AS n FROM Silver.Copy");
        pipeline(
                "b/copy",
                "\uFEFF-- a; comment\r\nCREATE OR REPLACE TABLE silver.copy AS\r\nSELECT learner_id AS id, email FROM lake.crm.learners;\r\n");

        assertThat(project.run("run", "--dry-run").expect(0).out())
                .containsSubsequence("b/copy -> lake:silver.copy", "a_total", "Would run 2");
        assertThat(catalog.listNamespaces()).hasSize(1);
        Result result = project.json("run").expect(0);

        assertThat(states(result)).containsExactly("b/copy committed 2", "a_total committed 1");
        assertThat(rows("gold.total")).containsExactly("Record(3, 2)");
        try (EventStore store = new Stores(Project.open(project.folder), Map.of()).events()) {
            assertThat(store.run(result.list("pipelines").get(0).get("run_id").asText())
                            .encode())
                    .contains("COMPLETE", "b/copy", "silver.copy", "crm.learners");
        }
        assertThat(project.run("runs", "silver.copy").expect(0).out())
                .containsPattern("COMPLETE +output +2 +cadastre/b/copy");
        assertThat(states(project.json("run", "pipelines/a_total.sql").expect(0)))
                .containsExactly("a_total committed 1");
    }

    @Test
    void eachKindOfStatementChangesItsTable() throws IOException {
        pipeline("5_make", "CREATE TABLE IF NOT EXISTS web.t AS SELECT learner_id AS id, country FROM crm.learners");
        pipeline("1_insert", "INSERT INTO web.t (id) SELECT max(id) + 1 FROM web.t");
        pipeline("2_merge", """
                MERGE INTO web.t USING (VALUES (1, 'IT'), (9, 'ES')) s(id, country) ON t.id = s.id
                WHEN MATCHED THEN UPDATE SET country = s.country WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.country)""");
        pipeline("3_update", "UPDATE web.t SET country = 'NL' WHERE country IS NULL");
        pipeline("4_delete", "DELETE FROM web.t WHERE id = 2");

        assertThat(states(project.json("run").expect(0)))
                .containsExactly(
                        "5_make committed 2",
                        "1_insert committed 1",
                        "2_merge committed 2",
                        "3_update committed 1",
                        "4_delete committed 1");

        assertThat(rows("web.t")).containsExactlyInAnyOrder("Record(1, IT)", "Record(3, NL)", "Record(9, ES)");
        assertThat(states(project.json("run", "4_delete", "5_make").expect(0)))
                .containsExactly("5_make unchanged 0", "4_delete unchanged 0");
    }

    @Test
    void anInsertGivesOmittedColumnsTheirDefaultsAndAReplaceMayReadItself() throws IOException {
        learners().updateProperties().set("format-version", "3").commit();
        learners()
                .updateSchema()
                .updateColumnDefault("country", Literal.of("it's"))
                .commit();
        pipeline("add", "INSERT INTO crm.learners (learner_id) VALUES (3)");
        pipeline("trim", "CREATE OR REPLACE TABLE crm.learners AS SELECT * FROM crm.learners WHERE learner_id > 1");

        project.run("run").expect(0);

        assertThat(rows("crm.learners"))
                .containsExactlyInAnyOrder("Record(2, b@example.com, DE)", "Record(3, null, it's)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CAST(email AS INT)", "error('Binder Error: ' || email)"})
    void aFailureSkipsItsDependentsAndQuotesNoRow(String value) throws IOException {
        project.append("cadastre.yaml", "lineage: {keep_text: true}\n");
        pipeline("bad", "CREATE TABLE web.bad AS SELECT " + value + " AS x FROM crm.learners WHERE learner_id = 1");
        pipeline("next", "CREATE TABLE web.next AS SELECT * FROM web.bad");
        pipeline("last", "CREATE TABLE web.later AS SELECT * FROM web.next");
        pipeline("other", "CREATE TABLE web.other AS SELECT 1 AS x");

        Result result = project.json("run").expect(2);

        assertThat(states(result))
                .containsExactly("bad failed null", "next skipped null", "last skipped null", "other committed 1");
        assertThat(result.toString()).contains("DuckDB failed on the rows").doesNotContain("marker");
        try (EventStore store = new Stores(Project.open(project.folder), Map.of()).events()) {
            assertThat(store.run(result.list("pipelines").get(0).get("run_id").asText())
                            .encode())
                    .contains("FAIL", "failed on the rows")
                    .doesNotContain("marker");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "emial FROM crm.learners | pipelines/bad.sql:2: Binder Error: Referenced column \"emial\" not found",
                "* FROM read_text('cadastre.yaml') | Permission Error"
            })
    void aMistakeInTheStatementIsToldInFull(String rest, String message) {
        pipeline("bad", "CREATE TABLE web.bad AS\nSELECT " + rest);

        assertThat(project.run("run").expect(2).err()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "CREATE VIEW web.v AS SELECT 1 | does not execute this kind",
                "CREATE TEMP TABLE web.v AS SELECT 1 | does not execute this kind",
                "-- dialect: spark~CREATE TABLE web.v AS SELECT 1 | spark dialect",
                "CREATE TABLE web.v AS SELECT * FROM crm.lerners | Did you mean crm.learners?",
                "INSERT INTO web.absent SELECT 1 | There is no table lake:web.absent",
                "CREATE TABLE crm.learners AS SELECT 1 | exists already",
                "CREATE TABLE web.good AS SELECT 1 | is also made by good",
                "CREATE TABLE bare AS SELECT 1 | has no namespace",
                "INSERT INTO crm.learners SELECT * FROM web.good | good needs other needs good",
                "SELECT 1 | fills no table"
            })
    void whatCannotRunIsRefusedBeforeAnythingIsWritten(String sql, String message) {
        pipeline("good", "CREATE TABLE web.good AS SELECT * FROM crm.learners");
        pipeline("other", sql.replace('~', '\n'));

        assertThat(project.run("run").expect(2).err()).contains(message);
        assertThat(catalog.listNamespaces()).hasSize(1);
        assertThat(project.run("run", "god").expect(2).err()).contains("Did you mean good?");
    }

    @Test
    void aNamespaceThatDuckDbReservesIsWrittenWithItsSource() throws IOException {
        pipeline("one", "CREATE TABLE temp.one AS SELECT 1 AS x");
        assertThat(project.run("run").expect(2).err()).contains("as in lake.temp.one.");

        pipeline("one", "CREATE TABLE lake.temp.one AS SELECT 1 AS x");
        pipeline("two", "WITH s AS (SELECT 2 AS x) INSERT INTO lake.temp.one BY NAME SELECT x FROM s RETURNING *");

        assertThat(states(project.json("run").expect(0))).containsExactly("one committed 1", "two committed 1");
        assertThat(rows("temp.one")).containsExactlyInAnyOrder("Record(1)", "Record(2)");
    }

    @Test
    void aStoreThatIsDownOnlyWarns() throws IOException {
        project.write(".cadastre", "a file where the store's folder should be");
        pipeline("one", "CREATE TABLE web.one AS SELECT 1 AS x");

        assertThat(project.run("run").expect(0).err()).startsWith("warning: Not every run was recorded.");
        assertThat(rows("web.one")).containsExactly("Record(1)");
    }

    @Test
    void aScanKeepsAViewsTextWithoutItsValues() {
        catalog.buildView(TableIdentifier.of("crm", "french"))
                .withSchema(strings("email"))
                .withDefaultNamespace(LEARNERS.namespace())
                .withQuery("spark", "select email from learners where email = 'marker'")
                .create();

        project.run("scan").expect(0);

        try (Inventory store = new Stores(Project.open(project.folder), Map.of()).inventory()) {
            ViewText view = KnownDatasets.scanned(store)
                    .get(DatasetName.of("lake", "crm", "french"))
                    .view();
            assertThat(view.sql()).startsWith("select email from learners").doesNotContain("marker");
            assertThat(List.of(view.dialect(), view.defaultNamespace())).containsExactly("spark", List.of("crm"));
        }
    }

    private void pipeline(String name, String sql) {
        project.write("pipelines/" + name + ".sql", sql);
    }

    private static List<String> states(Result result) {
        return result.list("pipelines").stream()
                .map(run -> run.get("name").asText() + " " + run.get("state").asText() + " " + run.get("rows"))
                .toList();
    }

    private List<String> rows(String table) throws IOException {
        List<String> rows = new ArrayList<>();
        try (CloseableIterable<Record> read = IcebergGenerics.read(catalog.loadTable(TableIdentifier.parse(table)))
                .build()) {
            read.forEach(row -> rows.add(row.toString()));
        }
        return rows;
    }
}
