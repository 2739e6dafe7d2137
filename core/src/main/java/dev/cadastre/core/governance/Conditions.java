package dev.cadastre.core.governance;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.yaml.Node;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The rules across the keys of one mapping. */
final class Conditions {
    private Conditions() {}

    static void plannedOrDropped(Node.Mapping mapping, Faults faults) {
        if (Scalars.isTrue(mapping.text("planned")) && Scalars.isTrue(mapping.text("dropped"))) {
            faults.add(mapping.lineOf("dropped"), "It is both planned and dropped.", "Keep the one that holds.");
        }
    }

    static void column(Node.Mapping column, Faults faults) {
        plannedOrDropped(column, faults);
        if (column.get("lowered") instanceof Node.Mapping lowered) {
            Classification from = Scalars.asChoice(lowered.text("from"), Classification.values());
            Classification level = Scalars.asChoice(column.text("classification"), Classification.values());
            if (from != null && level != null && !from.isStricterThan(level)) {
                faults.add(
                        column.lineOf("lowered"),
                        "It is lowered from " + from + ", which is no stricter than its classification, " + level + ".",
                        "Remove lowered, or name the stricter level.");
            }
        }
    }

    static void freshness(Node.Mapping freshness, Faults faults) {
        boolean within = freshness.get("within") != null;
        if (within == (freshness.get("daily_by") != null)) {
            faults.add(freshness.line(), "freshness needs either within or daily_by.", "Give one of the two.");
        } else if (within && freshness.get("timezone") != null) {
            faults.add(freshness.lineOf("timezone"), "A time zone means nothing with within.", "Remove it.");
        }
    }

    static void qualityRule(Node.Mapping rule, Faults faults) {
        String kind = requireNonNullElse(rule.text("rule"), "").toLowerCase(Locale.ROOT);
        groups(rule, kind, faults);
        if (rule.get("window") instanceof Node.Mapping window) {
            if (kind.equals("sql")) {
                faults.add(rule.lineOf("window"), "A sql rule takes no window.", "Put the condition in its query.");
            }
            requireValues(window, faults, "column", "last");
        }
        requireValues(rule.mapping("groups_from"), faults, "dataset", "column");
        switch (kind) {
            case "not_null" -> needs(rule, faults, "column");
            case "unique" -> needs(rule, faults, "column", "columns");
            case "accepted_values" -> {
                needs(rule, faults, "column");
                needs(rule, faults, "values");
            }
            case "range" -> {
                needs(rule, faults, "column");
                needs(rule, faults, "min", "max");
            }
            case "row_count" -> needs(rule, faults, "min", "max");
            case "sql" -> needs(rule, faults, "sql");
            default -> {}
        }
    }

    static void team(Node.Mapping team, Faults faults) {
        if (team.entry("contact") != null && team.get("contact") == null) {
            faults.add(
                    team.lineOf("contact"),
                    "contact is empty. YAML takes whatever follows a # for a comment.",
                    "Put a channel in quotes, as in \"#crm-oncall\", or remove the key.");
        }
    }

    private static void groups(Node.Mapping rule, String kind, Faults faults) {
        for (String key : List.of("groups", "groups_from")) {
            if (rule.get(key) != null && (!kind.equals("row_count") || rule.get("group_by") == null)) {
                faults.add(
                        rule.lineOf(key),
                        key + " needs a row_count rule with group_by.",
                        "Make it one, or remove " + key + ".");
            }
        }
        if (rule.get("groups") != null && rule.get("groups_from") != null) {
            faults.add(rule.lineOf("groups_from"), "It has both groups and groups_from.", "Keep one of the two.");
        } else if (rule.get("groups") != null && rule.items("groups").isEmpty()) {
            faults.add(rule.lineOf("groups"), "groups lists nothing.", "Fill it in, or remove it.");
        }
    }

    /** A required key lets a bare null through, as a word. */
    private static void requireValues(Node.Mapping mapping, Faults faults, String... keys) {
        for (String key : keys) {
            Node.Entry entry = mapping.entry(key);
            if (entry != null
                    && entry.value() instanceof Node.Scalar value
                    && value.isBlank()
                    && !value.text().isEmpty()) {
                faults.add(value.line(), key + " has no value.", "Give it one, in quotes if it is the word null.");
            }
        }
    }

    private static void needs(Node.Mapping rule, Faults faults, String... alternatives) {
        if (Arrays.stream(alternatives).allMatch(key -> rule.get(key) == null)) {
            faults.add(
                    rule.line(),
                    "A " + rule.text("rule") + " rule needs " + String.join(" or ", alternatives) + ".",
                    "Add it.");
        }
    }
}
