package dev.cadastre.core.quality;

import dev.cadastre.core.finding.Severity;
import dev.cadastre.core.governance.Declared;
import dev.cadastre.core.governance.Promises;
import dev.cadastre.core.governance.QualityRule;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The rules that a table's promises come to. */
public final class QualityRules {
    private static final Pattern SEPARATOR = Pattern.compile("\\s*[,+]\\s*");
    private static final Pattern IDENTIFIER = Pattern.compile("\\S*[_.]\\S*[^\\s.]");

    private QualityRules() {}

    /** The name of each rule's reading. A label that repeats gets a number. */
    public static List<String> labels(List<QualityRule> rules) {
        Map<String, Integer> uses = new HashMap<>();
        List<String> labels = new ArrayList<>();
        for (QualityRule rule : rules) {
            int use = uses.merge(rule.label(), 1, Integer::sum);
            labels.add(rule.label() + (use == 1 ? "" : " #" + use));
        }
        return labels;
    }

    /** Those under {@code quality}, and the uniqueness of a grain that names columns. */
    public static List<QualityRule> of(Promises promises, Schema schema) {
        List<QualityRule> rules = new ArrayList<>(promises.quality());
        Declared<List<String>> grain = promises.grain();
        List<ColumnPath> key = grain == null ? List.of() : columnsOf(grain.value(), schema);
        if (grain != null && !key.isEmpty() && rules.stream().noneMatch(rule -> covers(rule, key))) {
            rules.add(QualityRule.unique(key, "grain(" + Words.list(key, key.size()) + ")", grain.place()));
        }
        return rules;
    }

    private static boolean covers(QualityRule rule, List<ColumnPath> key) {
        return rule.kind() == QualityRule.Kind.UNIQUE
                && rule.groupBy() == null
                && rule.window() == null
                && rule.severity() == Severity.ERROR
                && Set.copyOf(rule.columns()).equals(Set.copyOf(key));
    }

    /** None for prose. If any part is meant as a column then all are, so that a wrong one stops the rule in the open. */
    private static List<ColumnPath> columnsOf(List<String> grain, Schema schema) {
        List<String> names = schema.columns().stream()
                .map(column -> column.path().toString())
                .toList();
        List<String> parts = grain;
        if (grain.size() == 1
                && !names.contains(ColumnPath.parseOrName(grain.get(0)).toString())) {
            List<String> split = SEPARATOR
                    .splitAsStream(grain.get(0).replaceAll("^\\((.*)\\)$", "$1"))
                    .toList();
            parts = split.stream().allMatch(part -> !part.isEmpty() && !part.contains(" ")) ? split : grain;
        }
        return parts.stream().anyMatch(part -> isMeantAsColumn(part, names))
                ? parts.stream().map(ColumnPath::parseOrName).distinct().toList()
                : List.of();
    }

    private static boolean isMeantAsColumn(String part, List<String> names) {
        String joined = part.replace(' ', '_');
        return names.contains(ColumnPath.parseOrName(part).toString())
                || names.stream().anyMatch(joined::equalsIgnoreCase)
                || IDENTIFIER.matcher(part).matches()
                // "learner" is a word for a row, and no slip for learner_id.
                || (!part.contains(" ")
                        && Spelling.nearest(
                                        part,
                                        names.stream()
                                                .filter(name -> Math.abs(name.length() - part.length()) <= 1)
                                                .toList())
                                .isPresent());
    }
}
