package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cadastre.app.server.logging.LibraryLog;
import dev.cadastre.app.server.state.Log;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class ServeLogTest extends ServeTestBase {
    private static final Clock NOON = Clock.fixed(Instant.parse("2026-06-01T12:00:00Z"), ZoneOffset.UTC);

    @AfterEach
    void silenceLibraries() {
        LibraryLog.sendTo(null);
    }

    @Test
    void anEntryIsOneLineInEitherFormat() {
        for (Log.Format format : Log.Format.values()) {
            open(format, Log.Level.INFO)
                    .event("scan.finished")
                    .with("datasets", 2)
                    .info("Two \"\nlines.");
        }

        assertThat(log.toString().lines())
                .containsExactly(
                        "2026-06-01T12:00:00Z info: Two \"\\nlines.",
                        "{\"time\":\"2026-06-01T12:00:00.000Z\",\"level\":\"info\",\"event\":\"scan.finished\","
                                + "\"message\":\"Two \\\"\\\\nlines.\",\"fields\":{\"datasets\":2}}");
    }

    @Test
    void theLevelHoldsBackLesserEntriesAndAFailureKeepsItsMessageOut() {
        Log warnings = open(Log.Format.JSON, Log.Level.WARNING);
        warnings.info("Quiet.");
        warnings.warn("Loud.");
        warnings.failure("Pruning", new IllegalStateException("hunter2"));

        assertThat(entries()).extracting(entry -> entry.get("level").asText()).containsExactly("warning", "error");
        assertThat(entries().get(1).at("/fields/task").asText()).isEqualTo("Pruning");
        assertThat(log.toString()).contains("IllegalStateException").doesNotContain("hunter2");
    }

    @Test
    void theRequestLogHoldsNothingThatTheCallerTyped() throws Exception {
        logOptions = new Log.Options(Log.Format.JSON, Log.Level.INFO, true);
        serve();

        api.get("/healthz").expect(200);
        api.bearing("hunter2").get("/api/v1/runs/hunter2").expect(404);
        api.get("/api/v1/search?q=hunter2");
        api.post("/trino/allow?token=hunter2", "hunter2");
        api.get("/hunter2").expect(404);
        api.raw("hunter2 /healthz HTTP/1.1", "Host: localhost");
        api.raw("GET /%zz?token=hunter2 HTTP/1.1", "Host: localhost");

        eventually(() -> assertThat(entries())
                .filteredOn(entry -> entry.get("event").asText().equals("request"))
                .extracting(entry -> entry.at("/fields/route").asText())
                .containsExactlyInAnyOrder(
                        "/api/v1/runs/{runId}", "/api/v1/search", "/trino/allow", "none", "none", "none"));
        assertThat(log.toString())
                .contains("\"status\":404", "\"caller\":\"local\"", "\"client\":\"127.0.0.1\"")
                .doesNotContainIgnoringCase("hunter2");
    }

    @Test
    void requestsAreNotLoggedUnlessAskedFor() {
        serve();
        api.get(STATUS).expect(200);
        server.close();

        assertThat(log.toString()).doesNotContain(STATUS);
    }

    @Test
    void librariesAreHeardOnceAndWithoutSecrets() {
        LibraryLog.sendTo(open(Log.Format.TEXT, Log.Level.INFO));
        LibraryLog.redactor().learnVariable("KAFKA_PASSWORD", "hunter2hunter2");

        for (int attempt = 0; attempt < 50; attempt++) {
            LoggerFactory.getLogger("org.apache.kafka.Probe").warn("No login to {} with {}", "b1", "hunter2hunter2");
        }
        LoggerFactory.getLogger("org.apache.kafka.Probe").info("Chatter");
        LoggerFactory.getLogger("org.eclipse.jetty.Probe").warn("Bad {}", "/?q=ada", new IllegalStateException("ada"));
        LoggerFactory.getLogger("org.apache.parquet.Probe").error("Bad value ada");

        assertThat(log.toString())
                .contains("warning: Kafka: No login to b1 with ${KAFKA_PASSWORD}")
                .contains("warning: Jetty: Bad {} (IllegalStateException)")
                .doesNotContain("Chatter", "ada");
        // Once more if the minute has turned meanwhile.
        assertThat(log.toString().lines()).hasSizeLessThanOrEqualTo(3);
    }

    @Test
    void aFailureToStartIsJsonToo() {
        project.write("cadastre.yaml", "version: 1\n");

        Result failed = project.run("serve", "--log-format", "json").expect(2);

        assertThat(failed.err().lines()).hasSize(1);
        assertThat(new Result(2, failed.err(), "").json().get("event").asText()).isEqualTo("server.failed");
        assertThat(project.run("serve", "--log-level", "eror").expect(2).err()).contains("Did you mean error?");
    }

    private Log open(Log.Format format, Log.Level least) {
        return new Log(new PrintWriter(log), NOON, new Log.Options(format, least, false));
    }

    private List<JsonNode> entries() {
        String text = log.toString();
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .map(line -> new Result(0, line, "").json())
                .toList();
    }
}
