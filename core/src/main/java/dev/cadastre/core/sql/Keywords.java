package dev.cadastre.core.sql;

import java.util.List;
import java.util.Set;

/** Tells keywords from names. Few words are reserved in every dialect, so most are judged by what follows them. */
final class Keywords {
    /** Functions in which FROM comes before a value. */
    static final Set<String> FROM_TAKERS = words("extract trim substring overlay");

    private static final Set<String> RESERVED =
            words("select from where having union intersect except on using join when then else as into and or");
    private static final Set<String> NO_ALIAS = words("""
            group order limit offset fetch qualify window with for inner left right full cross natural lateral
            returning set tablesample values minus end in not insert""");
    private static final Set<String> BEFORE_BY = words("group order sort cluster distribute");
    private static final Set<String> BEFORE_JOIN = words("semi anti asof positional");
    private static final Set<String> JOIN_WORDS = words("join left right full inner semi anti");
    private static final Set<String> BEFORE_PARENTHESIS = words("pivot unpivot at match_recognize");
    private static final Set<String> AFTER_QUERY = words(") union intersect except minus order limit offset fetch");

    private Keywords() {}

    static Set<String> words(String text) {
        return Set.copyOf(List.of(text.strip().replace('\n', ' ').split(" ", -1)));
    }

    static boolean isReserved(Token token) {
        return RESERVED.contains(token.key());
    }

    /** Whether the next token is an alias that has no AS before it. */
    static boolean atBareAlias(Cursor in) {
        Token next = in.peek(1);
        return in.peek().isName()
                && !in.atAny(RESERVED)
                && !(in.atAny(NO_ALIAS) && !next.is(",") && !(next.is("from") && !in.at("minus")))
                && !(in.atAny(BEFORE_BY) && next.is("by"))
                && !(in.atAny(BEFORE_JOIN) && JOIN_WORDS.contains(next.key()))
                && !(in.atAny(BEFORE_PARENTHESIS) && next.is("(") && !(in.at("at") && !in.speaks(Dialect.DUCKDB)))
                && !in.at("unpivot", "include")
                && !in.at("unpivot", "exclude");
    }

    /** Whether a comma that was just read was a trailing one. */
    static boolean endsList(Cursor in) {
        return in.atEnd()
                || in.peek().closes()
                || in.atAny(RESERVED)
                || (in.at("for") && in.peek(1).isName())
                || (in.atAny(BEFORE_BY) && in.peek(1).is("by"))
                || (in.at("limit") && (in.peek(1).isNumber() || in.peek(1).is("?")));
    }

    /** Whether a query starts so far ahead. {@code ((SELECT 1) + 2)} is none, and {@code ((SELECT 1) UNION …)} is. */
    static boolean startsQuery(Cursor in, int ahead) {
        int first = ahead;
        while (in.peek(first).is("(")) {
            if (first > ahead && !AFTER_QUERY.contains(in.peek(in.after(first)).key())) {
                return false;
            }
            first++;
        }
        Token second = in.peek(first + 1);
        return switch (in.peek(first).key()) {
            case "select", "with", "from" -> true;
            case "values" ->
                second.is("(") || second.isNumber() || second.isString() || second.is("?") || second.is("row");
            case "table" -> second.isName();
            case "pivot", "unpivot", "pivot_wider", "pivot_longer" ->
                in.speaks(Dialect.DUCKDB) && (second.isName() || second.is("("));
            default -> false;
        };
    }
}
