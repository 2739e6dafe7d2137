package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.trino.Question;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Real OPA polls `serve`, as docs/opa.md sets it up. */
class OpaPollingIT extends ServeTestBase {
    private static final String ASKS_FOR_EMAIL = Json.oneLine(Map.of(
            "input",
            Map.of(
                    "context", Map.of("identity", Map.of("user", "ann")),
                    "action",
                            Map.of(
                                    "operation",
                                    "GetColumnMask",
                                    "resource",
                                    Map.of(
                                            "column",
                                            Map.of(
                                                    "catalogName",
                                                    "lake",
                                                    "schemaName",
                                                    "crm",
                                                    "tableName",
                                                    "learners",
                                                    "columnName",
                                                    "email",
                                                    "columnType",
                                                    "varchar"))))));

    @Test
    void opaFollowsTheServerAndOutlivesIt() throws Exception {
        JsonNode made = project.json("token", "opa", "--role", "reader").json();
        project.write(
                "cadastre.yaml",
                project.read("cadastre.yaml") + made.get("yaml").asText());
        project.write(ExportOpaTest.ACCESS, ExportOpaTest.POLICY);
        serve();
        api.get("/opa/bundle.tar.gz").expect(401);
        String token = made.get("token").asText();
        project.write("opa.yaml", """
                services:
                  cadastre: {url: "%s", credentials: {bearer: {token: "%s"}}}
                bundles:
                  cadastre:
                    service: cadastre
                    resource: opa/bundle.tar.gz
                    persist: true
                    polling: {min_delay_seconds: 1, max_delay_seconds: 1}
                persistence_directory: "%s"
                """.formatted(api.url(), token, project.folder.resolve("kept")));

        try (Opa opa = start()) {
            awaitMask(opa, "{\"expression\":\"NULL\"}");
            eventually(() -> assertThat(api.bearing(token).get("/metrics").out())
                    .contains("route=\"/opa/bundle.tar.gz\",status=\"304\""));
            project.write(ExportOpaTest.ACCESS, ExportOpaTest.POLICY.replace("internal", "personal"));
            awaitMask(opa, "null");
            server.close();
            awaitMask(opa, "null");
        }
        try (Opa restarted = start()) {
            awaitMask(restarted, "null");
        }
    }

    private Opa start() throws IOException, InterruptedException {
        return Opa.start(
                project.folder.resolve("opa.log"),
                "--config-file",
                project.folder.resolve("opa.yaml").toString());
    }

    private static void awaitMask(Opa opa, String mask) throws InterruptedException {
        eventually(() ->
                assertThat(opa.ask(Question.COLUMN_MASK, ASKS_FOR_EMAIL).out()).contains("\"result\":" + mask));
    }
}
