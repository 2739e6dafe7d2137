package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static dev.cadastre.app.cli.Api.code;
import static dev.cadastre.app.cli.Api.event;
import static dev.cadastre.app.cli.ServeTestBase.EVENTS;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClient;
import io.openlineage.client.OpenLineageClientException;
import io.openlineage.client.transports.ApiKeyTokenProvider;
import io.openlineage.client.transports.HttpConfig;
import io.openlineage.client.transports.HttpTransport;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** OpenLineage's own clients, and the validators of the formats, against the real process. */
class ServeClientsIT extends LakeTestBase {
    private static final String PYTHON_CLIENT = """
            import os, sys
            from datetime import datetime, timezone
            os.environ.update(setting.split("=", 1) for setting in sys.argv[2:])
            from openlineage.client import OpenLineageClient
            from openlineage.client.event_v2 import InputDataset, Job, OutputDataset, Run, RunEvent, RunState
            OpenLineageClient().emit(RunEvent(
                eventType=RunState.COMPLETE, eventTime=datetime.now(timezone.utc).isoformat(),
                run=Run(sys.argv[1]), job=Job("jobs", "python"),
                inputs=[InputDataset("wh", "dw.a")], outputs=[OutputDataset("wh", "dw.from_python")]))
            """;

    private final String database = "test_" + UUID.randomUUID().toString().replace("-", "");

    @Test
    void bothClientsNeedOnlyTheUrl() throws Exception {
        try (ServerProcess server = new ServerProcess(project)) {
            UUID python = fromPython("OPENLINEAGE_URL=" + server.api.url());
            UUID java = fromJava(config(server.api));

            assertComplete(server.api, python, java);
            assertThat(server.api.get("/api/v1/impact?dataset=wh:dw.a").out())
                    .contains("wh:dw.from_python", "wh:dw.from_java");
        }
    }

    @Test
    void bothClientsSendATokenAndGzip() throws Exception {
        JsonNode made =
                project.json("token", "jobs", "--role", "producer,reader").json();
        project.append("cadastre.yaml", made.get("yaml").asText());
        String token = made.get("token").asText();
        try (ServerProcess server = new ServerProcess(project)) {
            HttpConfig config = config(server.api);
            config.setCompression(HttpConfig.Compression.GZIP);
            assertThatThrownBy(() -> fromJava(config))
                    .isInstanceOf(OpenLineageClientException.class)
                    .hasMessageContaining("401");
            ApiKeyTokenProvider key = new ApiKeyTokenProvider();
            key.setApiKey(token);
            config.setAuth(key);

            UUID java = fromJava(config);
            UUID python = fromPython(
                    "OPENLINEAGE__TRANSPORT__TYPE=http",
                    "OPENLINEAGE__TRANSPORT__URL=" + server.api.url(),
                    "OPENLINEAGE__TRANSPORT__COMPRESSION=gzip",
                    "OPENLINEAGE__TRANSPORT__AUTH={\"type\": \"api_key\", \"apiKey\": \"" + token + "\"}");

            assertComplete(server.api.bearing(token), python, java);
            assertThat(server.log() + server.api.bearing(token).get("/metrics").out())
                    .doesNotContain(token);
        }
    }

    @Test
    void bothClientsRetryWhileTheStoreIsDownAndSucceedWhenItIsBack() throws Exception {
        onPostgres("create database " + database);
        project.environment.put("PASSWORD", postgres("PASSWORD"));
        project.append(
                "cadastre.yaml",
                "store: {url: \"" + url(database) + "\", user: cadastre, password: \"${PASSWORD}\"}\n");
        ExecutorService clients = Executors.newSingleThreadExecutor();
        try (ServerProcess server = new ServerProcess(project);
                Connection admin = connect();
                Statement statement = admin.createStatement()) {
            Api api = server.api;
            api.post(EVENTS, event("before", "dw.a", "dw.b")).expect(200);
            for (Callable<UUID> client : List.<Callable<UUID>>of(
                    () -> fromPython("OPENLINEAGE_URL=" + api.url()), () -> fromJava(config(api)))) {
                statement.execute("alter database " + database + " allow_connections false");
                statement.execute(
                        "select pg_terminate_backend(pid) from pg_stat_activity where datname = '" + database + "'");
                eventually(() -> assertThat(api.get("/healthz").status()).isEqualTo(503));
                assertThat(code(api.get("/api/v1/runs/before"))).isEqualTo("503 store-failed");
                String failed = failedEvents(api);

                Future<UUID> run = clients.submit(client);
                eventually(() -> assertThat(failedEvents(api)).isNotEqualTo(failed));
                statement.execute("alter database " + database + " allow_connections true");

                assertComplete(api, run.get());
                eventually(() -> api.get("/healthz").expect(200));
            }
            assertThat(server.log()).contains("The store answers again.").doesNotContain(postgres("PASSWORD"));
        } finally {
            clients.shutdown();
        }
    }

    @Test
    void theOpenApiFileIsValidAndTheAnswersFitIt() throws Exception {
        try (ServerProcess server = new ServerProcess(project)) {
            project.write("batch.json", "[" + event("r", "dw.a", "dw.b") + ", {}]");
            project.execute(System.getenv("CADASTRE_TEST_PYTHON"), "-c", """
                    import sys, requests
                    from openapi_schema_validator import OAS30Validator
                    from openapi_spec_validator import validate
                    get = lambda path: requests.get(sys.argv[1] + "/api/v1/" + path).json()
                    document = get("openapi.json")
                    validate(document)
                    for schema, answer in [
                        ("BatchResult", requests.post(sys.argv[1] + "/api/v1/lineage/batch", open("batch.json", "rb")).json()),
                        ("Graph", get("graph?dataset=wh:dw.b")), ("Graph", get("graph?dataset=wh:dw.b&column=email")),
                        ("Impact", get("impact?dataset=wh:dw.a")), ("Run", get("runs/r")), ("Error", get("runs/none")),
                        ("Dataset", get("dataset?name=crm.learners")), ("SearchResults", get("search?q=email")),
                        ("Status", get("status")),
                    ]:
                        OAS30Validator({**document, "$ref": "#/components/schemas/" + schema}).validate(answer)
                    """, server.api.url());
        }
    }

    private static String failedEvents(Api api) {
        return api.get("/metrics")
                .out()
                .lines()
                .filter(line -> line.startsWith("cadastre_events_total{outcome=\"failed\"}"))
                .findFirst()
                .orElseThrow();
    }

    private static void assertComplete(Api api, UUID... runs) {
        for (UUID run : runs) {
            assertThat(api.get("/api/v1/runs/" + run)
                            .expect(200)
                            .json()
                            .get("state")
                            .asText())
                    .isEqualTo("COMPLETE");
        }
    }

    private UUID fromPython(String... settings) {
        UUID run = UUID.randomUUID();
        String python = requireNonNull(System.getenv("CADASTRE_TEST_PYTHON"), "Run this under .ci/servers.");
        project.execute(Stream.concat(Stream.of(python, "-c", PYTHON_CLIENT, run.toString()), Stream.of(settings))
                .toArray(String[]::new));
        return run;
    }

    private static HttpConfig config(Api api) {
        HttpConfig config = new HttpConfig();
        config.setUrl(URI.create(api.url()));
        return config;
    }

    private static UUID fromJava(HttpConfig config) throws Exception {
        UUID run = UUID.randomUUID();
        OpenLineage lineage = new OpenLineage(URI.create("https://example.com/test"));
        OpenLineageClient client = new OpenLineageClient(new HttpTransport(config));
        try {
            client.emit(lineage.newRunEventBuilder()
                    .eventType(OpenLineage.RunEvent.EventType.COMPLETE)
                    .eventTime(ZonedDateTime.now(ZoneId.of("Europe/Paris")))
                    .run(lineage.newRunBuilder().runId(run).build())
                    .job(lineage.newJobBuilder().namespace("jobs").name("java").build())
                    .inputs(List.of(lineage.newInputDatasetBuilder()
                            .namespace("wh")
                            .name("dw.a")
                            .build()))
                    .outputs(List.of(lineage.newOutputDatasetBuilder()
                            .namespace("wh")
                            .name("dw.from_java")
                            .build()))
                    .build());
        } finally {
            client.close();
        }
        return run;
    }

    private static String postgres(String setting) {
        return requireNonNull(System.getenv("CADASTRE_TEST_POSTGRES_" + setting), "Run this under .ci/servers.");
    }

    private static String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + URI.create(postgres("URL")).getPort() + "/" + database;
    }

    private static Connection connect() throws SQLException {
        return DriverManager.getConnection(url("postgres"), postgres("USER"), postgres("PASSWORD"));
    }

    private static void onPostgres(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
