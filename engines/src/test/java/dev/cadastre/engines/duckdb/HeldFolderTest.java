package dev.cadastre.engines.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeldFolderTest {
    private final List<Process> processes = new ArrayList<>();

    @TempDir
    Path temporary;

    /** Writes a row, says where, and waits to be killed. */
    public static void main(String[] arguments) throws IOException {
        try (Scratch scratch = new Scratch()) {
            System.out.println(Files.writeString(scratch.newFile("jsonl"), "{}"));
            System.in.readAllBytes();
        }
    }

    @AfterEach
    void kill() throws InterruptedException {
        for (Process process : processes) {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void theNextProcessRemovesTheRowsOfAKilledOneAndNoOthers() throws Exception {
        HeldFolder first = HeldFolder.in(temporary);
        HeldFolder second = HeldFolder.in(temporary);
        Path withoutLock = Files.createDirectory(temporary.resolve("cadastre-rows-1"));
        Path killed = startProcess();
        kill();
        assertThat(killed).exists();

        assertThat(startProcess()).exists();

        assertThat(killed.getParent().getParent()).doesNotExist();
        assertThat(List.of(first.path(), second.path(), withoutLock)).allMatch(Files::isDirectory);
        first.remove();
        second.remove();
        assertThat(first.path().getParent()).doesNotExist();
    }

    private Path startProcess() throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        System.getProperty("java.class.path"),
                        HeldFolderTest.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        processes.add(process);
        return Path.of(process.inputReader(UTF_8).readLine());
    }
}
