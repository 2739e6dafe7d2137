package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static dev.cadastre.app.cli.TrinoClient.catalog;
import static dev.cadastre.app.cli.TrinoClient.function;
import static dev.cadastre.app.cli.TrinoClient.schema;
import static dev.cadastre.app.cli.TrinoClient.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.app.server.auth.Tokens;
import dev.cadastre.core.text.Json;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ServeDecisionsTest extends ServeTestBase {
    private static final String LOG = "/api/v1/access/decisions";
    private static final String TAB = "/dataset/access?name=lake:crm.learners";
    private static final String PEOPLE = "lake.crm.learners";
    private static final String POLICY = """
            users: {agent: {country: a-private-attribute}}
            groups:
              support:
                members: [agent]
                grants: [{datasets: "lake:crm.learners", sees: personal, rows: "country = ${user.country}"}]
              analysts: {members: [analyst], grants: [{datasets: "lake:*", sees: internal, mask: hash}]}
              stale: {grants: [{datasets: "lake:*", rows: "gone = 1"}]}
            """;

    private TrinoClient start(String policy) {
        project.write("governance/access.yaml", policy);
        serve();
        return new TrinoClient(api, "", "analyst", List.of());
    }

    @Test
    void aQuerysRequestsAndItsRepeatsAreOneEntryAndAreWrittenAtTheStop() {
        TrinoClient analyst = start(POLICY);
        select(analyst, "email", "country");
        select(analyst, "country", "email");
        select(analyst.as("agent"), "email");
        analyst.as("stranger").filters(PEOPLE);
        analyst.lists("FilterTables", TrinoClient::table, PEOPLE, "other.a.b");
        analyst.may("ShowTables", schema("other.a"));
        analyst.may("ExecuteProcedure", function("lake.system.register_table"));
        analyst.may("Teleport", Map.of());
        analyst.reads("other.a.b");
        assertThat(api.get("/metrics").out())
                .contains("cadastre_access_decisions_total{mode=\"enforce\",outcome=\"restricted\"} 3.0")
                .contains("cadastre_access_decisions_lost_total 0.0");

        server.close();

        Result logged = project.json("access", "log");
        assertThat(lines(logged))
                .containsExactlyInAnyOrder(
                        "analyst SelectFromColumns lake.crm.learners restricted {\"email\":\"redact\"} false 2",
                        "agent SelectFromColumns lake.crm.learners restricted {} true 1",
                        "stranger AccessCatalog lake.crm.learners denied {} false 1",
                        "analyst ExecuteProcedure lake.system.register_table denied {} false 1",
                        "analyst Unknown  denied {} false 1",
                        "analyst SelectFromColumns other.a.b denied {} false 1");
        assertThat(logged.out()).doesNotContain("a-private-attribute");
        assertThat(project.run("access", "log", "crm", "--outcome", "restricted")
                        .expect(0)
                        .out())
                .contains("masks email (redact)", "rows filtered")
                .doesNotContain("stranger");
    }

    @Test
    void auditModeShowsWhatEnforcingWouldChange() throws InterruptedException {
        TrinoClient analyst = start(POLICY + "mode: audit\n");
        select(analyst, "email");
        select(analyst, "email", "country");
        select(analyst, "country");
        select(analyst.as("<b>stranger"), "email");
        assertThat(analyst.may("ExecuteFunction", function("lake.system.table_changes")))
                .isTrue();

        eventually(() -> assertThat(lines(api.get(LOG + "?unenforced=true&summary=true")))
                .containsExactlyInAnyOrder(
                        "analyst SelectFromColumns lake.crm.learners restricted {\"email\":\"redact\"} false 2",
                        "<b>stranger SelectFromColumns lake.crm.learners denied {} false 1",
                        "analyst ExecuteFunction lake.system.table_changes denied {} false 1"));
        assertThat(api.get(TAB).expect(200).out())
                .contains("Audit mode.", "would be denied", "would be restricted", "&lt;b&gt;stranger")
                .contains("country = ${user.country}", "mask: redact", "its filter reads gone")
                .doesNotContain("<b>", ">allowed<");
    }

    @Test
    void onlyAStewardSeesWhoReadWhat() throws InterruptedException {
        Map<String, String> tokens = new HashMap<>();
        project.append("cadastre.yaml", "auth:\n  tokens:\n");
        for (String role : List.of("engine", "reader", "steward")) {
            tokens.put(role, Tokens.generate());
            project.append(
                    "cadastre.yaml",
                    "    %s: {sha256: %s, role: [%s]}\n".formatted(role, Tokens.hash(tokens.get(role)), role));
        }
        start(POLICY);
        Map<String, Object> context =
                Map.of("identity", Map.of("user", "somebody"), "queryId", "20260601_120000_00001_abcde");
        Map<String, Object> action = Map.of("operation", "SelectFromColumns", "resource", table(PEOPLE));
        api.post(
                        "/trino/allow?token=" + tokens.get("engine"),
                        Json.oneLine(Map.of("input", Map.of("context", context, "action", action))))
                .expect(200);
        Api steward = api.bearing(tokens.get("steward"));
        Api reader = api.bearing(tokens.get("reader"));

        eventually(() -> assertThat(steward.get(LOG).out())
                .contains("somebody", "20260601_120000_00001_abcde")
                .doesNotContain(tokens.get("engine")));
        assertThat(steward.get(TAB).out()).contains("somebody", "20260601_120000_00001_abcde");
        assertThat(reader.get(TAB).expect(200).out())
                .contains("analysts", "<dt>Denied</dt><dd>1</dd>")
                .doesNotContain("somebody");
        reader.get(LOG).expect(403);
        api.bearing(tokens.get("engine")).get(LOG).expect(403);
        for (String query : List.of(
                "since=lately",
                "since=2026-13-01",
                "since=1d&until=2d",
                "outcome=maybe",
                "limit=10001",
                "dataset=%22",
                "usr=a")) {
            steward.get(LOG + "?" + query).expect(400);
        }
    }

    @Test
    void queriesAreAnsweredWhileTheStoreIsLockedAndLoggedAfterwards() throws Exception {
        TrinoClient analyst = start(POLICY);
        select(analyst, "email");
        eventually(() -> assertThat(api.get(LOG).list("decisions")).hasSize(1));

        try (Connection other =
                        DriverManager.getConnection("jdbc:sqlite:" + project.folder.resolve(".cadastre/store.db"));
                Statement statement = other.createStatement()) {
            statement.execute("begin immediate");
            select(analyst.as("agent"), "email");
            assertThat(api.get(STATUS).json().at("/decision_log/waiting").asInt())
                    .isPositive();
        }

        eventually(() -> assertThat(api.get(LOG).list("decisions")).hasSize(2));
    }

    @Test
    void aReadThatOnlyLookedLikeAProbeIsLogged() {
        TrinoClient analyst = start(POLICY);
        analyst.masks(PEOPLE, "email", "$path");
        analyst.may("SelectFromColumns", table(PEOPLE, "columns", List.of("email")));

        server.close();

        assertThat(project.json("access", "log").list("decisions")).hasSize(1);
    }

    @Test
    void aCatalogWithoutAnAliasIsNotBlamedOnTheGrants() {
        start(POLICY).may("AccessCatalog", TrinoClient.catalog("iceberg"));

        server.close();

        assertThat(project.run("access", "log").out()).contains("no source in cadastre.yaml has an alias");
    }

    @Test
    void oldEntriesAreForgotten() throws InterruptedException {
        select(start(POLICY), "email");
        server.close();
        assertThat(project.json("access", "log").list("decisions")).hasSize(1);

        project.append("cadastre.yaml", "serve: {keep_decisions: 2d}\n");
        serve(Clock.offset(Clock.systemUTC(), Duration.ofDays(3)));

        eventually(() -> assertThat(api.get(LOG).list("decisions")).isEmpty());
    }

    @Test
    void withoutAPolicyTheTabSaysSo() {
        serve();

        assertThat(api.get(TAB).expect(200).out()).contains("has no access.yaml", "None is logged");
    }

    private static void select(TrinoClient user, String... columns) {
        user.may("AccessCatalog", catalog("lake"));
        user.filters(PEOPLE);
        // The client asks both mask routes, so Trino's probe of each masked column comes twice too.
        for (String masked :
                user.masks(PEOPLE, "learner_id", "email", "country", "$path").keySet()) {
            user.may("SelectFromColumns", table(PEOPLE, "columns", List.of(masked)));
            user.may("SelectFromColumns", table(PEOPLE, "columns", List.of(masked)));
        }
        user.may("SelectFromColumns", table(PEOPLE, "columns", List.of(columns)));
    }

    private static List<String> lines(Result answer) {
        return answer.list("decisions").stream()
                .map(entry -> Stream.of(
                                "user", "operation", "resource", "outcome", "column_masks", "row_filter", "count")
                        .map(entry::get)
                        .map(value -> value.isObject() ? value.toString() : value.asText())
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
