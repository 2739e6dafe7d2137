package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static dev.cadastre.app.cli.Api.code;
import static dev.cadastre.app.cli.Api.event;
import static dev.cadastre.app.cli.Api.gzip;
import static dev.cadastre.app.cli.ServeTestBase.BATCH;
import static dev.cadastre.app.cli.ServeTestBase.EVENTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** What only the real process can show: signals, and its heap. */
class ServeIT extends LakeTestBase {
    @Test
    void aKillLosesNothingThatWasAcknowledged() throws Exception {
        List<UUID> acknowledged = new CopyOnWriteArrayList<>();
        ExecutorService senders = Executors.newFixedThreadPool(4);
        try (ServerProcess server = new ServerProcess(project)) {
            for (int sender = 0; sender < 4; sender++) {
                Future<?> unused = senders.submit(() -> {
                    while (server.process.isAlive()) {
                        UUID run = UUID.randomUUID();
                        if (server.api
                                        .post(EVENTS, event(run, "dw.a", "dw." + run))
                                        .status()
                                == 200) {
                            acknowledged.add(run);
                        }
                    }
                });
            }
            eventually(() -> assertThat(acknowledged).hasSizeGreaterThan(300));
        }
        senders.shutdown();
        assertThat(senders.awaitTermination(1, TimeUnit.MINUTES)).isTrue();

        try (ServerProcess server = new ServerProcess(project)) {
            String graph = server.api
                    .get("/api/v1/graph?dataset=wh:dw.a&column=email&direction=downstream")
                    .out();
            for (UUID run : acknowledged) {
                server.api.get("/api/v1/runs/" + run).expect(200);
                assertThat(graph).contains("wh:dw." + run);
            }
        }
    }

    @Test
    void aTerminationFinishesTheRequestUnderWayAndExitsCleanly() throws Exception {
        String event = event("late", "dw.a", "dw.b");
        int padding = 200;
        try (ServerProcess server = new ServerProcess(project);
                Socket sender = server.api.begin("POST " + EVENTS + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: "
                        + (event.length() + padding) + "\r\n\r\n" + event)) {
            assertThat(server.api.get("/metrics").out())
                    .as("its own JVM options")
                    .contains("G1 Young Generation");
            eventually(
                    () -> assertThat(server.api.get("/metrics").out()).contains("in_flight_bytes " + event.length()));

            server.process.toHandle().destroy();
            for (int sent = 0; sent < padding; sent++) {
                sender.getOutputStream().write(' ');
                Thread.sleep(10);
            }

            assertThat(new String(sender.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 200");
            assertThat(server.process.waitFor()).as(server.log()).isZero();
        }
        try (ServerProcess server = new ServerProcess(project)) {
            server.api.get("/api/v1/runs/late").expect(200);
        }
    }

    @Test
    void manyLargeBodiesAtOnceAreTakenOrToldToRetry() throws Exception {
        String large = event("large", "dw.a", "dw.b")
                .replace(
                        "\"facets\": {",
                        "\"facets\": {\"documentation\": {\"description\": \"" + "x".repeat(60 << 20) + "\"}, ");
        byte[] plain = large.getBytes(UTF_8);
        byte[] zipped = gzip(plain);
        ExecutorService senders = Executors.newCachedThreadPool();
        try (ServerProcess server = new ServerProcess(project)) {
            List<Future<Result>> answers = new ArrayList<>();
            for (int sender = 0; sender < 24; sender++) {
                answers.add(senders.submit(
                        () -> server.api.with("Content-Encoding", "gzip").post(EVENTS, zipped)));
            }
            for (int sender = 0; sender < 4; sender++) {
                answers.add(senders.submit(() -> server.api.post(
                        EVENTS, HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(plain)))));
            }
            Set<Integer> statuses = new HashSet<>();
            for (Future<Result> answer : answers) {
                statuses.add(answer.get().status());
            }

            assertThat(statuses).contains(200).isSubsetOf(200, 503);
            server.api.post(EVENTS, event("small", "dw.a", "dw.b")).expect(200);
            assertThat(server.log()).doesNotContain("error");
        } finally {
            senders.shutdown();
        }
    }

    @Test
    void millionsOfTinyValuesDoNotExhaustTheHeap() throws Exception {
        String tiny = "[" + "{},".repeat(20_000_000) + "{}]";
        try (ServerProcess server = new ServerProcess(project)) {
            assertThat(code(server.api.post(BATCH, tiny))).isEqualTo("413 body-too-large");
            assertThat(code(server.api.post(EVENTS, "{\"inputs\": " + tiny + "}")))
                    .isEqualTo("413 body-too-large");
            // Just within the limits.
            assertThat(code(server.api.post(EVENTS, "{\"inputs\": [" + "{},".repeat(3_000_000) + "{}]}")))
                    .isEqualTo("400 event-invalid");
            assertThat(server.api
                            .post(BATCH, "[" + "{},".repeat(900_000) + "{}]")
                            .expect(200)
                            .list("failed_events"))
                    .hasSize(10_000);
            assertThat(server.log()).doesNotContain("error");
        }
    }
}
