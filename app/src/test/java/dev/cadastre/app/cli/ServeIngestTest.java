package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static dev.cadastre.app.cli.Api.code;
import static dev.cadastre.app.cli.Api.event;
import static dev.cadastre.app.cli.Api.gzip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.events.EventReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServeIngestTest extends ServeTestBase {
    @BeforeEach
    void start() {
        project.append("cadastre.yaml", "serve: {scan_every: off}\n");
        serve();
    }

    @Test
    void anEventShowsInTheNextQueryZippedOrNot() throws IOException {
        api.post(EVENTS, event("r1", "dw.a", "dw.b")).expect(200);
        api.with("Content-Encoding", "gzip")
                .post(EVENTS, gzip(event("r2", "dw.b", "dw.c").getBytes(UTF_8)))
                .expect(200);
        // Large enough to pass through a file.
        api.post(EVENTS, " ".repeat(1 << 20) + event("r3", "dw.c", "dw.d")).expect(200);

        assertThat(api.get("/api/v1/graph?dataset=wh:dw.d&column=email").list("columns"))
                .extracting(column -> column.get("dataset").asText())
                .contains("wh:dw.a", "wh:dw.b", "wh:dw.c");
        assertThat(api.get("/api/v1/graph?dataset=wh:dw.a&direction=downstream&depth=1")
                        .out())
                .contains("wh:dw.b")
                .doesNotContain("wh:dw.c");
        assertThat(api.get("/api/v1/runs/r2").json().get("state").asText()).isEqualTo("COMPLETE");
        assertThat(api.get("/metrics").out()).contains("cadastre_events_total{outcome=\"accepted\"} 3.0");
    }

    @Test
    void aBatchReportsEachBadEventAndKeepsTheRest() throws SQLException {
        api.post(EVENTS, event("first", "dw.a", "dw.b")).expect(200);
        onStore(
                "create trigger refuse before insert on cadastre_runs when new.run_id = 'refused' begin select raise(abort, 'no'); end");

        Result answer = api.post(
                BATCH,
                List.of(
                                "{}",
                                event("kept", "dw.a", "dw.b"),
                                event("refused", "dw.a", "dw.b"),
                                "7",
                                event("too", "dw.a", "dw.b"))
                        .toString());

        assertThat(answer.expect(200).json().get("status").asText()).isEqualTo("partial_success");
        assertThat(answer.json().get("summary"))
                .hasToString("{\"received\":5,\"successful\":2,\"failed\":3,\"retriable\":1,\"non_retriable\":2}");
        assertThat(answer.list("failed_events"))
                .extracting(failed -> failed.get("index") + " " + failed.get("retriable"))
                .containsExactly("0 false", "2 true", "3 false");
        api.get("/api/v1/runs/kept").expect(200);
        api.get("/api/v1/runs/too").expect(200);
        api.get("/api/v1/runs/refused").expect(404);
        assertThat(api.post(BATCH, "[]").expect(200).json().get("status").asText())
                .isEqualTo("success");

        Result refused = api.post(EVENTS, event("refused", "dw.a", "dw.b"));
        assertThat(code(refused)).isEqualTo("503 store-failed");
        assertThat(Api.header(refused, "retry-after")).isEqualTo("1");
        onStore("drop trigger refuse");
        api.post(EVENTS, event("refused", "dw.a", "dw.b")).expect(200);
    }

    @Test
    void badBodiesAreRefusedWithTheirCause() throws IOException {
        Api zipping = api.with("Content-Encoding", "gzip");
        byte[] zipped = gzip(event("r", "dw.a", "dw.b").getBytes(UTF_8));

        assertThat(api.post(EVENTS, event("r", "dw.a", "dw.b").replace("T10:00:00Z", ""))
                        .expect(400)
                        .out())
                .contains("eventTime");
        for (Result answer : List.of(
                api.post(EVENTS, ""),
                api.post(EVENTS, "{\"run\": "),
                api.post(EVENTS, "[".repeat(100_000)),
                api.post(EVENTS, zipped),
                api.post(BATCH, "{}"),
                zipping.post(EVENTS, "{}"),
                zipping.post(EVENTS, ""),
                zipping.post(EVENTS, Arrays.copyOf(zipped, zipped.length - 4)))) {
            assertThat(code(answer)).isEqualTo("400 event-invalid");
        }
        assertThat(code(api.with("Content-Encoding", "br").post(EVENTS, "{}"))).isEqualTo("415 encoding-unsupported");
    }

    @Test
    void aBodyPastTheLimitIsRefusedByHeaderByStreamAndUnzipped() throws Exception {
        byte[] tooLarge = new byte[EventReader.MAX_BYTES + 1];

        assertThat(api.raw("POST " + EVENTS + " HTTP/1.1", "Host: localhost", "Content-Length: " + tooLarge.length))
                .startsWith("HTTP/1.1 413");
        assertThat(code(api.post(
                        EVENTS, HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(tooLarge)))))
                .isEqualTo("413 body-too-large");
        assertThat(code(api.with("Content-Encoding", "gzip").post(BATCH, gzip(tooLarge))))
                .isEqualTo("413 body-too-large");
        eventually(() -> assertThat(api.get("/metrics").out()).contains("cadastre_ingest_in_flight_bytes 0.0"));
    }

    @Test
    void moreStalledSendersThanThreadsHoldUpNobody() throws Exception {
        List<Socket> stalled = new ArrayList<>();
        try {
            for (int sender = 0; sender < 420; sender++) {
                stalled.add(api.begin(
                        "POST " + EVENTS + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: 60000000\r\n\r\n{"));
            }
            eventually(() -> assertThat(api.get("/metrics").out()).contains("cadastre_ingest_in_flight_bytes 420.0"));

            api.post(EVENTS, " ".repeat(1 << 20) + event("r", "dw.a", "dw.b")).expect(200);
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
        eventually(() -> assertThat(api.get("/metrics").out()).contains("cadastre_ingest_in_flight_bytes 0.0"));
    }

    private void onStore(String sql) throws SQLException {
        try (Connection store =
                        DriverManager.getConnection("jdbc:sqlite:" + project.folder.resolve(".cadastre/store.db"));
                Statement statement = store.createStatement()) {
            statement.execute(sql);
        }
    }
}
