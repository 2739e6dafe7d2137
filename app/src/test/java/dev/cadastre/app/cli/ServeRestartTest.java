package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.alerts.AlertStore;
import dev.cadastre.core.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** An operator mends what was wrong and restarts, and the store must not hold the failure against the new process. */
class ServeRestartTest extends ServeAlertsTestBase {
    private static final String CRM_UP = "cadastre_webhook_up{webhook=\"alerts.teams.team-crm\"} ";

    @Test
    void anIncompleteScanIsRepeatedAtOnce() throws IOException, InterruptedException {
        Path database = project.folder.resolve("catalog.db");
        Path away = Files.move(database, project.folder.resolve("away.db"));
        serve();
        eventually(() ->
                assertThat(api.get(STATUS).json().at("/scan/outcome").asText()).isEqualTo("incomplete"));
        server.close();

        Files.move(away, database);
        serve();

        // The monitor waits for the scan at the start.
        eventually(() -> assertThat(metrics()).containsPattern("cadastre_monitor_runs_total\\{.*} [1-9]"));
        assertThat(metrics()).contains("cadastre_scans_total{outcome=\"complete\"} 1.0", "cadastre_datasets 1.0");
    }

    @Test
    void aWebhookThatHasNothingToRetryNoLongerCountsAsFailing() throws InterruptedException {
        crm.status = 400;
        learners().updateSchema().addColumn("phone", STRING).commit();
        serve();
        eventually(() -> assertThat(metrics()).contains(CRM_UP + "0.0"));
        server.close();
        // As when the message is given up.
        try (AlertStore store = new Stores(Project.open(project.folder), project.environment).alerts()) {
            store.heads().forEach(store::remove);
        }

        serve();
        awaitRun("check");

        eventually(() -> assertThat(metrics()).contains(CRM_UP + "1.0"));
    }
}
