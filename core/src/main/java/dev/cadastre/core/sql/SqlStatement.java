package dev.cadastre.core.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement. Reading it never fails and takes bounded time: what is not understood becomes a doubt. */
public final class SqlStatement {
    /** What a statement does. */
    public enum Kind {
        QUERY,
        CREATE_TABLE,
        CREATE_VIEW,
        INSERT,
        INSERT_OVERWRITE,
        MERGE,
        UPDATE,
        DELETE,
        /** Understood, and moves no data. */
        OTHER,
        /** Not understood. Its target and tables are a guess from its words. */
        UNPARSED
    }

    /**
     * Why the text is not one sound statement.
     *
     * @param line counted from 1
     * @param message a sentence with no literal in it
     */
    public record Problem(int line, String message) {}

    private SqlStatement() {}

    public static SqlStatement parse(String text, Dialect dialect) {
        throw new UnsupportedOperationException();
    }

    /** Each statement of a script, in order. Comments alone make none. */
    public static List<SqlStatement> parseAll(String text, Dialect dialect) {
        throw new UnsupportedOperationException();
    }

    public Kind kind() {
        throw new UnsupportedOperationException();
    }

    public @Nullable Problem problem() {
        throw new UnsupportedOperationException();
    }

    /** The line that it starts on, after any comments. */
    public int line() {
        throw new UnsupportedOperationException();
    }

    /** The parts of the name that it writes to, as written. */
    public @Nullable List<String> target() {
        throw new UnsupportedOperationException();
    }

    /** The names of the tables that it reads, as written, each once. Those of its own CTEs are not among them. */
    public List<List<String>> tables() {
        throw new UnsupportedOperationException();
    }

    /** The lineage. A plain query's columns have the names that the query gives them. */
    public StatementLineage lineage(Tables tables) {
        throw new UnsupportedOperationException();
    }
}
