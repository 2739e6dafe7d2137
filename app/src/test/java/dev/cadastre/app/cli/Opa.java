package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.access.Names;
import dev.cadastre.core.trino.Question;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;

/** A real OPA on loopback. */
record Opa(Process process, Api api) implements AutoCloseable {
    /** Returns once it listens, whether or not it has a bundle. */
    static Opa start(Path log, String... options) throws IOException, InterruptedException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        List<String> command = new ArrayList<>(List.of(program(), "run", "--server", "--skip-version-check"));
        command.addAll(List.of("--addr", "127.0.0.1:" + port, "--log-level", "error"));
        command.addAll(List.of(options));
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Opa opa = new Opa(process, new Api(port));
        try {
            eventually(() -> assertThat(!process.isAlive() || opa.listens()).isTrue());
            assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
        } catch (AssertionError failure) {
            opa.close();
            throw failure;
        }
        return opa;
    }

    static String program() {
        return requireNonNull(System.getenv("CADASTRE_OPA"), "Run this under .ci/servers.");
    }

    Result ask(Question question, String request) {
        return api.post("/v1/data/cadastre/trino/" + Names.fold(question.name()), request);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private boolean listens() {
        try {
            return api.get("/health").status() == 200;
        } catch (CompletionException notYet) {
            return false;
        }
    }
}
