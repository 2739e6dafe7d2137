package dev.cadastre.app.cli;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PropagationTest extends PipelineTestBase {
    @Test
    void aLeakFailsBeforeThePipelineHasRunAndWithNoStore() {
        pipeline("audience", "SELECT learner_id, lower(email) AS contact FROM crm.learners");
        planned("audience", "learner_id internal", "contact internal");

        assertThat(project.json("check").expect(1).sentences())
                .singleElement()
                .asString()
                .startsWith(
                        "governance/lake/marts/audience.yaml:8 contact is internal, but personal data flows into it:"
                                + " lake:crm.learners.email -> lake:marts.audience.contact (pipelines/audience.sql).");
        assertThat(project.has(".cadastre/store.db")).isFalse();

        planned("audience", "learner_id internal", "contact personal");
        assertThat(findings()).isEmpty();
    }

    @Test
    void countingAndIndirectUseRaiseNothingAndAHashLowersNothing() {
        pipeline("stats", """
                SELECT country, count(email) AS mails, count(DISTINCT email) AS people, max(email) AS last,
                  max(CASE WHEN email LIKE '%.edu' THEN 1 ELSE 0 END) AS academic, min(md5(email)) AS hashed
                FROM crm.learners WHERE email IS NOT NULL GROUP BY country
                """);
        planned(
                "stats",
                "country public",
                "mails public",
                "people public",
                "last public",
                "academic public",
                "hashed public");

        assertThat(findings())
                .containsExactly("classification-too-weak stats last", "classification-too-weak stats hashed");
    }

    @Test
    void aColumnTakesTheStrictestOfItsInputs() {
        pipeline("mixed", "SELECT country || learner_id || email AS everything FROM crm.learners");
        planned("mixed", "everything public");

        assertThat(project.json("check").sentences()).singleElement().asString().contains("but personal data");
    }

    @Test
    void aLevelFlowsThroughWhatIsUnreviewedOrTooWeak() {
        pipeline("bronze", "SELECT * FROM crm.learners");
        pipeline("silver", "SELECT * FROM marts.bronze");
        pipeline("gold", "SELECT email, country FROM marts.silver");
        planned("silver", "learner_id internal", "email internal", "country public");
        planned("gold", "email internal", "country public");

        assertThat(findings())
                .containsExactlyInAnyOrder(
                        "table-undescribed bronze",
                        "upstream-unreviewed silver",
                        "classification-too-weak silver email",
                        "classification-too-weak gold email");
        assertThat(project.json("check", "marts.gold").sentences())
                .singleElement()
                .asString()
                .contains("lake:crm.learners.email -> lake:marts.bronze.email (pipelines/bronze.sql)"
                        + " -> lake:marts.silver.email (pipelines/silver.sql) -> lake:marts.gold.email");
    }

    @Test
    void classifyingGoldFirstGivesOneWarningForEachInput() {
        create(TableIdentifier.of("raw", "clicks"), "a", "b");
        create(TableIdentifier.of("raw", "views"), "c");
        pipeline("gold", "SELECT a, b, c FROM raw.clicks, raw.views");
        planned("gold", "a public", "b public", "c public");

        assertThat(findings("marts.gold")).containsExactly("upstream-unreviewed gold", "upstream-unreviewed gold");
        project.run("check", "marts.gold").expect(0);
    }

    @Test
    void loweredStopsTheFlowUntilSomethingStricterArrives() {
        pipeline("domains", "SELECT split_part(email, '@', 2) AS domain FROM crm.learners");
        pipeline("report", "SELECT domain FROM marts.domains");
        planned("domains", "domain internal, lowered: {from: personal, because: Only the domain.}");
        planned("report", "domain internal");
        assertThat(findings()).isEmpty();

        planned("report", "domain public");
        assertThat(project.json("check").sentences())
                .singleElement()
                .asString()
                .contains("but internal data flows into it: lake:marts.domains.domain");

        project.edit(FILE, "classification: personal", "classification: sensitive");
        assertThat(project.json("check").sentences())
                .hasSize(2)
                .first()
                .asString()
                .contains("Its reason to be lower covers only personal.");
    }

    @Test
    void aPendingReasonStopsNothing() {
        pipeline("domains", "SELECT email AS domain, country FROM crm.learners");
        pipeline("report", "SELECT domain FROM marts.domains");
        planned(
                "domains",
                "country public",
                "domain internal, pending: true, lowered: {from: personal, because: A guess.}");
        planned("report", "domain internal");

        assertThat(findings()).contains("classification-too-weak report domain");
    }

    @Test
    void cyclesEndAndCarryTheLevel() {
        existing("a", "x personal");
        existing("b", "x internal");
        project.write("pipelines/a.sql", "INSERT INTO marts.a SELECT x FROM marts.b");
        project.write("pipelines/b.sql", "INSERT INTO marts.b SELECT x FROM marts.a UNION ALL SELECT x FROM marts.b");

        assertThat(findings()).containsExactly("classification-too-weak b x");
    }

    @Test
    void twoSourcesForEachColumnFortyLayersDeepAreFollowedOnce() {
        pipeline("layer0", "SELECT email AS a, country AS b FROM crm.learners");
        IntStream.rangeClosed(1, 40)
                .forEach(layer ->
                        pipeline("layer" + layer, "SELECT a || b AS a, b || a AS b FROM marts.layer" + (layer - 1)));
        planned("layer40", "a internal", "b personal");

        assertThat(project.json("check", "marts.layer40").sentences())
                .last()
                .asString()
                .contains("lake:crm.learners.email -> (33 more steps) -> ");
        assertThat(project.json("lineage", "marts.layer40", "--column", "a").list("columns"))
                .hasSize(83);
    }

    @Test
    void aCopiedStructKeepsItsFieldsApart() {
        catalog.createTable(
                TableIdentifier.of("marts", "people"),
                new Schema(optional(
                        1,
                        "address",
                        Types.StructType.of(optional(2, "street", STRING), optional(3, "land", STRING)))));
        planned("people", "address public", "address.street personal", "address.land public");
        pipeline("copy", "SELECT address AS home, CAST(address AS VARCHAR) AS text FROM marts.people");
        pipeline("land", "SELECT home.land AS land, home.street AS street FROM marts.copy");
        planned("copy", "home public", "home.street personal", "home.land public", "text public");
        planned("land", "land public", "street public");

        assertThat(findings())
                .containsExactly("classification-too-weak copy text", "classification-too-weak land street");
    }

    @Test
    void caseMakesNoWayAround() {
        project.write("pipelines/a.sql", "create table MARTS.Audience as select EMAIL as CONTACT from CRM.LEARNERS");
        planned("audience", "contact internal");

        assertThat(findings()).containsExactly("classification-too-weak audience contact");
    }

    @Test
    void whatCannotBeParsedIsOverEstimated() {
        pipeline("odd", "SELECT country %%% ((( FROM crm.learners");
        planned("odd", "country public");

        assertThat(findings())
                .containsExactlyInAnyOrder("lineage-unresolved odd", "classification-too-weak odd country");
        assertThat(project.run("check").out()).contains("personal data may flow into it");
    }

    @Test
    void aColumnThatAPipelineAddsNeedsItsEntryFirst() {
        existing("places", "country public");
        pipeline("places", "SELECT country, email FROM crm.learners");
        assertThat(findings()).containsExactly("column-unclassified places email");

        project.append(
                fileOf("places"), "  - {name: email, planned: true, classification: internal, description: New.}\n");
        assertThat(findings()).containsExactly("classification-too-weak places email");
    }

    @Test
    void aViewCarriesLevelsUnderItsOwnColumnNames() {
        view("inner_view", "SELECT email, country FROM learners", "mail", "land");
        view("outer_view", "SELECT * FROM marts.inner_view", "mail", "land");
        planned("outer_view", "mail internal", "land public");

        assertThat(findings("marts.outer_view"))
                .containsExactly("upstream-unreviewed outer_view", "classification-too-weak outer_view mail");
    }

    @Test
    void eventsCountOnlyWhenAskedFor() {
        existing("export", "contact internal");
        observe("export", "2026-05-01T00:00:00Z", "crm.learners", "marts.export", "contact");

        assertThat(findings()).isEmpty();
        assertThat(findings("--observed")).containsExactly("classification-too-weak export contact");
        assertThat(findings("--observed", "marts.export")).containsExactly("classification-too-weak export contact");
    }

    @Test
    void anInputThatCannotBeReadMakesASelectedCheckIncomplete() throws IOException {
        existing("audience", "email internal");
        pipeline("audience", "SELECT email FROM crm.learners");
        Files.delete(metadataFile(learners()));

        Result check = project.json("check", "marts.audience", "--no-cache").expect(2);
        assertThat(check.codes()).containsExactlyInAnyOrder("source-unreadable", "classification-too-weak email");
    }

    @Test
    void anInsertByPositionFollowsTheTablesCreatorWhateverTheFilesAreCalled() {
        planned("out", "email personal", "note internal");
        pipeline("out", "SELECT country AS note, email FROM crm.learners");
        project.write("pipelines/append.sql", "INSERT INTO marts.out SELECT email, country FROM crm.learners");

        assertThat(findings()).containsExactly("classification-too-weak out note");
    }

    @Test
    void eitherNameOfAColumnThatIsBeingRenamedIsThatColumn() {
        project.edit(FILE, "name: country", "name: country\n    renaming_to: land");
        pipeline("places", "SELECT land AS place FROM crm.learners");
        planned("places", "place public");
        assertThat(findings()).isEmpty();

        existing("out", "old internal, renaming_to: fresh");
        project.write("pipelines/out.sql", "INSERT INTO marts.out (fresh) SELECT email FROM crm.learners");
        assertThat(findings()).containsExactly("classification-too-weak out old");
    }

    @Test
    void aPlannedFieldInsideAStructCanBeRead() {
        catalog.createTable(
                TableIdentifier.of("marts", "people"),
                new Schema(optional(1, "home", Types.StructType.of(optional(2, "street", STRING)))));
        planned("people", "home public", "home.street personal", "home.land public");
        pipeline("land", "SELECT home.land AS land FROM marts.people");
        planned("land", "land public");

        assertThat(findings()).isEmpty();
    }

    @Test
    void aStatementThatMayDoNothingHidesNoColumn() {
        existing("people", "country public", "email personal");
        project.write(
                "pipelines/people.sql", "CREATE TABLE IF NOT EXISTS marts.people AS SELECT country FROM crm.learners");
        planned("copy", "country public", "email public");
        project.write("pipelines/copy.sql", "INSERT INTO marts.copy BY NAME SELECT * FROM marts.people");

        assertThat(findings()).containsExactly("classification-too-weak copy email");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE OR REPLACE TABLE marts.places AS SELECT country, email FROM crm.learners",
                "MERGE WITH SCHEMA EVOLUTION INTO marts.places t USING (SELECT country, email FROM crm.learners) s ON t.country = s.country WHEN NOT MATCHED THEN INSERT *"
            })
    void aSecondWriterCannotAddAColumnUnseen(String statement) {
        existing("places", "country public");
        pipeline("places", "SELECT country FROM crm.learners");
        project.write("pipelines/another.sql", "-- dialect: spark\n" + statement);

        assertThat(project.json("check").expect(1).sentences())
                .anyMatch(sentence -> sentence.contains("pipelines/another.sql adds email"));
    }

    @Test
    void aNameThatFitsTwoTablesTakesBoth() {
        existing("learners", "email public");
        pipeline("out", "SELECT email FROM learners");
        planned("out", "email public");

        assertThat(project.json("check").sentences())
                .anyMatch(sentence -> sentence.contains("may be any of lake:crm.learners, lake:marts.learners"))
                .anyMatch(sentence -> sentence.contains("personal data may flow"));
    }

    @Test
    void aStatementWithTwoTargetsIsNoPipeline() {
        project.write(
                "pipelines/two.sql",
                "FROM crm.learners INSERT INTO marts.a SELECT country INSERT INTO marts.b SELECT email");

        assertThat(project.json("check").sentences()).singleElement().asString().contains("writes several tables");
    }

    @Test
    void aBaselineAcceptsOnlyTheLevelThatFlowedWhenItWasWritten() {
        pipeline("audience", "SELECT email FROM crm.learners");
        planned("audience", "email internal");
        project.run("check", "--baseline", "baseline.json").expect(0);
        assertThat(findings("--baseline", "baseline.json")).isEmpty();

        project.edit(FILE, "classification: personal", "classification: sensitive");
        assertThat(findings("--baseline", "baseline.json")).containsExactly("classification-too-weak audience email");
    }

    private void view(String name, String sql, String... columns) {
        catalog.buildView(TableIdentifier.of("marts", name))
                .withSchema(strings(columns))
                .withDefaultNamespace(Namespace.of("crm"))
                .withQuery("spark", sql)
                .create();
    }
}
