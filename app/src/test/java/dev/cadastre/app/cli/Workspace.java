package dev.cadastre.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.governance.Utf8Paths;
import dev.cadastre.core.report.Style;
import dev.cadastre.core.text.AtomicFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A project's folder, and the command line run inside it. */
class Workspace {
    final Path folder;
    final Map<String, String> environment = new HashMap<>();
    Instant now = Instant.parse("2026-06-01T12:00:00Z");

    Workspace(Path folder) {
        this.folder = folder;
    }

    Result run(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Shell shell = new Shell(
                new PrintWriter(out),
                new PrintWriter(err),
                folder,
                environment,
                Clock.fixed(now, ZoneOffset.UTC),
                Style.PLAIN,
                false);
        return new Result(Cli.run(shell, arguments), out.toString(), err.toString());
    }

    Result json(String... arguments) {
        return run(Stream.concat(Stream.of(arguments), Stream.of("--format", "json"))
                .toArray(String[]::new));
    }

    List<String> check(String... arguments) {
        return json(Stream.concat(Stream.of("check"), Stream.of(arguments)).toArray(String[]::new))
                .codes();
    }

    void write(String file, String text) {
        AtomicFiles.write(Utf8Paths.resolve(folder, file), text.getBytes(UTF_8));
    }

    String read(String file) {
        try {
            return Files.readString(Utf8Paths.resolve(folder, file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void edit(String file, String from, String to) {
        String text = read(file);
        assertThat(text).contains(from);
        write(file, text.replace(from, to));
    }

    void append(String file, String text) {
        write(file, read(file) + text);
    }

    void delete(String file) {
        AtomicFiles.delete(folder.resolve(file));
    }

    boolean has(String file) {
        return Files.exists(Utf8Paths.resolve(folder, file));
    }

    /** Does what a reviewer would to a blank file. */
    void fillIn(String file) {
        write(
                file,
                read(file)
                        .replace("owner:\n", "owner: team-crm\n")
                        .replace("domain:\n", "domain: crm\n")
                        .replace("classification:\n", "classification: internal\n")
                        .replace("description:\n", "description: Reviewed.\n"));
    }

    void git(String... arguments) {
        execute(Stream.concat(
                        Stream.of("git", "-c", "user.name=Test", "-c", "user.email=test@example.com"),
                        Stream.of(arguments))
                .toArray(String[]::new));
    }

    /** Runs another program in the folder, which must succeed, and gives its output. */
    String execute(String... command) {
        try {
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue()).as(output).isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
