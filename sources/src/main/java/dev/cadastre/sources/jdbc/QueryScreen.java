package dev.cadastre.sources.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cadastre.core.governance.RuleQuery;
import dev.cadastre.core.quality.CannotRun;
import dev.cadastre.core.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Keeps a user's query from a server's files and network, which a read-only transaction leaves open. It may call only
 * functions that are known to compute, and holds nothing that the server would split into other words than we do.
 */
enum QueryScreen {
    POSTGRES("`"),
    MYSQL("#"),
    CLICKHOUSE("#"),
    SQLITE("[");

    private static final Pattern HARMLESS = harmless();
    private static final Pattern WORD = Pattern.compile("[\\w\\p{L}\\p{M}]+");
    private static final Pattern QUOTED = Pattern.compile("['\"`].+", Pattern.DOTALL);
    private static final Pattern DOUBTFUL = Pattern.compile("(?i)\\\\['\"`]|u&['\"]");
    private static final Pattern DEFINITION =
            Pattern.compile("(?i)as (not )?(materialized )?\\( (select|values|with)\\b.*", Pattern.DOTALL);

    private final String doubtfulSign;

    QueryScreen(String doubtfulSign) {
        this.doubtfulSign = doubtfulSign;
    }

    void check(RuleQuery query) {
        if (DOUBTFUL.matcher(query.text()).find()) {
            throw new CannotRun(
                    "It has a backslash or U& before a quote, which databases read in several ways. Write a quote inside a text as two.");
        }
        List<String> tokens = query.tokens();
        for (int index = 0; index < tokens.size(); index++) {
            String token = tokens.get(index);
            String next = index + 1 < tokens.size() ? tokens.get(index + 1) : "";
            if (isDoubtful(token, next)) {
                throw new CannotRun(
                        "It has " + Words.excerpt(token)
                                + " outside quotes, which a rule on this database may not. Put it in quotes if it is a name, or write the query without it.");
            }
            if (next.equals("(")
                    && isName(token)
                    && !HARMLESS.matcher(token).matches()
                    && !namesColumns(tokens, index)) {
                throw refusedCall(token);
            }
        }
    }

    /** The names that follow a dot, unquoted and in lower case. */
    static Set<String> afterDots(RuleQuery query) {
        List<String> tokens = query.tokens();
        return IntStream.range(1, tokens.size())
                .filter(index -> tokens.get(index - 1).equals("."))
                .mapToObj(
                        index -> SqlSyntax.STANDARD.unquoted(tokens.get(index)).toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    static CannotRun refusedCall(String function) {
        return new CannotRun("It calls " + Words.excerpt(function)
                + ", which is not known to leave files and the network alone. Call it in a view, and query that.");
    }

    private boolean isDoubtful(String token, String next) {
        boolean plain = isName(token) || token.equals("{table}") || token.matches("[\\p{Punct}&&[^$\\\\{]]");
        return !plain
                || token.startsWith(doubtfulSign)
                || (token.equals("/") && next.equals("/"))
                || token.equalsIgnoreCase("into")
                || (this == CLICKHOUSE && token.equalsIgnoreCase("settings"));
    }

    /** As in {@code AS pair (a, b)} and {@code WITH pair (a, b) AS (SELECT}, which call nothing. */
    private static boolean namesColumns(List<String> tokens, int name) {
        int end = name + 2;
        while (WORD.matcher(tokens.get(end)).matches() || tokens.get(end).equals(",")) {
            end++;
        }
        return tokens.get(end).equals(")")
                && ((name > 0 && tokens.get(name - 1).equalsIgnoreCase("as"))
                        || DEFINITION
                                .matcher(String.join(" ", tokens.subList(end + 1, tokens.size())))
                                .matches());
    }

    private static boolean isName(String token) {
        return WORD.matcher(token).matches() || QUOTED.matcher(token).matches();
    }

    private static Pattern harmless() {
        try (InputStream list = requireNonNull(QueryScreen.class.getResourceAsStream("harmless-calls.txt"))) {
            String names =
                    new String(list.readAllBytes(), UTF_8).replaceAll("#.*", "").strip();
            return Pattern.compile(names.replaceAll("\\s+", "|"), Pattern.CASE_INSENSITIVE);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
