package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cadastre.app.server.Server;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.report.Style;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A server over a release's project, whose clock runs on from the project's time. Its first jobs have ended. */
final class ReleaseServer implements AutoCloseable {
    final Server server;
    final Api api;

    ReleaseServer(Workspace project) throws InterruptedException {
        StringWriter log = new StringWriter();
        Clock clock = Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), project.now));
        Shell shell = new Shell(
                new PrintWriter(log),
                new PrintWriter(log),
                project.folder,
                project.environment,
                clock,
                Style.PLAIN,
                false);
        server =
                Server.start(project.folder, "127.0.0.1", 0, ServeCommand.backend(Project.open(project.folder), shell));
        api = new Api(server.port()).bearing("steward");
        try {
            eventually(() -> {
                JsonNode status = api.get("/api/v1/status").expect(200).json();
                assertThat(List.of("/monitor/ended_at", "/check/ended_at"))
                        .as(status + "\n" + log)
                        .allMatch(time -> status.at(time).isTextual()
                                && !status.at(time).asText().startsWith("1970"));
            });
        } catch (AssertionError failure) {
            server.close();
            throw failure;
        }
    }

    /** The body that approves what is proposed for a column. */
    String approval(String dataset, String column) {
        JsonNode item = api.get("/api/v1/review?dataset=" + dataset).expect(200).list("classifications").stream()
                .filter(candidate -> candidate.get("column").asText().equals(column))
                .findFirst()
                .orElseThrow();
        return "{\"decisions\": [{\"dataset\": \"%s\", \"column\": \"%s\", \"version\": %s, \"action\": \"approve\"}]}"
                .formatted(dataset, column, item.get("version"));
    }

    @Override
    public void close() {
        server.close();
    }
}
