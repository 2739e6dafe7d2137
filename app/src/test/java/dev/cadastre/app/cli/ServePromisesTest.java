package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static dev.cadastre.app.cli.Api.code;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cadastre.core.alerts.AlertStore;
import dev.cadastre.core.project.Project;
import dev.cadastre.engines.parquet.ParquetRows;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServePromisesTest extends ServeAlertsTestBase {
    private static final Clock LATER = Clock.offset(Clock.systemUTC(), Duration.ofHours(2));

    @BeforeEach
    void onlyMonitor() {
        project.edit("cadastre.yaml", "check_every: 1s", "check_every: off");
    }

    @Test
    void aLateSourceIsOneAlertAndOneRecoveryAcrossRestarts() throws Exception {
        project.append(FILE, "freshness: 1h\n");
        project.append("governance/teams.yaml", "  team-bi: {contact: \"#bi\"}\n");
        project.write("governance/lake/gold/_defaults.yaml", "version: 1\nowner: team-bi\nfreshness: 1h\n");
        addRow(learners());
        for (String table : List.of("a", "b", "c", "d", "e")) {
            addRow(create(TableIdentifier.of("gold", table), "email"));
            project.write(
                    "pipelines/" + table + ".sql", "insert into gold." + table + " select email from crm.learners");
        }
        serve(LATER);
        eventually(() -> assertThat(crm.events()).containsExactly("promise broken"));
        assertThat(crm.text(0)).contains("lake:crm.learners (team-crm)", "5 tables downstream, of team-bi");
        assertThat(metrics()).contains(state("freshness", 2));
        assertThat(api.get("/api/v1/alerts").list("problems"))
                .hasSize(6)
                .allSatisfy(
                        problem -> assertThat(problem.get("detail").asText()).contains("1h"));
        try (AlertStore store = new Stores(Project.open(project.folder), project.environment).alerts()) {
            assertThat(store.state().tracked().values())
                    .as("evidence, which may hold values")
                    .extracting(tracked -> tracked.problem().detail())
                    .containsOnly("");
        }

        server.close();
        serve(LATER);
        awaitRun("monitor");
        assertThat(crm.attempts).hasSize(1);

        server.close();
        serve();
        awaitRun("monitor");
        assertThat(crm.events()).containsExactly("promise broken", "promise recovered");
        assertThat(fallback.attempts).isEmpty();
        assertThat(metrics()).contains(state("freshness", 0));
    }

    @Test
    void anOutageOrAnInvalidFileIsNoRecovery() throws Exception {
        project.append(FILE, "quality: [{rule: row_count, min: 1}]\n");
        serve();
        eventually(() -> assertThat(crm.events()).containsExactly("promise broken"));

        project.edit("cadastre.yaml", "catalog.db", "absent.db");
        eventually(() -> assertThat(fallback.events()).containsExactly("source broken"));
        assertThat(metrics()).contains(state("quality", 1));
        project.edit("cadastre.yaml", "absent.db", "catalog.db");
        eventually(() -> assertThat(fallback.events()).containsExactly("source broken", "source recovered"));

        project.edit(FILE, "quality:", "qualty:");
        awaitRun("monitor");
        project.edit(FILE, "qualty:", "quality:");
        project.write("governance/lake/_defaults.yaml", "version: [\n");
        awaitRun("monitor");
        project.delete("governance/lake/_defaults.yaml");
        awaitRun("monitor");
        assertThat(crm.attempts).hasSize(1);

        addRow(learners());
        eventually(() -> assertThat(crm.events()).containsExactly("promise broken", "promise recovered"));
    }

    @Test
    void trustAnswersFromTheStoredReadingsAsItsCommandDoes() throws IOException {
        project.edit("cadastre.yaml", "monitor_every: 1s", "monitor_every: off");
        project.append(FILE, "quality: [{rule: row_count, min: 1}]\n");
        create(TableIdentifier.of("crm", "copy"), "email");
        project.write("pipelines/copy.sql", "insert into crm.copy select email from crm.learners");
        project.write(
                "governance/lake/crm/copy.yaml", "version: 1\nowner: team-crm\nquality: [{rule: row_count, min: 1}]\n");
        serve(Clock.fixed(project.now, ZoneOffset.UTC));
        String route = "/api/v1/trust?dataset=crm.copy";
        assertThat(api.get(route).expect(200).out()).contains("Its rules have not been tested.");

        JsonNode tested = project.json("trust", "crm.copy").expect(1).json();
        addRow(learners());
        assertThat(tested.at("/upstream/0/cause").asBoolean()).isTrue();
        assertThat(api.get(route).expect(200).json()).isEqualTo(tested);
        assertThat(code(api.get("/api/v1/trust?dataset=no.such"))).isEqualTo("404 dataset-not-found");
        assertThat(code(api.get("/api/v1/trust"))).isEqualTo("400 usage");
    }

    @Test
    void aGrainAloneIsARuleThatWaitsToBeTested() {
        project.edit("cadastre.yaml", "monitor_every: 1s", "monitor_every: off");
        project.append(FILE, "grain: learner_id\n");
        serve();

        assertThat(api.get("/api/v1/trust?dataset=crm.learners").expect(200).out())
                .contains("Its rules have not been tested.");
    }

    @Test
    void theTopmostDefaultOwnerDoesNotAnswerForACauseOutsideTheSources() throws Exception {
        project.append("governance/teams.yaml", "  team-platform: {contact: \"#platform\"}\n");
        project.write("governance/_defaults.yaml", "version: 1\nowner: team-platform\n");
        project.append(FILE, "quality: [{rule: row_count, min: 1}]\nupstream: wh:raw\n");
        project.write("failed.json", """
        {"eventType": "FAIL", "eventTime": "%s", "producer": "https://example.com/test",
         "run": {"runId": "0190e2a4-0000-7000-8000-000000000001"}, "job": {"namespace": "etl", "name": "extract"},
         "outputs": [{"namespace": "wh", "name": "raw"}]}
        """.formatted(Clock.systemUTC().instant()));
        project.run("events", "load", "failed.json").expect(0);
        serve();

        eventually(() -> assertThat(fallback.events()).containsExactly("promise broken"));
        assertThat(fallback.text(0)).contains("wh:raw (no owner)");
        eventually(() -> assertThat(crm.events()).containsExactly("promise broken"));
    }

    private static String state(String aspect, int value) {
        return "cadastre_promise_state{aspect=\"%s\",dataset=\"lake:crm.learners\",owner=\"team-crm\",tier=\"bronze\"} %d.0"
                .formatted(aspect, value);
    }

    private static void addRow(Table table) throws IOException {
        ParquetRows.append(table, List.of(GenericRecord.create(table.schema())));
    }
}
