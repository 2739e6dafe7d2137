package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.decisions.DecisionStore;
import dev.cadastre.core.decisions.Loss;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.events.SetAsideStore;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.replicas.ReplicaStore;
import dev.cadastre.sources.iceberg.LocalFileIO;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.iceberg.jdbc.JdbcCatalog;

/**
 * Two days of work on the seed project, which leave something in every file format and every table of the store. A
 * release may add to the story. It must not change what {@link ReleaseAnswers} expects of the earlier ones.
 */
record ReleaseStory(Workspace project) {
    private static final Pattern COMMIT_TIME = Pattern.compile("(\"(?:timestamp|last-updated)-ms\"\\s*:\\s*)(\\d+)");

    /** Ends at the project's time. */
    void play() throws IOException, InterruptedException, SQLException {
        Instant end = project.now;
        try (FakeModel model = new FakeModel();
                Receiver webhook = new Receiver()) {
            // A webhook that fails leaves its messages waiting in the store.
            webhook.status = 500;
            project.environment.putAll(Map.of("MODEL_URL", model.url(), "WEBHOOK", webhook.url()));
            project.now = end.minus(Duration.ofDays(1));
            Release.dateLandedFiles(project.folder, project.now);
            land();
            project.now = end;
            change();
            observe();
            propose();
            serve();
            mishaps();
        }
    }

    private void land() throws IOException, SQLException {
        try (JdbcCatalog catalog = new JdbcCatalog(properties -> new LocalFileIO(), null, true)) {
            catalog.initialize(
                    "default",
                    Map.of(
                            "uri",
                            "jdbc:sqlite:" + project.folder.resolve("catalog.db"),
                            "warehouse",
                            "warehouse",
                            "jdbc.schema-version",
                            "V1"));
        }
        execute(project, "shop.db", project.read("inputs/shop.sql"));
        run("ingest");
        run("review approve sales_shop.customers id email country");
        run("review approve sales_shop.orders id customer_id amount");
        run("run");
        run("scan");
        run("import dbt inputs/manifest.json --source lake");
        run("import odcs inputs/refunds.odcs.yaml --source lake --namespace finance");
    }

    private void change() throws IOException, SQLException {
        execute(
                project,
                "shop.db",
                "insert into orders values (3, 2, 900); alter table customers add column phone text; drop table carts");
        run("ingest --entity Orders");
        run("run revenue");
        run("scan");
    }

    private void observe() throws IOException {
        project.write("inputs/events.jsonl", read("old", 100) + read("recent", 1));
        run("events load inputs/events.jsonl");
        run("events prune");
        run("monitor");
        run("silence add drop:* --for 30d --reason Backfill");
    }

    private void propose() throws IOException {
        run("check --update-baseline");
        run("detect");
        run("import detections inputs/detections.csv");
        run("eval shop:orders --record answers.jsonl");
        run("draft drop:leads marketing.contacts --record answers.jsonl");
        run("review reject marketing.contacts market");
    }

    private void serve() throws InterruptedException {
        try (ReleaseServer server = new ReleaseServer(project)) {
            TrinoClient agent = new TrinoClient(server.api, "", "agent", List.of());
            assertThat(agent.reads("iceberg.sales_shop.customers")).isTrue();
            assertThat(agent.masks("iceberg.sales_shop.customers", "email")).hasSize(1);
            assertThat(agent.reads("iceberg.gold.revenue")).isFalse();
            server.api
                    .post("/api/v1/review", server.approval("drop:leads", "phone"))
                    .expect(200);
            eventually(() -> assertThat(server.api.get("/api/v1/alerts").list("problems"))
                    .isNotEmpty());
        }
    }

    /** What no request brings about: lost decisions, a bad message from a broker, and a server that was killed. */
    private void mishaps() {
        Stores stores = new Stores(Project.open(project.folder), project.environment);
        try (DecisionStore decisions = stores.decisions();
                EventStore events = stores.events();
                ReplicaStore replicas = stores.replicas()) {
            decisions.add(List.of(), new Loss(project.now, project.now, 3));
            events.setAside()
                    .add(List.of(new SetAsideStore.Message(
                            "lineage", 0, 7, project.now, 12, "It is not JSON.", "lineage-dead")));
            replicas.beat(new ReplicaStore.Presence("killed", "replica-2:8080", "other-files"), false);
        }
    }

    /** A job that copies the customers' email addresses out of the lake. */
    private String read(String run, int daysAgo) {
        return """
                {"eventType": "COMPLETE", "eventTime": "%s", "producer": "https://example.com/fixture", \
                "run": {"runId": "%s"}, "job": {"namespace": "jobs", "name": "export"}, \
                "inputs": [{"namespace": "trino://trino:8080", "name": "iceberg.sales_shop.customers"}], \
                "outputs": [{"namespace": "wh", "name": "dw.people", "facets": {"columnLineage": {"fields": \
                {"address": {"inputFields": [{"namespace": "trino://trino:8080", \
                "name": "iceberg.sales_shop.customers", "field": "email"}]}}}}}]}
                """.formatted(project.now.minus(Duration.ofDays(daysAgo)), run);
    }

    private void run(String command) throws IOException {
        Result result = project.run(command.split(" ", -1));
        assertThat(result.status()).as(command + ": " + result).isLessThan(Exit.UNFINISHED);
        backdateCommits();
    }

    /** Iceberg dates a commit by the machine's clock. */
    private void backdateCommits() throws IOException {
        long now = project.now.toEpochMilli();
        for (Path file : Release.files(project.folder.resolve("warehouse"))) {
            if (file.toString().endsWith(".metadata.json")) {
                Files.writeString(
                        file,
                        COMMIT_TIME
                                .matcher(Files.readString(file))
                                .replaceAll(time -> time.group(1) + Math.min(now, Long.parseLong(time.group(2)))));
            }
        }
    }

    static void execute(Workspace project, String database, String script) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + project.folder.resolve(database));
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
    }
}
