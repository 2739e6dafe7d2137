package dev.cadastre.core.quality;

import dev.cadastre.core.governance.QualityRule;

/** Refuses a rule with a key that it would otherwise pass over, since the key's author expects something of it. */
final class RuleKeys {
    private RuleKeys() {}

    static void check(QualityRule rule) {
        QualityRule.Kind kind = rule.kind();
        boolean bounded =
                kind == QualityRule.Kind.RANGE || kind == QualityRule.Kind.ROW_COUNT || kind == QualityRule.Kind.SQL;
        refuse(!bounded && (rule.min() != null || rule.max() != null), kind, "min or max");
        refuse(kind != QualityRule.Kind.ACCEPTED_VALUES && !rule.values().isEmpty(), kind, "values");
        refuse(kind != QualityRule.Kind.SQL && rule.sql() != null, kind, "sql");
        refuse(kind == QualityRule.Kind.SQL && rule.groupBy() != null, kind, "group_by");
        refuse(kind == QualityRule.Kind.ROW_COUNT && !rule.columns().isEmpty(), kind, "column");
        refuse(
                (kind == QualityRule.Kind.RANGE || kind == QualityRule.Kind.ACCEPTED_VALUES)
                        && rule.columns().size() > 1,
                kind,
                "second column");
        if ((kind == QualityRule.Kind.ACCEPTED_VALUES && rule.values().isEmpty())
                || (kind == QualityRule.Kind.UNIQUE && rule.columns().isEmpty())) {
            throw new CannotRun("Its list is empty. Fill it in.");
        }
    }

    private static void refuse(boolean present, QualityRule.Kind kind, String key) {
        if (present) {
            throw new CannotRun("A " + kind + " rule takes no " + key + ". Remove it, or give it a rule of its own.");
        }
    }
}
