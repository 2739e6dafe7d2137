package dev.cadastre.core.quality;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.governance.QualityRule;
import dev.cadastre.core.governance.RuleQuery;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.text.Words;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a {@code sql} rule. */
final class OwnQuery {
    private static final Duration USUAL_LIMIT = Duration.ofMinutes(1);

    private OwnQuery() {}

    /** Without bounds it must return no row. With them it must return one number, which may be a row's and is not shown. */
    static Verdict run(QualityRule rule, Rows rows) {
        RuleQuery query = query(requireNonNull(rule.sql()));
        Duration limit = requireNonNullElse(rule.timeout(), USUAL_LIMIT);
        if (rule.min() == null && rule.max() == null) {
            long count = Pass.number(rows.ask(query, own -> "SELECT count(*) FROM (" + own + "\n) AS offending", limit)
                    .get(0)
                    .get(0));
            String hint = count == 1 && query.text().matches("(?is)select\\s+count\\s*\\(.*")
                    ? " A query that returns a count needs max: 0."
                    : "";
            return Verdict.of(
                    count == 0,
                    "Its query returns " + Words.count(count, "row") + ", and must return none." + hint,
                    count);
        }
        List<List<@Nullable String>> result =
                rows.ask(query, own -> "SELECT * FROM (" + own + "\n) AS measured LIMIT 2", limit);
        String only =
                result.size() == 1 && result.get(0).size() == 1 ? result.get(0).get(0) : null;
        Object number = only == null ? null : ValueType.DECIMAL.parse(only, ZoneOffset.UTC);
        if (number == null) {
            throw new CannotRun("With min or max, its query must return one row with one number.");
        }
        boolean kept = Bounds.ofNumbers(rule).hold(number);
        return Verdict.of(
                kept, "The number that its query returns is " + (kept ? "" : "not ") + Bounds.words(rule) + ".", null);
    }

    private static RuleQuery query(String sql) {
        try {
            return RuleQuery.of(sql);
        } catch (Scalars.Wrong unclear) {
            throw new CannotRun("Its text is not one query with paired brackets and quotes in standard SQL."
                    + " Write a single SELECT, with a quote inside a text as two, and comments after --.");
        }
    }
}
