package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cadastre.app.server.http.Route;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The routes, their JSON and the MCP tools, on the first release's project. */
class GoldenRoutesTest {
    private static final String CUSTOMERS = "iceberg.sales_shop.customers";

    @TempDir
    Path folder;

    @Test
    void theServerKeepsItsRoutesAndTools() throws IOException, InterruptedException {
        Workspace project = Release.FIRST.openIn(folder);
        try (Receiver webhook = new Receiver()) {
            webhook.status = 500;
            project.environment.put("WEBHOOK", webhook.url());
            try (ReleaseServer server = new ReleaseServer(project)) {
                holdTools(server.api);
                GoldenRequests ask = new GoldenRequests(server.api);
                holdAddresses(server, ask);
                eventually(() -> assertThat(server.api
                                .get("/api/v1/status")
                                .json()
                                .at("/webhooks/0/problem")
                                .isTextual())
                        .isTrue());
                answers(ask);
                trino(server.api, ask);
                changes(server, ask);
                ask.hold("routes");

                List<String> held = new ArrayList<>(GoldenRequests.routes(Golden.recorded("routes")));
                held.addAll(GoldenGitIT.ROUTES);
                Golden.requireEntries(
                        server.server.routes().stream()
                                .map(GoldenRoutesTest::name)
                                .toList(),
                        held);
            }
        }
    }

    /** Each route's role and parameters, and the pages' addresses, which people keep as links. */
    private static void holdAddresses(ReleaseServer server, GoldenRequests ask) throws IOException {
        Golden addresses = new Golden();
        server.server.pageRoutes().forEach(page -> addresses.add("pages", name(page), "page"));
        for (Route route : server.server.routes()) {
            addresses.add(name(route), "role", route.role() == null ? "anyone" : Words.spelling(route.role()));
            JsonNode operation = ask.document
                    .path("paths")
                    .path(route.path())
                    .path(route.method().name().toLowerCase(Locale.ROOT));
            for (JsonNode listed : operation.path("parameters")) {
                JsonNode parameter = ask.resolved(listed);
                String name = parameter.get("name").asText();
                addresses.add(
                        name(route),
                        parameter.get("in").asText() + " " + name,
                        ask.resolved(parameter.get("schema")).path("type").asText());
                if (parameter.get("in").asText().equals("query")
                        && route.method().name().equals("GET")) {
                    assertThat(server.api.get(route.path() + "?" + name + "=").out())
                            .as("To refuse %s at %s is a break", name, route.path())
                            .doesNotContain("There is no parameter");
                }
            }
        }
        addresses.hold("addresses");
    }

    private static void answers(GoldenRequests ask) {
        ask.get(200, "/api/v1/dataset?name=gold.revenue");
        ask.get(200, "/api/v1/dataset?name=drop:clicks");
        ask.get(404, "/api/v1/dataset?name=no.such");
        ask.get(400, "/api/v1/dataset");
        ask.get(200, "/api/v1/search?q=revenue");
        ask.get(200, "/api/v1/search?column=email");
        ask.get(200, "/api/v1/graph?dataset=sales_shop.customers&direction=downstream");
        ask.get(200, "/api/v1/graph?dataset=gold.revenue&column=total&indirect=true");
        ask.get(200, "/api/v1/graph?dataset=gold.revenue&status=true");
        ask.get(200, "/api/v1/impact?dataset=sales_shop.customers");
        ask.get(200, "/api/v1/impact?dataset=sales_shop.orders&column=amount");
        ask.get(200, "/api/v1/runs/recent");
        ask.get(200, "/api/v1/trust?dataset=gold.revenue");
        ask.get(200, "/api/v1/alerts");
        ask.get(200, "/api/v1/silences");
        ask.get(200, "/api/v1/review");
        ask.get(200, "/api/v1/review/approved");
        ask.get(200, "/api/v1/review/patch");
        ask.get(200, "/api/v1/access/decisions");
        ask.get(200, "/api/v1/kafka/set-aside");
        ask.get(200, "/api/v1/status");
        ask.get(200, "/api/v1/openapi.json");
        ask.get(200, "/opa/bundle.tar.gz");
        ask.get(200, "/healthz");
        ask.get(200, "/metrics");
        // This project has no login provider. ServeOidcTest signs in.
        ask.get(404, "/auth/login");
        ask.get(404, "/auth/callback");
        ask.post(204, "/auth/logout", "");
        ask.post(200, "/mcp", message("ping", Map.of()));
    }

    private static void trino(Api api, GoldenRequests ask) {
        TrinoClient agent = new TrinoClient(api, "", "agent", List.of());
        Map<String, Object> table = TrinoClient.table(CUSTOMERS);
        Map<String, Object> email = Map.of(
                "column",
                Map.of(
                        "catalogName",
                        "iceberg",
                        "schemaName",
                        "sales_shop",
                        "tableName",
                        "customers",
                        "columnName",
                        "email",
                        "columnType",
                        "varchar"));
        Map.of(
                        "allow", Map.<String, Object>of("operation", "SelectFromColumns", "resource", table),
                        "batch", Map.<String, Object>of("operation", "FilterTables", "filterResources", List.of(table)),
                        "row-filters", Map.<String, Object>of("operation", "GetRowFilters", "resource", table),
                        "column-mask", Map.<String, Object>of("operation", "GetColumnMask", "resource", email),
                        "batch-column-masks",
                                Map.<String, Object>of("operation", "GetColumnMask", "filterResources", List.of(email)))
                .forEach((route, action) -> ask.note(200, "POST", "/trino/" + route, agent.send(route, action)));
    }

    private static void changes(ReleaseServer server, GoldenRequests ask) {
        String event = Api.event("golden", "dw.people", "dw.letters").replace("2026-06-01", "2026-01-15");
        ask.post(200, "/api/v1/lineage", event);
        ask.post(400, "/api/v1/lineage", "{}");
        ask.post(200, "/api/v1/lineage/batch", "[" + event + ", {}]");
        Result silence = ask.post(
                200, "/api/v1/silences", "{\"pattern\": \"shop:*\", \"duration\": \"1h\", \"reason\": \"Moving\"}");
        ask.delete(200, "/api/v1/silences/" + silence.json().get("id").asText());
        ask.post(200, "/api/v1/review", server.approval("drop:leads", "remark"));
        ask.delete(200, "/api/v1/review/approved?dataset=drop:leads&column=remark");
    }

    private static void holdTools(Api api) throws IOException {
        Golden tools = new Golden();
        List<String> offered = new ArrayList<>();
        for (JsonNode tool :
                api.post("/mcp", message("tools/list", Map.of())).json().at("/result/tools")) {
            String name = tool.get("name").asText();
            offered.add(name);
            List<String> required = tool.at("/inputSchema/required")
                    .valueStream()
                    .map(JsonNode::asText)
                    .toList();
            tool.at("/inputSchema/properties").properties().forEach(argument -> {
                String about = name + " arguments";
                tools.add(
                        about,
                        argument.getKey(),
                        argument.getValue().get("type").asText());
                argument.getValue()
                        .findValues("enum")
                        .forEach(choices -> choices.forEach(
                                choice -> tools.add(about, argument.getKey() + "=" + choice.asText(), "choice")));
                if (!required.contains(argument.getKey())) {
                    tools.add(about, argument.getKey() + " may be", "absent");
                }
            });
        }
        call(api, tools, "search", Map.of("query", "revenue"));
        call(api, tools, "search", Map.of("column", "email", "limit", 1));
        call(api, tools, "describe", Map.of("dataset", "gold.revenue"));
        call(api, tools, "describe", Map.of("dataset", "no.such"));
        call(api, tools, "lineage", Map.of("dataset", "gold.revenue"));
        call(api, tools, "lineage", Map.of("dataset", "gold.revenue", "column", "total"));
        call(api, tools, "impact", Map.of("dataset", "sales_shop.customers"));
        call(api, tools, "trust", Map.of("dataset", "gold.revenue"));

        tools.hold("tools");
        Golden.requireEntries(offered, Golden.recorded("tools").subjects());
    }

    private static void call(Api api, Golden tools, String tool, Map<String, Object> arguments) {
        JsonNode result = api.post("/mcp", message("tools/call", Map.of("name", tool, "arguments", arguments)))
                .expect(200)
                .json()
                .path("result");
        tools.addJson(tool + (result.path("isError").asBoolean() ? " error" : ""), result.path("structuredContent"));
    }

    private static String message(String method, Map<String, Object> parameters) {
        return Json.oneLine(Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", parameters));
    }

    private static String name(Route route) {
        return route.method().name() + " " + route.path();
    }
}
