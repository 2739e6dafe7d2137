package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cadastre.core.overview.Group;
import dev.cadastre.core.project.Project;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@link ReleaseStory} has left in every release's project and store, and this version must find there. */
record ReleaseAnswers(Workspace project) {
    /** From the store alone, before anything is written to it. */
    void assertStored() {
        history();
        runsAndLineage();
        proposals();
        readings();
        assertThat(rows(json("silence list"), "/silences", "pattern", "reason", "author"))
                .containsExactly("drop:* Backfill operator");
        JsonNode log = json("access log");
        assertThat(rows(log, "/decisions", "user", "dataset", "outcome"))
                .contains("agent lake:gold.revenue denied", "agent lake:sales_shop.customers restricted");
        assertThat(log.at("/lost/count").asInt()).isEqualTo(3);
        assertThat(rows(json("search --column email"), "/results", "dataset"))
                .containsExactlyInAnyOrder("shop:customers", "lake:sales_shop.customers", "lake:marketing.contacts");
    }

    void assertFiles() {
        json("validate");
        JsonNode check = json("check");
        assertThat(check.at("/baseline/accepted").asInt()).isGreaterThanOrEqualTo(6);
        assertThat(check.at("/baseline/stale").asInt()).isZero();
        assertThat(project.check("--no-baseline"))
                .contains("table-undescribed", "column-unclassified phone")
                .noneMatch(code -> code.startsWith("needs-revalidation"));
        assertThat(rows(json("describe sales_shop.customers"), "/columns", "field_id", "name", "classification"))
                .containsExactly("1 id internal", "2 email personal", "3 country public");
        JsonNode access = json("access explain agent sales_shop.customers");
        assertThat(access.get("row_filters").toString()).contains("country = 'FR'");
        assertThat(access.get("column_masks").fieldNames()).toIterable().containsExactly("email");
        JsonNode impact = json("impact sales_shop.customers --column country");
        assertThat(rows(impact, "/tables", "dataset")).contains("lake:gold.revenue", "lake:marts.audience");
        assertThat(impact.get("consumers").toString()).contains("grafana:revenue", "application:letter");
        assertThat(rows(json("impact sales_shop.orders"), "/metrics", "name")).containsExactly("revenue");
        assertThat(project.run("export", "odcs", "--contract", "urn:refunds")
                        .expect(0)
                        .out())
                .contains("property: ledger", "primaryKey: true");
        // A recording fits one prompt. Under a later one, the file is read and then has no answer.
        Result replayed = project.run("eval", "shop:orders", "--replay", "answers.jsonl");
        assertThat(replayed.out() + replayed.err())
                .containsAnyOf("3 answers came from the recording", "has no answer to the present prompt");
    }

    /** The next day's work goes on from what is there, and repeats nothing. */
    void assertWorkGoesOn() throws IOException, InterruptedException, SQLException {
        assertThat(json("scan").get("changes")).isEmpty();
        ReleaseStory.execute(project, "shop.db", "insert into orders values (4, 1, 100)");
        json("ingest --entity Orders");
        assertThat(json("describe sales_shop.orders").get("rows").asInt())
                .as("rows past the watermark")
                .isEqualTo(4);
        json("review approve marketing.contacts email");
        assertThat(project.read("governance/lake/marketing/contacts.yaml")).contains("The sign-in address.");

        try (Receiver webhook = new Receiver()) {
            project.environment.put("WEBHOOK", webhook.url());
            try (ReleaseServer server = new ReleaseServer(project)) {
                assertThat(rows(
                                server.api.get("/api/v1/review/approved").json(),
                                "/approved",
                                "dataset",
                                "column",
                                "reviewer"))
                        .containsExactly("drop:leads phone steward");
                assertThat(server.api.get("/api/v1/review/patch").expect(200).out())
                        .contains("+++ b/governance/drop/leads.yaml", "classification: personal");
                assertThat(server.api.get("/api/v1/kafka/set-aside").expect(200).out())
                        .contains("lineage-dead", "It is not JSON.");
                JsonNode alert = server.api.get("/api/v1/alerts").list("problems").stream()
                        .filter(problem -> problem.get("rule").asText().equals("row_count by country"))
                        .findFirst()
                        .orElseThrow();
                assertThat(Instant.parse(alert.get("since").asText())).isBefore(project.now);
                eventually(() -> assertThat(webhook.events()).contains("promise broken"));
                assertThat(Instant.parse(webhook.taken.get(0).at("/cadastre/at").asText()))
                        .as("the message that waited")
                        .isBefore(project.now);
            }
        }
    }

    private void history() {
        JsonNode customers = json("history shop:customers");
        assertThat(customers.get("versions")).hasSize(2);
        assertThat(rows(customers, "/versions/1/changes", "kind", "column")).containsExactly("added phone");
        assertThat(rows(json("history shop:carts"), "/events", "kind")).containsExactly("gone");

        Stores stores = new Stores(Project.open(project.folder), project.environment);
        try (var inventory = stores.inventory();
                var coverage = stores.coverage()) {
            var ids = inventory.datasets().stream()
                    .collect(Collectors.toMap(dataset -> dataset.name().toString(), dataset -> dataset.id()));
            assertThat(inventory.earlierRowCounts(ids.get("lake:sales_shop.orders")))
                    .extracting(count -> count.rows())
                    .containsExactly(2L);
            assertThat(inventory.partitions(ids.get("drop:clicks"), 10)).hasSize(2);
            assertThat(coverage.history(Group.ESTATE)).hasSize(2);
        }
    }

    private void runsAndLineage() {
        assertThat(json("runs sales_shop.orders").get("runs").findValuesAsText("state"))
                .hasSize(4)
                .containsOnly("COMPLETE");
        JsonNode runs = json("runs sales_shop.customers");
        assertThat(rows(runs, "/runs", "run_id")).contains("recent").doesNotContain("old");
        assertThat(runs.get("pruned_reads").toString()).contains("export");
        assertThat(rows(
                        json("lineage sales_shop.customers --downstream --column email"),
                        "/columns",
                        "dataset",
                        "column"))
                .contains("wh:dw.people address", "lake:marketing.contacts email");
    }

    private void proposals() {
        JsonNode queue = json("review");
        // The rejected draft for market stays closed.
        assertThat(rows(queue, "/classifications", "column", "classification"))
                .containsExactlyInAnyOrder("phone personal", "remark internal", "id internal", "email personal");
        JsonNode phone = json("review show drop:leads phone");
        assertThat(phone.get("description").asText()).isEqualTo("What it means.");
        assertThat(phone.get("stale").asBoolean()).isFalse();
        assertThat(phone.get("conflict").toString()).contains("detector");
    }

    private void readings() {
        JsonNode past = json("monitor --history gold.revenue");
        assertThat(rows(past, "/readings", "rule", "state")).contains("freshness kept", "row_count by country broken");
        assertThat(past.get("readings").findValuesAsText("evidence"))
                .anyMatch(text -> text.contains("\"DE\" with 1 row"));
    }

    private JsonNode json(String command) {
        return project.json(command.split(" ", -1)).expect(0).json();
    }

    /** Each item of a list, as some of its fields with spaces between. */
    private static List<String> rows(JsonNode answer, String list, String... fields) {
        return answer.requiredAt(list)
                .valueStream()
                .map(item -> Stream.of(fields)
                        .map(field -> item.required(field).asText())
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
