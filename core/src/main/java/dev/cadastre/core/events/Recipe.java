package dev.cadastre.core.events;

import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Tree;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/**
 * A column facet or a query that says how an output's columns are made.
 *
 * @param text its hash; empty when the facet was deleted
 * @param runId empty for a job event or a dataset event
 */
public record Recipe(boolean isQuery, String variant, Instant time, String text, String runId, List<EventName> inputs) {
    // A run's inputs only grow, so of two states of one run the fuller is the later.
    private static final Comparator<Recipe> AGE = Comparator.comparing(Recipe::time)
            .thenComparing(Recipe::text)
            .thenComparing(Recipe::runId)
            .thenComparingInt(recipe -> recipe.inputs().size())
            .thenComparing(recipe -> recipe.inputs().toString());

    /** A newer recipe replaces the one in the same slot. */
    String slot() {
        return (isQuery ? "query " : "facet ") + variant;
    }

    Recipe newer(Recipe other) {
        return AGE.compare(this, other) >= 0 ? this : other;
    }

    /** The newer counts, but within one run the engine's own account beats a reading of its SQL. */
    boolean overrules(Recipe other) {
        if (isQuery == other.isQuery) {
            return false;
        }
        boolean oneRun = !runId.isEmpty() && runId.equals(other.runId);
        if (isQuery) {
            return !oneRun && !text.isEmpty() && variant.equals(other.variant) && time.isAfter(other.time);
        }
        return !text.isEmpty() && (oneRun || (variant.equals(other.variant) && !time.isBefore(other.time)));
    }

    Object encode() {
        return List.of(isQuery, variant, EventTimes.encode(time), text, runId, Json.array(inputs, EventName::encode));
    }

    static Recipe decode(Tree stored) {
        return new Recipe(
                stored.at(0).isTrue(),
                stored.at(1).string(),
                EventTimes.decode(stored.at(2)),
                stored.at(3).string(),
                stored.at(4).string(),
                stored.at(5).items().stream().map(EventName::decode).toList());
    }
}
