package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static dev.cadastre.app.cli.Api.event;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.Test;

class ServeReloadTest extends ServeTestBase {
    @Test
    void changedFilesAreReloadedAndInvalidOnesLeaveTheLastValidSet() throws InterruptedException {
        serve();
        project.edit(FILE, "One row for each learner.", "Changed.");
        eventually(() -> assertThat(description()).isEqualTo("Changed."));

        project.edit(FILE, "description: Changed.", "description: Again.\ntier: platinum");
        eventually(() -> assertThat(
                        api.get(STATUS).json().at("/files/findings/0/file").asText())
                .isEqualTo(FILE));
        assertThat(description()).isEqualTo("Changed.");
        assertThat(api.get("/metrics").out()).contains("cadastre_files_valid 0.0");
        assertThat(log.toString()).contains(FILE, "The last valid set");
        api.get("/healthz").expect(200);

        project.edit(FILE, "platinum", "gold");
        project.write("pipelines/copy.sql", "create table crm.copy as select email from crm.learners");
        eventually(() ->
                assertThat(api.get("/api/v1/impact?dataset=crm.learners").out()).contains("lake:crm.copy"));
        eventually(() -> assertThat(description()).isEqualTo("Again."));

        project.append("cadastre.yaml", "stroe: {}\n");
        eventually(() -> assertThat(
                        api.get(STATUS).json().at("/files/findings/0/file").asText())
                .isEqualTo("cadastre.yaml"));
        assertThat(description()).isEqualTo("Again.");
    }

    @Test
    void aContractIsReloadedAndItsLinesAreLinked() throws InterruptedException {
        project.write("landing/leads.csv", "email\na@example.com\n");
        project.append("cadastre.yaml", "  drop: {kind: files, path: landing}\n");
        create(TableIdentifier.of("crm_drop", "leads"), "email");
        serve();

        project.write("ingest/Crm_Drop.yaml", """
                config: {template_version: "1.0", source_type: file, source_system: {source: drop}}
                entities:
                  - {name: Leads, path: leads.csv, tags: {governance.data_owner: team-crm, zone: emea}}
                """);

        eventually(() -> assertThat(api.get("/dataset?name=crm_drop.leads").out())
                .contains("zone%3Demea", "team-crm", "Crm_Drop.yaml#L3"));
        assertThat(api.get("/file?path=ingest/Crm_Drop.yaml").expect(200).out()).contains("leads.csv");
    }

    @Test
    void anotherScanIsPickedUpAndScansCanBeOff() throws InterruptedException {
        project.append("cadastre.yaml", "serve: {scan_every: off}\n");
        create(TableIdentifier.of("crm", "leads"), "email");
        serve();
        api.get("/api/v1/graph?dataset=crm.leads").expect(404);

        project.run("scan").expect(0);

        eventually(() -> api.get("/api/v1/graph?dataset=crm.leads").expect(200));
        assertThat(api.get(STATUS).json().at("/scan/outcome").isNull()).isTrue();
    }

    @Test
    void scansAndPruningRunOnTheirSchedule() throws InterruptedException {
        project.append("cadastre.yaml", "serve: {scan_every: 1s}\nlineage: {keep_runs: 1s}\n");
        serve();
        assertThat(found("q=crm")).hasSize(1);

        create(TableIdentifier.of("crm", "leads"), "email");
        api.post(EVENTS, event("old", "dw.a", "dw.b").replace("2026-", "2020-")).expect(200);

        eventually(() -> assertThat(found("q=crm")).hasSize(2));
        eventually(() -> api.get("/api/v1/runs/old").expect(404));
        assertThat(api.get("/api/v1/graph?dataset=wh:dw.b").out()).contains("wh:dw.a");
    }

    private String description() {
        return api.get("/api/v1/dataset?name=crm.learners")
                .expect(200)
                .json()
                .get("description")
                .asText();
    }
}
