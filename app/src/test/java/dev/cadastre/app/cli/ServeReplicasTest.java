package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cadastre.app.server.Server;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two servers in this process. Those in processes of their own, on PostgreSQL, are in .ci/engines. */
class ServeReplicasTest extends ServeAlertsTestBase {
    private Server first;
    private Api leader;

    @AfterEach
    void stopFirst() {
        if (first != null) {
            first.close();
        }
    }

    @Test
    void oneRunsTheJobsAndTheOtherShowsThemUntilItTakesOver() throws InterruptedException {
        project.append(FILE, "quality: [{rule: row_count, min: 1}]\n");
        learners().updateSchema().addColumn("phone", STRING).commit();
        serveTwo("");

        eventually(() -> {
            assertThat(metrics()).containsPattern("cadastre_promise_state\\{aspect=\"quality\".*} 2.0");
            assertThat(api.get("/dataset/checks?name=crm.learners").out()).contains("column-unclassified", "phone");
            assertThat(api.get(STATUS).json().at("/scan/replica").asText()).endsWith(":" + first.port());
        });
        assertThat(metrics())
                .contains("cadastre_replica_leads 0.0", "cadastre_replicas 2.0")
                .doesNotContainPattern("cadastre_(scans|monitor_runs|check_runs)_total\\{.*} [1-9]");

        first.close();
        awaitRun("monitor");
        awaitRun("check");

        assertThat(metrics()).contains("cadastre_replica_leads 1.0", "cadastre_scans_total{outcome=\"complete\"} 0.0");
        assertThat(crm.events()).containsExactlyInAnyOrder("promise broken", "finding broken");
    }

    @Test
    void aLoginHoldsOnBothOnceTheyShareAKey() throws InterruptedException {
        JsonNode made = project.json("token", "anna", "--role", "reader").json();
        String token = made.get("token").asText();
        project.append("cadastre.yaml", made.get("yaml").asText());
        project.environment.put("KEY", "k".repeat(32));
        serveTwo(token);
        signedInAtLeader(token).get(STATUS).expect(401);
        eventually(() -> assertThat(log.toString()).contains("Set auth.session_key"));

        project.append("cadastre.yaml", "  session_key: \"${KEY}\"\n");

        eventually(() -> signedInAtLeader(token).get(STATUS).expect(200));
    }

    @Test
    void aShortSessionKeyIsRefused() {
        project.append("cadastre.yaml", "auth: {session_key: too-short}\n");

        assertThatThrownBy(this::serve)
                .hasMessageContaining("auth.session_key is shorter")
                .hasMessageNotContaining("too-short");
    }

    private void serveTwo(String token) throws InterruptedException {
        serve();
        first = server;
        leader = api;
        eventually(() -> assertThat((token.isEmpty() ? leader : leader.bearing(token))
                        .get("/metrics")
                        .out())
                .contains("cadastre_replica_leads 1.0"));
        serve();
    }

    private Api signedInAtLeader(String token) {
        Result login =
                new ReviewForms(leader).post("/login", Map.of("token", token)).expect(303);
        return api.with("Cookie", Api.header(login, "set-cookie").replaceFirst(";.*", ""));
    }
}
