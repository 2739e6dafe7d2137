package dev.cadastre.core.sql;

import dev.cadastre.core.sql.Expression.Literal;
import dev.cadastre.core.text.Hashes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the values out of SQL that is to be kept. */
public final class Literals {
    private static final byte KEPT = 0;
    private static final byte COMMENT = 1;
    private static final byte NUMBER = 2;
    /** A string in Spark and a name elsewhere. Its stand-in is an unknown column there, so the lineage only widens. */
    private static final byte DOUBLE_QUOTED = 3;

    private static final byte STRING = 4;
    private static final List<String> STAND_INS = List.of("", " ", "?", "\"?\"", "'?'");

    private static final Pattern VALUE_IN_PATH = Pattern.compile("=|%3[Dd]|://(?=[^/:]*+:[^@]{0,200}+@)");
    private static final Set<String> SIZED_TYPES = Keywords.words("decimal numeric varchar varying character");
    private static final Set<String> BEFORE_NAME = Keywords.words("from join as into table view update");
    private static final Set<String> AFTER_KEYS =
            Keywords.words("select from where having limit offset values set qualify rows range union");
    private static final Set<String> AFTER_POSITION = Keywords.words("""
            , ) ; asc desc nulls having order limit offset fetch union except intersect qualify window with on""");

    /** An open bracket, or the statement itself. */
    private static final class Level {
        private final String opener;
        private final String function;
        private int argument;
        private boolean inKeys;

        Level(String opener, String function) {
            this.opener = opener;
            this.function = function;
        }
    }

    private Literals() {}

    /**
     * The text without its comments, and with a stand-in for each string and number that could be a row's value. The
     * result has the same lineage, or a wider one where a value was also a name: {@code s['field']}, a heading of a
     * PIVOT, or double quotes in an unknown dialect. It works on any text, in linear time, and blanks more when in doubt.
     *
     * @param dialect null when it is not known
     */
    public static String blank(String sql, @Nullable Dialect dialect) {
        return withStandIns(sql, marks(sql, dialect));
    }

    /** A hash of the values that {@link #blank} takes out, in their order. Null when there is none. */
    static @Nullable String hash(String sql, @Nullable Dialect dialect) {
        byte[] marks = marks(sql, dialect);
        StringBuilder values = new StringBuilder();
        for (int index = 0; index < marks.length; index++) {
            if (marks[index] > COMMENT) {
                values.append(index > 0 && marks[index - 1] == marks[index] ? "" : "\n")
                        .append(sql.charAt(index));
            }
        }
        return values.isEmpty() ? null : Hashes.shortHex(values.toString());
    }

    private static byte[] marks(String sql, @Nullable Dialect dialect) {
        byte[] marks = new byte[sql.length()];
        // With no dialect, whatever any of them takes for a value goes.
        for (Dialect reading :
                dialect == null ? List.of(Dialect.SPARK, Dialect.TRINO, Dialect.DUCKDB) : List.of(dialect)) {
            mark(sql, reading, dialect == null, marks);
        }
        if (dialect == null) {
            for (ForeignQuotes quotes : ForeignQuotes.values()) {
                if (quotes.mayDifferOn(sql)) {
                    quotes.spans(sql).forEach(span -> raise(marks, span));
                }
            }
        }
        return marks;
    }

    /** The same for the SQL of an engine that is named, and whose quotes and comments may not be the dialect's. */
    public static String blank(String sql, @Nullable Dialect dialect, String engine) {
        ForeignQuotes quotes = ForeignQuotes.of(engine);
        if (quotes == null) {
            return blank(sql, dialect);
        }
        byte[] marks = new byte[sql.length()];
        quotes.spans(sql).forEach(span -> raise(marks, span));
        return blank(withStandIns(sql, marks), dialect);
    }

    private static String withStandIns(String sql, byte[] marks) {
        StringBuilder blanked = new StringBuilder(sql.length());
        for (int index = 0; index < marks.length; index++) {
            if (marks[index] == KEPT) {
                blanked.append(sql.charAt(index));
            } else if (index == 0 || marks[index - 1] != marks[index]) {
                blanked.append(STAND_INS.get(marks[index]));
            }
        }
        return blanked.toString().strip();
    }

    private static void mark(String sql, Dialect dialect, boolean guessed, byte[] marks) {
        List<Token> tokens = new ArrayList<>();
        for (Token token : Lexer.read(sql, dialect)) {
            if (token.kind() == Token.Kind.COMMENT) {
                raise(marks, token, COMMENT);
            } else {
                tokens.add(token);
            }
        }
        boolean quotesNames = guessed && hasQuotedQualifier(sql, tokens);
        Cursor in = new Cursor(sql, tokens, dialect);
        Deque<Level> outer = new ArrayDeque<>();
        Level level = new Level("", "");
        for (; !in.atEnd(); in.next()) {
            Token token = in.peek();
            markPath(sql, in, marks);
            if (token.opens()) {
                outer.push(level);
                level = new Level(token.key(), in.peek(-1).key());
            } else if (token.closes() && !outer.isEmpty()) {
                level = outer.pop();
            } else if (token.is(",")) {
                level.argument++;
            } else if (token.is("by") || token.is(";") || in.atAny(AFTER_KEYS)) {
                level.inKeys = token.is("by");
            } else if (token.isNumber() && !isStructure(in, level)) {
                raise(marks, token, NUMBER);
            } else if (token.isString()) {
                boolean mayBeName = guessed && sql.charAt(token.start()) == '"';
                if (!isFieldName(in, level) && !(mayBeName && (quotesNames || standsAsName(in, level)))) {
                    raise(marks, token, mayBeName ? DOUBLE_QUOTED : STRING);
                }
            } else if (token.kind() == Token.Kind.UNCLOSED) {
                raise(marks, ForeignQuotes.afterMisreading(sql, token.start()));
            }
        }
    }

    /** A path may stand as a table's name, with a partition's values or a login in it. */
    private static void markPath(String sql, Cursor in, byte[] marks) {
        Token token = in.peek();
        char first = sql.charAt(token.start());
        if ((first != '`' && first != '"')
                || in.peek(-1).is("as")
                || !token.text().contains("/")) {
            return;
        }
        Matcher value = VALUE_IN_PATH.matcher(sql).region(token.start(), token.end());
        if (value.find()) {
            raise(marks, value.end(), token.end() - 1, NUMBER);
        }
    }

    /** Whether the number is the position of a key, the size of a type, or the number of rows that stack makes. */
    private static boolean isStructure(Cursor in, Level level) {
        if (new Literal(in.peek().text(), false).position() == 0
                && !in.peek().text().equals("0")) {
            return false;
        }
        Token before = in.peek(-1);
        Token after = in.peek(1);
        boolean alone = (before.is("by") || before.is(",") || before.is("("))
                && (after.kind() == Token.Kind.END || AFTER_POSITION.contains(after.key()));
        boolean distinctOn =
                level.function.equals("on") && in.peek(-3 - 2 * level.argument).is("distinct");
        boolean rowsOfStack = level.function.equals("stack") && level.argument == 0;
        return alone
                && (level.inKeys
                        || distinctOn
                        || level.function.equals("rollup")
                        || level.function.equals("cube")
                        || SIZED_TYPES.contains(level.function)
                        || rowsOfStack);
    }

    /** Whether the string names a field or picks columns. */
    private static boolean isFieldName(Cursor in, Level level) {
        Token before = in.peek(-1);
        Token after = in.peek(1);
        if (!before.opens() && !before.is(",")) {
            return before.is("as")
                    && in.speaks(Dialect.DUCKDB)
                    && level.opener.isEmpty()
                    && (after.is(",") || after.is("from"));
        } else if (level.opener.equals("{")) {
            return after.is(":") && !level.function.equals("map");
        }
        return switch (level.function) {
            case "named_struct" -> level.argument % 2 == 0 && after.is(",");
            case "struct_extract" -> level.argument == 1 && after.is(")");
            case "columns" -> after.is(")");
            default -> false;
        };
    }

    /** No string stands beside a dot, so {@code t."a"} shows that double quotes hold names in this text. */
    private static boolean hasQuotedQualifier(String sql, List<Token> tokens) {
        for (int index = 1; index < tokens.size() - 1; index++) {
            if (tokens.get(index).is(".")
                    && (sql.charAt(tokens.get(index - 1).start()) == '"'
                            || sql.charAt(tokens.get(index + 1).start()) == '"')) {
                return true;
            }
        }
        return false;
    }

    private static boolean standsAsName(Cursor in, Level level) {
        boolean ofValue = in.peek(-2).is("distinct") || Keywords.FROM_TAKERS.contains(level.function);
        return BEFORE_NAME.contains(in.peek(-1).key()) && !ofValue;
    }

    private static void raise(byte[] marks, Token token, byte mark) {
        raise(marks, token.start(), token.end(), mark);
    }

    private static void raise(byte[] marks, ForeignQuotes.Span span) {
        raise(marks, span.start(), span.end(), span.isString() ? STRING : COMMENT);
    }

    private static void raise(byte[] marks, int start, int end, byte mark) {
        for (int index = start; index < end; index++) {
            marks[index] = (byte) Math.max(marks[index], mark);
        }
    }
}
