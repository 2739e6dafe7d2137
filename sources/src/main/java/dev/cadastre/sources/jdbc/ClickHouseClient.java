package dev.cadastre.sources.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cadastre.core.text.Percent;
import dev.cadastre.core.text.Words;
import dev.cadastre.sources.support.BoundedBody;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** ClickHouse's HTTP interface, which its JDBC driver wraps. Asking it directly needs no jar, and suits any version. */
final class ClickHouseClient {
    private static final Pattern URL = Pattern.compile("jdbc:\\w+:(?:(https?):)?(//.*)");
    private static final Pattern ERROR = Pattern.compile("Code: (\\d+).*?DB::Exception: (.*)");
    private static final Pattern ERROR_SUFFIX = Pattern.compile("(, e\\.what\\(\\) =| \\(version ).*");
    private static final int PLAIN_PORT = 8123;
    private static final int TLS_PORT = 8443;
    private static final int LONGEST_URL = 16_000;
    private static final int MOST_BYTES = 256 << 20;
    private static final int LONGEST_ERROR = 1 << 20;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient http;
    private final int timeoutMillis;
    private final String endpoint;
    private final String database;
    private final String authorization;

    ClickHouseClient(Address address) {
        address.refuseLoginInUrl();
        Matcher url = URL.matcher(address.url());
        URI server = url.matches() ? parse(url.group(2)) : null;
        if (server == null || server.getHost() == null) {
            throw address.invalid(
                    "is not the URL of one ClickHouse server", "Write it as jdbc:clickhouse://host:8123/database.");
        }
        Map<String, String> options = address.properties();
        for (String option : requireNonNullElse(server.getRawQuery(), "").split("&", -1)) {
            String[] pair = option.split("=", 2);
            options.putIfAbsent(pair[0], pair.length == 2 ? Percent.decodeIfEncoded(pair[1]) : "true");
        }
        boolean tls = "https".equals(url.group(1))
                || server.getPort() == TLS_PORT
                || options.getOrDefault("ssl", "false").matches("(?i)true|1");
        int port = server.getPort() >= 0 ? server.getPort() : tls ? TLS_PORT : PLAIN_PORT;
        String login = options.getOrDefault("user", "default") + ":" + options.getOrDefault("password", "");
        this.http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        this.timeoutMillis = address.timeoutMillis();
        this.database = options.getOrDefault("database", server.getPath().replaceAll("^/|/$", ""));
        this.authorization = "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
        this.endpoint = (tls ? "https://" : "http://") + server.getHost() + ":" + port + "/?wait_end_of_query=1"
                + (database.isEmpty() ? "" : "&database=" + URLEncoder.encode(database, UTF_8));
    }

    private ClickHouseClient(ClickHouseClient other, String database, int timeoutMillis) {
        this.http = other.http;
        this.timeoutMillis = timeoutMillis;
        this.database = database;
        this.authorization = other.authorization;
        this.endpoint =
                other.endpoint.replaceFirst("&database=.*", "") + "&database=" + URLEncoder.encode(database, UTF_8);
    }

    /** The same login, in another database and with another time limit. */
    ClickHouseClient within(String otherDatabase, int otherMillis) {
        return new ClickHouseClient(this, otherDatabase, otherMillis);
    }

    private static @Nullable URI parse(String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException malformed) {
            return null;
        }
    }

    /** The database that the URL names, or the empty text. */
    String database() {
        return database;
    }

    /** The rows, each an object. It is a GET, which the server runs read-only. */
    JsonNode query(String sql) throws SQLException {
        return query(sql, MOST_BYTES);
    }

    JsonNode query(String sql, int mostBytes) throws SQLException {
        byte[] answer = send(
                HttpRequest.newBuilder(
                        URI.create(endpoint + "&query=" + URLEncoder.encode(sql + " FORMAT JSON", UTF_8))),
                new BoundedBody(mostBytes));
        if (answer.length > mostBytes) {
            throw new SQLException("its answer is larger than " + Words.size(mostBytes));
        }
        try {
            JsonNode result = JSON.readTree(answer);
            if (result.path("data").isArray() && !result.has("exception")) {
                return result.path("data");
            }
        } catch (IOException broken) {
            // Its message would quote the answer, which may hold a partition's value.
        }
        throw new SQLException("its answer is not a whole result from ClickHouse's HTTP interface");
    }

    /** Hands on each row as it arrives. A query too long for a URL is posted. */
    void rows(String sql, Consumer<Map<?, ?>> taker) throws SQLException {
        String query = sql + " FORMAT JSONEachRow";
        String url = endpoint + "&query=" + URLEncoder.encode(query, UTF_8);
        JsonLines lines = new JsonLines(taker);
        send(
                url.length() <= LONGEST_URL ? HttpRequest.newBuilder(URI.create(url)) : post(query),
                HttpResponse.BodySubscribers.fromLineSubscriber(lines, unused -> new byte[0], UTF_8, "\n"));
        if (lines.broken()) {
            throw new SQLException("its answer is not a whole result from ClickHouse's HTTP interface");
        }
    }

    /** The answer as it arrives. It is a GET, and the server sends nothing until the query has succeeded. */
    InputStream stream(String sql) throws SQLException {
        HttpResponse<InputStream> response = exchange(
                HttpRequest.newBuilder(URI.create(endpoint + "&query=" + URLEncoder.encode(sql, UTF_8))),
                HttpResponse.BodyHandlers.ofInputStream());
        InputStream body = new TimedBody(response.body(), timeoutMillis);
        if (response.statusCode() == 200) {
            return body;
        }
        try (InputStream error = body) {
            throw refusal(response.statusCode(), new String(error.readNBytes(LONGEST_ERROR), UTF_8));
        } catch (IOException failure) {
            throw new SQLException(failure);
        }
    }

    void execute(String sql) throws SQLException {
        send(post(sql), new BoundedBody(LONGEST_ERROR));
    }

    private HttpRequest.Builder post(String sql) {
        return HttpRequest.newBuilder(URI.create(endpoint)).POST(HttpRequest.BodyPublishers.ofString(sql));
    }

    private byte[] send(HttpRequest.Builder request, HttpResponse.BodySubscriber<byte[]> result) throws SQLException {
        HttpResponse<byte[]> response =
                exchange(request, head -> head.statusCode() == 200 ? result : new BoundedBody(LONGEST_ERROR));
        if (response.statusCode() != 200) {
            throw refusal(response.statusCode(), new String(response.body(), UTF_8));
        }
        return response.body();
    }

    private <T> HttpResponse<T> exchange(HttpRequest.Builder request, HttpResponse.BodyHandler<T> body)
            throws SQLException {
        CompletableFuture<HttpResponse<T>> pending =
                http.sendAsync(request.header("Authorization", authorization).build(), body);
        try {
            return pending.get(timeoutMillis, TimeUnit.MILLISECONDS);
        } catch (ExecutionException failure) {
            throw new SQLException(failure.getCause());
        } catch (TimeoutException late) {
            throw new SQLTimeoutException(late);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new SQLException("the wait for its answer was interrupted", "08000", interrupted);
        } finally {
            if (!pending.isDone()) {
                pending.cancel(true);
            }
        }
    }

    private static SQLException refusal(int status, String body) {
        Matcher error = ERROR.matcher(body);
        if (error.find()) {
            String message = ERROR_SUFFIX.matcher(error.group(2)).replaceFirst("");
            return new SQLException(message, "HY000", Integer.parseInt(error.group(1)));
        }
        return new SQLException(
                "it answered with status " + status + ", and not as ClickHouse's HTTP port (8123) does", "08000");
    }
}
