package dev.cadastre.core.governance;

import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.yaml.Node;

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

    static void team(Node.Mapping team, Faults faults) {
        if (team.entry("contact") != null && team.get("contact") == null) {
            faults.add(
                    team.lineOf("contact"),
                    "contact is empty. YAML takes whatever follows a # for a comment.",
                    "Put a channel in quotes, as in \"#crm-oncall\", or remove the key.");
        }
    }
}
