package dev.cadastre.app.server.state;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.text.Words;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;

/** The server's log: one dated line for each thing that its operator should know. */
public record Log(PrintWriter out, Clock clock) {
    public void info(String message) {
        write("info", message);
    }

    public void warn(String message) {
        write("warning", message);
    }

    /** A stray exception's message could hold a secret or a row value, so only its class and place are logged. */
    public void failure(String task, Throwable thrown) {
        write("error", task + " failed: " + reason(thrown));
    }

    public static String reason(Throwable thrown) {
        if (thrown instanceof CadastreException failure) {
            return failure.problem() + " " + failure.remedy();
        }
        if (thrown instanceof OutOfMemoryError) {
            return "The server ran out of memory. Give it more, as with CADASTRE_JAVA_OPTS=-Xmx4g.";
        }
        return "An unexpected " + thrown.getClass().getSimpleName() + " at "
                + Stream.of(thrown.getStackTrace()).limit(8).toList() + ". This is a bug: please report it.";
    }

    private void write(String level, String message) {
        out.println(clock.instant().truncatedTo(ChronoUnit.MILLIS) + " " + level + ": " + Words.printable(message));
        out.flush();
    }
}
