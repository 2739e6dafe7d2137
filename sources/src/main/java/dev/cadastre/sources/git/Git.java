package dev.cadastre.sources.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.support.Background;
import dev.cadastre.core.text.FileErrors;
import dev.cadastre.core.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs git in one folder.
 *
 * @param deadline by {@link System#nanoTime}, when any run is cut off; null for never
 */
record Git(
        Path folder,
        Map<String, String> environment,
        @Nullable Long deadline) {
    static final int MOST_BYTES = 512 << 20;
    static final int LONGEST_ERRORS = 64 << 10;

    Git(Path folder) {
        this(folder, Map.of(), null);
    }

    /** Thrown by a run that was cut off. */
    static final class TooSlow extends RuntimeException {}

    /** How a run ended. */
    static final class Result {
        private final int status;
        private final byte[] output;
        private final String errors;

        private Result(int status, byte[] output, String errors) {
            this.status = status;
            this.output = output;
            this.errors = errors;
        }

        boolean succeeded() {
            return status == 0;
        }

        byte[] output() {
            return output;
        }

        String text() {
            return new String(output, UTF_8);
        }

        String errors() {
            return errors;
        }

        String complaint() {
            return errors.lines().findFirst().orElse("it ended with status " + status) + ".";
        }
    }

    Result require(String input, String... arguments) {
        Result result = run(input, arguments);
        if (!result.succeeded()) {
            throw new CadastreException(
                    ErrorCode.GIT_FAILED,
                    "git " + arguments[0] + " failed: " + result.complaint(),
                    "See that `git status` works in " + folder + ".");
        }
        return result;
    }

    Git with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(more);
        return new Git(folder, all, deadline);
    }

    Result run(String input, String... arguments) {
        return run(MOST_BYTES, input, arguments);
    }

    Result run(int mostBytes, String input, String... arguments) {
        List<String> command = new ArrayList<>(List.of("git", "--no-optional-locks"));
        command.addAll(List.of(arguments));
        try {
            ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
            builder.environment().putAll(environment);
            Process process = builder.start();
            // Both are drained while the input is written, or a full pipe would stop either side.
            Background<byte[]> output = Background.start(() -> outputOf(process, mostBytes));
            Background<String> errors = Background.start(() -> errorsOf(process));
            try (OutputStream toGit = process.getOutputStream()) {
                toGit.write(input.getBytes(UTF_8));
            } catch (IOException endedEarly) {
                // Its status and its own words say why.
            }
            int status = statusOf(process);
            if (output.result().length > mostBytes) {
                throw new CadastreException(
                        ErrorCode.GIT_FAILED,
                        "git " + arguments[0] + " gave more than " + Words.size(mostBytes) + ".",
                        "Keep large files out of the project's folder, and compare or push fewer changes at once.");
            }
            return new Result(status, output.result(), errors.result());
        } catch (IOException e) {
            throw new CadastreException(
                    ErrorCode.GIT_FAILED,
                    "git could not be run: " + FileErrors.reason(e) + ".",
                    deadline == null
                            ? "Install git and put it on the PATH, or leave out --changed."
                            : "Install git on the server.",
                    e);
        }
    }

    /** One byte past the limit tells. Git ends when it finds the pipe closed. */
    private static byte[] outputOf(Process process, int mostBytes) throws IOException {
        try (InputStream output = process.getInputStream()) {
            return output.readNBytes(mostBytes + 1);
        }
    }

    /** It is cut at a line's end, since half of a credential would not be recognised as one. */
    private static String errorsOf(Process process) throws IOException {
        try (InputStream errors = process.getErrorStream()) {
            String start = new String(errors.readNBytes(LONGEST_ERRORS), UTF_8);
            boolean whole = errors.transferTo(OutputStream.nullOutputStream()) == 0;
            return whole ? start : start.substring(0, start.lastIndexOf('\n') + 1);
        }
    }

    private int statusOf(Process process) {
        CompletableFuture<Process> exit = process.onExit();
        try {
            return (deadline == null ? exit : exit.orTimeout(deadline - System.nanoTime(), TimeUnit.NANOSECONDS))
                    .join()
                    .exitValue();
        } catch (CompletionException late) {
            // It is ssh or a helper of git's that hangs, and they would outlive it.
            List<ProcessHandle> helpers = process.descendants().toList();
            process.destroy();
            helpers.forEach(ProcessHandle::destroy);
            throw new TooSlow();
        }
    }
}
