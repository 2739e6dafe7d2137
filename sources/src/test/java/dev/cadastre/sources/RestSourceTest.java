package dev.cadastre.sources;

import static dev.cadastre.sources.Catalogs.LEARNERS;
import static dev.cadastre.sources.Catalogs.document;
import static dev.cadastre.sources.Catalogs.limited;
import static dev.cadastre.sources.Catalogs.metadata;
import static dev.cadastre.sources.Catalogs.name;
import static dev.cadastre.sources.Catalogs.names;
import static dev.cadastre.sources.Catalogs.observe;
import static dev.cadastre.sources.Catalogs.open;
import static dev.cadastre.sources.Catalogs.sqlite;
import static dev.cadastre.sources.Catalogs.table;
import static dev.cadastre.sources.Catalogs.view;
import static dev.cadastre.sources.Catalogs.withNamespaces;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.source.Change;
import dev.cadastre.core.source.Observation;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.ScannedDataset;
import dev.cadastre.core.source.Source;
import dev.cadastre.sources.RestServer.Answer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.view.BaseView;
import org.apache.iceberg.view.View;
import org.apache.iceberg.view.ViewMetadata;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestSourceTest extends SourceContract {
    private RestServer server;

    @Override
    Catalog createCatalog() throws Exception {
        Catalog backend = sqlite(folder);
        server = new RestServer(backend);
        return backend;
    }

    @Override
    Source source() {
        return source(Map.of());
    }

    @AfterEach
    void stopServer() throws Exception {
        server.stop();
    }

    @Test
    void pagesAndOnlyReads() {
        IntStream.range(0, 9).forEach(n -> table(catalog, "n" + n % 3, "t" + n));

        assertThat(observe(source(Map.of("rest-page-size", "2"))).datasets()).hasSize(9);

        assertThat(server.requests)
                .allMatch(request -> request.startsWith("GET "))
                .anyMatch(request -> request.contains("pageToken=2"))
                .contains("GET /v1/namespaces/n0/tables/t0?snapshots=refs");
    }

    @Test
    void logsInWithATokenOrACredentialInEitherSpelling() {
        table(catalog, "crm", "learners");
        String good = "client-credentials-token:sub=reader";
        server.interceptor = (request, real) -> {
            String header = request.getHeader("Authorization");
            return request.getRequestURI().endsWith("tokens") || ("Bearer " + good).equals(header)
                    ? null
                    : Answer.error(401, "Unknown " + header);
        };

        for (Map<String, String> login : List.of(
                Map.of("token", good),
                Map.of("credential", "reader:s3cr3t"),
                Map.of(
                        "auth.type",
                        "oauth2",
                        "auth.oauth2.client_id",
                        "reader",
                        "auth.oauth2.client_secret",
                        "s3cr3t",
                        "auth.oauth2.token_url",
                        server.uri() + "/v1/oauth/tokens"))) {
            assertThat(names(observe(source(login)))).containsExactly("lake:crm.learners");
        }
        assertThatThrownBy(() -> source(Map.of("token", "hunter2")))
                .hasMessageContaining("refused the login (HTTP 401: Unknown Bearer ***).")
                .hasNoCause();
        server.interceptor = (request, real) ->
                new Answer(401, "{\"error\": \"invalid_client\", \"error_description\": \"not s3cr3t\"}");
        assertThatThrownBy(() -> source(Map.of("credential", "reader:s3cr3t")))
                .hasMessageContaining("refused the login (Not authorized: invalid_client: not ***).");
    }

    @Test
    void signsRequestsWithAwsKeys() {
        table(catalog, "crm", "learners");
        server.interceptor =
                (request, real) -> request.getHeader("Authorization").contains("Credential=the-key/")
                        ? null
                        : Answer.error(403, "Unsigned");

        Source source = source(Map.of(
                "rest.sigv4-enabled",
                "true",
                "client.region",
                "eu-west-1",
                "client.access-key-id",
                "the-key",
                "client.secret-access-key",
                "the-secret"));

        assertThat(names(observe(source))).containsExactly("lake:crm.learners");
    }

    @Test
    void copesWithAnOldServerThatIgnoresParentAndHasNoViews() {
        table(catalog, "crm", "learners");
        view(catalog, "crm", "daily");
        AtomicBoolean hasViews = new AtomicBoolean(true);
        server.interceptor = (request, real) -> switch (request.getRequestURI()) {
            case "/v1/config" ->
                new Answer(200, "{\"defaults\": {}, \"overrides\": {\"io-impl\": \"no.such.FileIO\"}}");
            case "/v1/namespaces" -> new Answer(200, "{\"namespaces\": [[\"crm\"]], \"next-page-token\": \"\"}");
            default -> request.getRequestURI().contains("/views") && !hasViews.get() ? new Answer(405, "<html>") : null;
        };

        assertThat(names(observe(source()))).containsExactly("lake:crm.daily", "lake:crm.learners");
        hasViews.set(false);
        Observation seen = observe(source(), name("crm", "gone"));

        assertThat(names(seen)).containsExactly("lake:crm.learners");
        assertThat(seen.failures()).isEmpty();
    }

    @Test
    void takesNeitherARefusedNamespaceNorAHiddenTableForGone() {
        table(catalog, "crm", "learners");
        table(catalog, "hr", "salaries");
        server.interceptor = (request, real) -> switch (request.getRequestURI()) {
            case "/v1/namespaces/hr/tables", "/v1/namespaces/crm/tables/hidden" -> Answer.error(403, "Not yours");
            case "/v1/namespaces/crm/tables" -> new Answer(200, "{\"identifiers\": []}");
            default -> null;
        };

        Observation seen = observe(source(), LEARNERS_NAME, name("crm", "hidden"), name("hr", "salaries"));

        assertThat(names(seen)).containsExactly("lake:crm.learners");
        assertThat(seen.failures())
                .allMatch(failure -> failure.problem().endsWith("denied access (HTTP 403: Not yours)."))
                .extracting(ReadFailure::path, ReadFailure::single)
                .containsExactly(tuple(List.of("hr"), false), tuple(List.of("crm", "hidden"), true));
    }

    @Test
    void retriesABusyServerButNotPastTheTimeout() {
        table(catalog, "crm", "learners");
        AtomicBoolean busy = new AtomicBoolean(true);
        server.interceptor = (request, real) -> busy.getAndSet(false) ? Answer.error(503, "Later") : null;
        assertThat(names(observe(source()))).containsExactly("lake:crm.learners");

        server.interceptor = (request, real) -> Answer.error(429, "Come back in an hour");
        assertThatThrownBy(() -> new Sources(Map.of(), false)
                        .open(limited(Map.of("uri", server.uri()), Duration.ofMillis(300), 1), folder))
                .hasMessageEndingWith("or raise sources.lake.timeout.")
                .hasMessageContaining("answer within 300 ms.");
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void boundsItsRequestsAndStopsAskingWhenEveryLoadFails() {
        withNamespaces(catalog, "crm", "any");
        String listing = IntStream.range(0, 1000)
                .mapToObj(n -> "{\"namespace\": [\"crm\"], \"name\": \"t" + n + "\"}")
                .collect(Collectors.joining(",", "{\"identifiers\": [", "]}"));
        Set<Integer> connections = ConcurrentHashMap.newKeySet();
        server.interceptor = (request, real) -> {
            if (request.getRequestURI().contains("/tables/")) {
                connections.add(request.getRemotePort());
                return Answer.error(401, "Expired");
            }
            return request.getRequestURI().endsWith("/tables") ? new Answer(200, listing) : null;
        };

        Observation seen = observe(new Sources(Map.of(), false)
                .open(limited(Map.of("uri", server.uri()), Duration.ofMinutes(1), 3), folder));

        assertThat(seen.failures())
                .singleElement()
                .extracting(ReadFailure::path)
                .isEqualTo(List.of());
        assertThat(server.requests).hasSizeLessThan(20);
        assertThat(connections).hasSizeBetween(1, 3);
    }

    @Test
    void tellsAFailedCommitFromALostAnswerAndHidesVendedCredentials() {
        Table table = table(catalog, "crm", "learners");
        String loaded = "{\"metadata\": " + TableMetadataParser.toJson(metadata(table))
                + ", \"storage-credentials\": [{\"prefix\": \"s3://\", \"config\": {\"s3.session-token\": \"v3nd3d\"}}]}";
        Function<ObservedDataset, List<Change>> planner = dataset -> document(dataset, "id", "Key.");

        for (int status : List.of(403, 504)) {
            server.interceptor = (request, real) -> request.getMethod().equals("POST")
                    ? Answer.error(status, "No v3nd3d")
                    : request.getRequestURI().endsWith("learners") ? new Answer(200, loaded) : null;
            CadastreException failure =
                    catchThrowableOfType(CadastreException.class, () -> update(LEARNERS_NAME, planner));
            assertThat(failure.code())
                    .isEqualTo(status == 403 ? ErrorCode.COMMIT_FAILED : ErrorCode.COMMIT_OUTCOME_UNKNOWN);
            assertThat(failure.problem()).contains("HTTP " + status + ": No ***");
        }

        server.interceptor = (request, real) -> {
            if (!request.getMethod().equals("POST")) {
                return null;
            }
            real.call();
            return Answer.error(504, "Lost");
        };
        assertThat(update(LEARNERS_NAME, planner)).hasSize(1);
        assertThat(metadata(table).previousFiles()).hasSize(1);
    }

    @Test
    void aRefusedListingOfChildrenIsAFailureWhereOtherParentsAreAnswered() {
        table(catalog, "a", "t");
        table(catalog, "b", "t");
        server.interceptor =
                (request, real) -> "b".equals(request.getParameter("parent")) ? new Answer(400, "{}") : null;

        assertThat(observe(source()).failures()).extracting(ReadFailure::path).containsExactly(List.of("b"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void putsBackAViewThatWasReplacedWhileTheCommitWasOnItsWay(boolean answerIsLost) {
        View view = view(catalog, "reports", "daily");
        AtomicBoolean first = new AtomicBoolean(true);
        server.interceptor = (request, real) -> {
            if (request.getMethod().equals("POST") && first.getAndSet(false)) {
                view.replaceVersion()
                        .withSchema(LEARNERS)
                        .withDefaultNamespace(Namespace.of("reports"))
                        .withQuery("spark", "select 2")
                        .commit();
                if (answerIsLost) {
                    real.call();
                    return new Answer(502, "");
                }
            }
            return null;
        };

        update(name("reports", "daily"), dataset -> document(dataset, "id", "Key."));

        ViewMetadata after = ((BaseView) view).operations().refresh();
        assertThat(after.currentVersion().representations().toString()).contains("select 2");
        assertThat(after.schema().findField("id").doc()).isEqualTo("Key.");
    }

    @Test
    void aScanShowsLabelsAndARescanAsksForNoCredentials() {
        Table table = Events.create(catalog, Events.BY_DAY, Map.of());
        Events.append(table, 1, "emea", 0);
        String loaded = "{\"metadata\": " + TableMetadataParser.toJson(metadata(table)) + """
                , "labels": {"object-labels": {"tier": "gold"}, "fields": [{"field-id": 3, "labels": {"pii": "no"}}]}}
                """;
        AtomicInteger delegations = new AtomicInteger();
        server.interceptor = (request, real) -> {
            if (request.getHeader("X-Iceberg-Access-Delegation") != null) {
                delegations.incrementAndGet();
                return Answer.error(403, "No credentials for you");
            }
            return request.getRequestURI().endsWith("events") ? new Answer(200, loaded) : null;
        };

        Scanned first = Scanned.scan(source());
        ScannedDataset again = first.rescan(source()).only();

        assertThat(first.only().contents().rows())
                .as("read with the source's own access")
                .isEqualTo(10);
        assertThat(again.labels()).isEqualTo(Map.of("tier", "gold", "column:region:pii", "no"));
        assertThat(delegations).hasValue(1);
    }

    @Test
    void aLongScanHidesTheCredentialsOfItsFirstTablesToo() {
        Table table = Events.create(catalog, Events.BY_DAY, Map.of());
        Events.append(table, 1, "emea", 0);
        String json = TableMetadataParser.toJson(metadata(table));
        String listing = IntStream.range(0, 300)
                .mapToObj(
                        n -> "{\"namespace\": [\"" + Events.NAME.namespace().get(0) + "\"], \"name\": \"t" + n + "\"}")
                .collect(Collectors.joining(",", "{\"identifiers\": [", "]}"));
        server.interceptor = (request, real) -> {
            String[] path = request.getRequestURI().split("/tables", -1);
            if (path.length == 1) {
                return null;
            }
            if (path[1].isEmpty()) {
                return new Answer(200, listing);
            }
            // The manifest list is missing, and its name quotes the table's token.
            String token = "v3nd3d-" + path[1].substring(1) + "-x";
            return new Answer(
                    200,
                    "{\"metadata\": " + json.replace("/snap-", "/" + token) + ", \"config\": {\"s3.session-token\": \""
                            + token + "\"}}");
        };

        assertThat(Scanned.scan(source()).failures)
                .hasSize(300)
                .allSatisfy(
                        failure -> assertThat(failure.problem()).contains("***").doesNotContain("v3nd3d"));
    }

    @Test
    void takesOnlyAnEmptyListingForEmpty() {
        table(catalog, "crm", "learners");
        Function<String, Observation> listing = body -> {
            server.interceptor =
                    (request, real) -> request.getRequestURI().endsWith("/tables") ? new Answer(200, body) : null;
            return observe(source());
        };

        assertThat(List.of(
                        "{}",
                        "{\"identifiers\": null}",
                        "{\"next-page-token\": null}",
                        "{\"identifiers\": [], \"more\": 1}"))
                .allSatisfy(body -> assertThat(listing.apply(body).failures()).isEmpty());
        assertThat(List.of(Answer.error(503, "Later").body(), "{\"message\": \"Later\"}", "[]", "null", ""))
                .allSatisfy(body -> assertThat(listing.apply(body).failures())
                        .singleElement()
                        .extracting(ReadFailure::problem)
                        .asString()
                        .contains("not in Iceberg's REST protocol"));
    }

    @Test
    void tellsAFailingTokenEndpointFromARefusedLogin() {
        server.interceptor = (request, real) -> new Answer(500, "<html>");

        assertThatThrownBy(() -> source(Map.of("credential", "reader:s3cr3t")))
                .hasMessageContaining("its token endpoint is busy or failing (HTTP 500).");
    }

    @Test
    void explainsAServerThatIsNoCatalog() {
        server.interceptor = (request, real) -> new Answer(200, "<html>Sign in</html>");
        assertThatThrownBy(this::source).hasMessageContaining("is not in Iceberg's REST protocol");
        server.interceptor = (request, real) -> new Answer(404, "<html>");
        assertThatThrownBy(this::source).hasMessageContaining("has no catalog at this address or for this warehouse");
    }

    private Source source(Map<String, String> more) {
        Map<String, String> properties = new HashMap<>(more);
        properties.put("uri", server.uri());
        return open(folder, "default", properties);
    }
}
