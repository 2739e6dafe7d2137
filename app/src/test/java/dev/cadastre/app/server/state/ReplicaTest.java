package dev.cadastre.app.server.state;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.cadastre.core.replicas.Roster;
import dev.cadastre.store.SqlReplicaStore;
import dev.cadastre.store.SqlStore;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplicaTest {
    @TempDir
    Path folder;

    @Test
    void theHeartbeatGoesOnDuringALongWrite() throws Exception {
        Files.writeString(folder.resolve("cadastre.yaml"), "version: 1\nsources: {drop: {kind: files, path: .}}\n");
        Backend backend = backend();
        Metrics metrics = new Metrics();
        try (SqlStore inventory = new SqlStore(Map.of(), folder, UnaryOperator.identity());
                Replica replica =
                        new Replica("a", new LiveProject(folder, inventory, backend, metrics), backend, metrics);
                Jobs jobs = new Jobs(backend.log())) {
            replica.start(jobs);
            eventually(() -> assertThat(replica.term()).isNotNull());

            assertThat(replica.write(store -> {
                        Roster before = replica.roster();
                        assertThatNoException()
                                .isThrownBy(() -> eventually(
                                        () -> assertThat(replica.roster().now()).isAfter(before.now())));
                        return true;
                    }))
                    .isTrue();
        }
    }

    private Backend backend() {
        return new Backend(
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                () -> new SqlReplicaStore(Map.of(), folder, UnaryOperator.identity()),
                term -> backend(),
                null,
                null,
                null,
                Map.of(),
                Clock.systemUTC(),
                new Log(new PrintWriter(Writer.nullWriter()), Clock.systemUTC()),
                "0");
    }
}
