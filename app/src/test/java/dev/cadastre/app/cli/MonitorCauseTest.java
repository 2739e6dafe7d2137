package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Gold is made from silver by a pipeline, and silver from bronze by a declared edge. */
class MonitorCauseTest extends MonitorTestBase {
    private Table bronze;

    @BeforeEach
    void makeFlow() {
        bronze = table("bronze");
        project.edit(file("bronze"), "team-crm", "team-source");
        append(bronze);
        append(table("silver", "upstream: [m.bronze]"));
        append(table("gold", "tier: gold", "consumers: [grafana:sales]", "quality: [{rule: row_count, min: 2}]"));
        project.write(
                "pipelines/gold.sql", "INSERT INTO m.gold SELECT s.* FROM m.silver s JOIN m.bronze b USING (tenant)");
    }

    @Test
    void aSoundUpstreamIsNoCause() {
        Result result = monitor("m.gold").expect(1);

        assertThat(result.list("causes")).isEmpty();
        assertThat(result.sentences().get(0)).doesNotContain("upstream");
    }

    @Test
    void theFurthestTroubleIsNamedWithItsOwnerWhetherScannedOrNot() {
        project.append(file("bronze"), "freshness: 1m\n");
        load(wrote("clean", 0, "silver", 0));

        for (int round = 0; round < 2; round++) {
            Result result = monitor("m.gold").expect(1);
            assertThat(result.sentences())
                    .singleElement()
                    .asString()
                    .contains(
                            "Furthest trouble upstream: lake:m.bronze (owner team-source, #source). Its rows last changed",
                            "Also in trouble upstream: lake:m.silver.",
                            "`cadastre impact lake:m.bronze`");
            assertThat(result.list("readings"))
                    .singleElement()
                    .matches(reading -> reading.get("cause").asText().equals("lake:m.bronze"));
            project.run("scan").expect(0);
        }
        assertThat(monitor("m.gold", "--upstream").list("causes"))
                .extracting(cause ->
                        cause.get("dataset").asText() + " " + cause.get("cause").asText())
                .containsExactly("lake:m.gold lake:m.bronze", "lake:m.silver lake:m.bronze");
    }

    @Test
    void aNewFieldIsDriftUntilEveryLayerHasItAndItIsNoLongerRecent() {
        project.run("scan").expect(0);
        bronze.updateSchema().addColumn("plan", STRING).commit();
        assertThat(trouble()).startsWith("Its schema differs from its file: plan is new");

        project.edit(file("bronze"), "personal}", "personal}\n  - {id: 4, name: plan, classification: public}");
        project.run("scan").expect(0);
        assertThat(trouble()).isEqualTo("Its schema has lately changed: plan was added.");

        later(Duration.ofDays(8));
        assertThat(trouble())
                .isEqualTo(
                        "Its schema disagrees with lake:m.silver: lake:m.bronze has plan (string), which that table lacks.");

        project.append(file("silver"), "omits: [plan]\n");
        assertThat(monitor("m.gold").list("causes")).isEmpty();
    }

    @Test
    void whatABaselineAcceptsIsNoCause() {
        project.edit(file("bronze"), "name: ts, classification: internal", "name: ts");
        assertThat(trouble()).contains("ts");

        project.run("check", "--baseline", "baseline.json").expect(0);
        project.append("cadastre.yaml", "baseline: baseline.json\n");
        assertThat(monitor("m.gold").list("causes")).isEmpty();
    }

    @Test
    void aFailedJobOutsideTheSourcesIsACause() {
        String outside = "{\"namespace\": \"wh\", \"name\": \"raw\"}";
        load(run("extract", "FAIL", 0, "", outside), run("land", "COMPLETE", 1, outside, dataset("bronze", "")));

        assertThat(monitor("m.gold").sentences().get(0))
                .contains("wh:raw (no owner). The last run of jobs/extract failed");
    }

    @Test
    void lineageShowsEachHop() {
        project.append(file("bronze"), "freshness: 1h\n");
        bronze.updateSchema().addColumn("plan", STRING).commit();
        load(wrote("clean", 0, "silver", 0));

        Result text = project.run("lineage", "grafana:sales", "--status").expect(0);
        assertThat(text.out())
                .containsSubsequence(
                        "lake:m.gold",
                        "no freshness promise, QUALITY FAILED, 1 row",
                        "! row_count: It has 1 row",
                        "lake:m.bronze",
                        "fresh, no quality rules, 1 row, DRIFTED",
                        "! Its schema differs from its file")
                .contains("1 row, last run wrote 0", "! A run of jobs/clean succeeded");

        JsonNode silver = hop(project.json("lineage", "m.bronze", "--downstream", "--status"), "silver");
        assertThat(silver.toString())
                .contains("\"freshness\":null", "\"runs\":\"broken\"", "\"rows\":1,", "\"rows_written\":0");
        assertThat(project.json("lineage", "m.gold").json().has("status")).isFalse();
        assertThat(project.run("lineage", "m.gold", "--status", "--format", "dot")
                        .expect(2)
                        .err())
                .contains("--format text or json");
    }

    @Test
    void theStoredStatusAnswersWhileTheSourceIsDown() {
        project.run("scan").expect(0);
        monitor().expect(1);
        project.edit("cadastre.yaml", "catalog.db", "missing.db");
        later(Duration.ofMinutes(40));

        assertThat(project.run("lineage", "m.gold", "--stored").expect(0).out())
                .contains("QUALITY FAILED, 1 row, tested 30 minutes ago");
        Result live = project.run("lineage", "m.gold", "--status").expect(2);
        assertThat(live.out()).contains("quality unknown, rows unknown");
        assertThat(live.err()).contains("could not be read");
    }

    @Test
    void theGraphRouteGivesTheStoredStatus() {
        project.append("cadastre.yaml", "serve: {monitor_every: off}\n");
        project.run("scan").expect(0);
        monitor().expect(1);
        serve();

        JsonNode gold = hop(api.get("/api/v1/graph?dataset=m.gold&status=true").expect(200), "gold");

        assertThat(gold.toString()).contains("\"quality\":\"broken\"", "\"rows\":1,");
        assertThat(api.get("/api/v1/graph?dataset=m.gold").json().has("status")).isFalse();
    }

    private String trouble() {
        JsonNode cause = monitor("m.gold").list("causes").get(0);
        assertThat(cause.get("cause").asText()).isEqualTo("lake:m.bronze");
        return cause.get("trouble").asText();
    }

    private static JsonNode hop(Result walk, String table) {
        return walk.list("status").stream()
                .filter(hop -> hop.get("dataset").asText().equals("lake:m." + table))
                .findFirst()
                .orElseThrow();
    }
}
