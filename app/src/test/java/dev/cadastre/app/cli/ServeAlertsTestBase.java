package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.alerts.AlertStore;
import dev.cadastre.core.project.Project;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A server with a webhook for team-crm, and one for the rest. */
abstract class ServeAlertsTestBase extends ServeTestBase {
    Receiver crm;
    Receiver fallback;

    @BeforeEach
    void openWebhooks() throws IOException {
        crm = new Receiver();
        fallback = new Receiver();
        project.environment.put("CRM", crm.url());
        project.environment.put("REST", fallback.url());
        project.append("cadastre.yaml", """
                serve: {monitor_every: 1s, check_every: 1s}
                alerts:
                  webhook: "${REST}"
                  teams: {team-crm: "${CRM}"}
                """);
    }

    @AfterEach
    void closeWebhooks() {
        crm.close();
        fallback.close();
    }

    /** Waits for a whole further run of {@code monitor} or {@code check}, and for its messages. */
    void awaitRun(String task) throws InterruptedException {
        awaitWholeRun(task);
        try (AlertStore store = new Stores(Project.open(project.folder), project.environment).alerts()) {
            eventually(() -> assertThat(store.heads()).isEmpty());
        }
    }

    void awaitWholeRun(String task) throws InterruptedException {
        for (int ends = 0; ends < 2; ends++) {
            String field = "/" + task + "/ended_at";
            String before = api.get(STATUS).json().at(field).asText();
            eventually(
                    () -> assertThat(api.get(STATUS).json().at(field).asText()).isNotEqualTo(before));
        }
    }

    String metrics() {
        return api.get("/metrics").out();
    }
}
