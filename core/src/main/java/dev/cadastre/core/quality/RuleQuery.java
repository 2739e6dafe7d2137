package dev.cadastre.core.quality;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.governance.QualityRule;
import dev.cadastre.core.text.Words;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of a {@code sql} rule, known to be one query that stays inside brackets put around it. */
public record RuleQuery(String text) {
    private static final String OWN_TABLE = "{table}";
    private static final Duration USUAL_LIMIT = Duration.ofMinutes(1);
    private static final Pattern TOKEN = Pattern.compile(
            "--[^\\r\\n]*+|/\\*.*?\\*/|(?:'[^']*+')++|(?:\"[^\"]*+\")++|(?:`[^`]*+`)++|\\{table}|[\\w$\\P{ASCII}]++|\\S",
            Pattern.DOTALL);

    static RuleQuery of(String sql) {
        // Comments go, since engines disagree on where they end and one of them runs some.
        String bare = TOKEN.matcher(sql)
                .replaceAll(token -> isComment(token.group()) ? " " : Matcher.quoteReplacement(token.group()))
                .strip();
        RuleQuery query = new RuleQuery(bare.endsWith(";") ? bare.substring(0, bare.length() - 1) : bare);
        List<String> tokens = query.tokens();
        if (tokens.contains(";")
                || !tokens.stream()
                        .filter(token -> !token.equals("("))
                        .findFirst()
                        .orElse("")
                        .matches("(?i)select|with|from")) {
            throw new CannotRun("It is not one query. Write a single SELECT that returns the offending rows.");
        }
        int depth = 0;
        for (int index = 0; index < tokens.size() && depth >= 0; index++) {
            depth += tokens.get(index).equals("(") ? 1 : tokens.get(index).equals(")") ? -1 : 0;
        }
        if (depth != 0) {
            throw new CannotRun("Its brackets do not match. Correct the query.");
        }
        return query;
    }

    /** Words, quoted texts and names with their quotes, and single signs. */
    public List<String> tokens() {
        return TOKEN.matcher(text).results().map(token -> token.group()).toList();
    }

    /** With this name in the place of each <code>{table}</code> that is outside quotes. */
    public String naming(String table) {
        return TOKEN.matcher(text)
                .replaceAll(token -> Matcher.quoteReplacement(token.group().equals(OWN_TABLE) ? table : token.group()));
    }

    /** Without bounds it must return no row. With them it must return one number, which may be a row's and is not shown. */
    static Verdict run(QualityRule rule, Rows rows) {
        RuleQuery query = of(requireNonNull(rule.sql()));
        Duration limit = requireNonNullElse(rule.timeout(), USUAL_LIMIT);
        if (rule.min() == null && rule.max() == null) {
            long count = Pass.number(rows.ask(query, own -> "SELECT count(*) FROM (" + own + "\n) AS offending", limit)
                    .get(0)
                    .get(0));
            String hint = count == 1 && query.text.matches("(?is)select\\s+count\\s*\\(.*")
                    ? " A query that returns a count needs max: 0."
                    : "";
            return Verdict.of(
                    count == 0,
                    "Its query returns " + Words.count(count, "row") + ", and must return none." + hint,
                    count);
        }
        Bounds bounds = Bounds.of(rule, ValueType.DECIMAL);
        List<List<@Nullable String>> result =
                rows.ask(query, own -> "SELECT * FROM (" + own + "\n) AS measured LIMIT 2", limit);
        String only =
                result.size() == 1 && result.get(0).size() == 1 ? result.get(0).get(0) : null;
        Object number = only == null ? null : ValueType.DECIMAL.parse(only, ZoneId.of("UTC"));
        if (number == null) {
            throw new CannotRun("With min or max, its query must return one row with one number.");
        }
        boolean kept = bounds.hold(number);
        return Verdict.of(
                kept, "The number that its query returns is " + (kept ? "" : "not ") + Bounds.words(rule) + ".", null);
    }

    private static boolean isComment(String token) {
        return token.startsWith("--") || token.startsWith("/*");
    }
}
