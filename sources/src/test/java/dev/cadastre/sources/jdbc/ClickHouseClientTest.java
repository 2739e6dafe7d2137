package dev.cadastre.sources.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.cadastre.core.source.SourceKind;
import dev.cadastre.core.source.SourceSettings;
import dev.cadastre.sources.secret.Redactor;
import dev.cadastre.sources.support.ResolvedSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Answers that no sound ClickHouse gives. */
class ClickHouseClientTest {
    private HttpServer server;

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aResultWithoutEndIsRefused() throws IOException {
        ClickHouseClient client = answering(200, "{\"data\": [", true);

        assertThatThrownBy(() -> client.query("SELECT 1", 1 << 16)).hasMessageContaining("is larger than");
    }

    @Test
    void anErrorWithoutEndIsToldByItsStart() throws IOException {
        ClickHouseClient client = answering(500, "Code: 60. DB::Exception: No such table\n", true);

        assertThatThrownBy(() -> client.query("SELECT 1")).hasMessage("No such table");
        assertThatThrownBy(() -> client.rows("SELECT 1", row -> {})).hasMessage("No such table");
    }

    @Test
    void anAnswerOfJustTheLimitIsRead() throws IOException, SQLException {
        String answer = "{\"data\": [7]}";
        ClickHouseClient client = answering(200, answer, false);
        List<Map<?, ?>> rows = new ArrayList<>();

        client.rows("SELECT 1", rows::add);

        assertThat(rows).containsExactly(Map.of("data", List.of(7)));
        assertThat(client.query("SELECT 1", answer.length())).hasToString("[7]");
    }

    @Test
    void aLongStreamArrivesWhole() throws IOException, SQLException {
        String answer = "1\tZoë\n".repeat(30_000);

        try (InputStream text = answering(200, answer, false).stream("SELECT 1")) {
            assertThat(text.read()).isEqualTo('1');
            assertThat(new String(text.readAllBytes(), UTF_8)).isEqualTo(answer.substring(1));
            assertThat(text.read()).isEqualTo(-1);
        }
    }

    @Test
    void aStreamThatFallsSilentTimesOut() throws IOException, SQLException {
        ClickHouseClient client = answering(200, "", false);
        server.removeContext("/");
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write('1');
            exchange.getResponseBody().flush();
        });
        // The first request loads the client's classes, which the short limit is not meant for.
        client.stream("SELECT 1").close();

        try (InputStream text = client.within("default", 2000).stream("SELECT 1")) {
            assertThatThrownBy(text::readAllBytes).hasRootCauseInstanceOf(SocketTimeoutException.class);
        }
    }

    private ClickHouseClient answering(int status, String start, boolean endless) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(status, 0);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(start.getBytes(UTF_8));
                while (endless) {
                    out.write(" ".repeat(8192).getBytes(UTF_8));
                }
            }
        });
        server.start();
        Map<String, String> properties = Map.of(
                "url", "jdbc:clickhouse://127.0.0.1:" + server.getAddress().getPort());
        SourceSettings settings = SourceSettings.of("shop", SourceKind.JDBC, "default", properties);
        return new ClickHouseClient(new Address(
                new ResolvedSource(settings, "default", properties, Path.of("."), Map.of(), false, new Redactor())));
    }
}
