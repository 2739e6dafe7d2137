package dev.cadastre.core.governance;

import dev.cadastre.core.shape.Scalars;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a {@code sql} rule, known to be one query that stays inside brackets put around it. */
public record RuleQuery(String text) {
    private static final String OWN_TABLE = "{table}";
    private static final Pattern TOKEN = Pattern.compile(
            "--[^\\r\\n]*+|/\\*.*?\\*/|(?:'[^']*+')++|(?:\"[^\"]*+\")++|(?:`[^`]*+`)++|\\{table}|[\\w$\\P{ASCII}]++|\\S",
            Pattern.DOTALL);

    /** Throws {@link Scalars.Wrong} for any other text. */
    public static RuleQuery of(String sql) {
        // Comments go, since engines disagree on where they end and one of them runs some.
        String bare = TOKEN.matcher(sql)
                .replaceAll(token -> isComment(token.group()) ? " " : Matcher.quoteReplacement(token.group()))
                .strip();
        RuleQuery query = new RuleQuery(withoutEnding(bare));
        List<String> tokens = query.tokens();
        String first =
                tokens.stream().filter(token -> !token.equals("(")).findFirst().orElse("");
        if (tokens.contains(";") || !first.matches("(?i)select|with|from|values|table|(un)?pivot")) {
            throw new Scalars.Wrong("is not one query", "Write a single SELECT that returns the offending rows.");
        }
        int depth = 0;
        for (int index = 0; index < tokens.size() && depth >= 0; index++) {
            depth += tokens.get(index).equals("(") ? 1 : tokens.get(index).equals(")") ? -1 : 0;
        }
        if (depth != 0 || tokens.stream().anyMatch(token -> token.matches("['\"`]"))) {
            throw new Scalars.Wrong(
                    "has a bracket or quote without its partner", "Close it. Write a quote inside a text as two.");
        }
        return query;
    }

    /** Words, quoted texts and names with their quotes, and single signs. */
    public List<String> tokens() {
        return TOKEN.matcher(text).results().map(MatchResult::group).toList();
    }

    /** With this name in the place of each <code>{table}</code> that is outside quotes. */
    public String naming(String table) {
        return TOKEN.matcher(text)
                .replaceAll(token -> Matcher.quoteReplacement(token.group().equals(OWN_TABLE) ? table : token.group()));
    }

    private static String withoutEnding(String sql) {
        int end = sql.length();
        while (end > 0 && (sql.charAt(end - 1) == ';' || Character.isWhitespace(sql.charAt(end - 1)))) {
            end--;
        }
        return sql.substring(0, end);
    }

    private static boolean isComment(String token) {
        return token.startsWith("--") || token.startsWith("/*");
    }
}
