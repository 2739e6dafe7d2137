package dev.cadastre.core.sql;

import dev.cadastre.core.name.DatasetName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
        UNPARSED;

        public boolean creates() {
            return this == CREATE_TABLE || this == CREATE_VIEW;
        }
    }

    /**
     * Why the text is not one sound statement.
     *
     * @param line counted from 1
     * @param message a sentence with no literal in it
     */
    public record Problem(int line, String message) {}

    private static final Tables WITHOUT_SCHEMAS = name -> new Tables.Table(new DatasetName("sql", name), null);

    private final String text;
    private final Dialect dialect;
    private final int line;
    /** Null when there is a problem. */
    private final @Nullable Statement parsed;

    private final @Nullable Problem problem;

    private SqlStatement(
            String text, Dialect dialect, int line, @Nullable Statement parsed, @Nullable Problem problem) {
        this.text = text;
        this.dialect = dialect;
        this.line = line;
        this.parsed = parsed;
        this.problem = problem;
    }

    /** Text that holds no statement, or several, is {@link Kind#UNPARSED}. */
    public static SqlStatement parse(String text, Dialect dialect) {
        List<SqlStatement> all = parseAll(text, dialect);
        if (all.size() == 1) {
            return all.get(0);
        }
        Problem problem = all.isEmpty()
                ? new Problem(1, "There is no statement.")
                : new Problem(all.get(1).line, "There is more than one statement.");
        return new SqlStatement(text, dialect, all.isEmpty() ? 1 : all.get(0).line, null, problem);
    }

    /** Each statement of a script, in order. Comments alone make none. */
    public static List<SqlStatement> parseAll(String text, Dialect dialect) {
        List<Token> tokens = Lexer.withoutComments(text, dialect);
        List<SqlStatement> statements = new ArrayList<>();
        int line = 1;
        int counted = 0;
        int first = 0;
        for (int index = 0; index <= tokens.size(); index++) {
            if (index < tokens.size() && !tokens.get(index).is(";")) {
                continue;
            }
            if (index > first) {
                line += lineBreaks(text, counted, tokens.get(first).start());
                counted = tokens.get(first).start();
                statements.add(read(text, tokens.subList(first, index), dialect, line));
            }
            first = index + 1;
        }
        return statements;
    }

    private static SqlStatement read(String script, List<Token> tokens, Dialect dialect, int line) {
        int start = tokens.get(0).start();
        String text = script.substring(start, tokens.get(tokens.size() - 1).end());
        try {
            return new SqlStatement(
                    text, dialect, line, StatementParser.parse(new Cursor(script, tokens, dialect)), null);
        } catch (Unreadable unreadable) {
            Problem problem = new Problem(line + lineBreaks(script, start, unreadable.offset()), unreadable.sentence());
            return new SqlStatement(text, dialect, line, null, problem);
        }
    }

    private static int lineBreaks(String text, int from, int to) {
        int count = 0;
        for (int index = from; index < to; index++) {
            char character = text.charAt(index);
            count += character == '\n' || (character == '\r' && !text.startsWith("\n", index + 1)) ? 1 : 0;
        }
        return count;
    }

    public Kind kind() {
        return parsed == null ? Kind.UNPARSED : parsed.kind();
    }

    public @Nullable Problem problem() {
        return problem;
    }

    /** The line that it starts on, after any comments. */
    public int line() {
        return line;
    }

    /** The parts of the name that it writes to, as written. */
    public @Nullable List<String> target() {
        return parsed == null ? guess().target() : parsed.target();
    }

    /** Whether it says CREATE … IF NOT EXISTS, and so does nothing to a table that is there. */
    public boolean keepsExistingTable() {
        return parsed != null && parsed.ifAbsent();
    }

    /** Whether its words show a second target, as in a multi-table INSERT. Its lineage covers only one. */
    public boolean writesSeveralTables() {
        return parsed == null && guess().insertsIntoSeveral();
    }

    /** Whether a PIVOT turns whatever values it meets into the names of columns. */
    public boolean namesColumnsByRows() {
        return lineage(WITHOUT_SCHEMAS).columns().doubts().contains(Pivots.NAMED_BY_ROWS);
    }

    /** The names of the tables that it reads, as written, each once. Those of its own CTEs are not among them. */
    public List<List<String>> tables() {
        return lineage(WITHOUT_SCHEMAS).inputs().stream().map(DatasetName::path).toList();
    }

    /** The lineage. A plain query's columns have the names that the query gives them. */
    public StatementLineage lineage(Tables tables) {
        if (parsed == null) {
            return guess().lineage(tables, Objects.requireNonNull(problem).message());
        }
        try {
            return new StatementTracer(parsed, tables, dialect).lineage();
        } catch (Unreadable unreadable) {
            return guess().lineage(tables, unreadable.sentence());
        }
    }

    private Guess guess() {
        return new Guess(new Cursor(text, Lexer.withoutComments(text, dialect), dialect));
    }
}
