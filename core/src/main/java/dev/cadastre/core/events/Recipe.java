package dev.cadastre.core.events;

import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Tree;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A column facet or a query that says how an output's columns are made.
 *
 * @param succeeded whether its run completed. Only then does it replace what older recipes say
 * @param variant see {@link JobFamily#variant}
 * @param shape the same for recipes that are known to write the same columns
 * @param text its hash; empty when the facet was deleted
 * @param covered whether it is a query whose run also sent a column facet, which is the better account
 */
public record Recipe(
        boolean isQuery,
        boolean succeeded,
        String variant,
        String shape,
        String text,
        Instant time,
        boolean covered,
        List<EventName> inputs) {

    /** Whether this deletes the other. A deleted column facet also deletes what queries said. */
    public boolean deletes(Recipe other) {
        return text.isEmpty() && succeeded && time.isAfter(other.time) && (other.isQuery || !isQuery);
    }

    /** Whether the columns that this writes are no longer made as the other says. */
    public boolean rewrites(Recipe other) {
        return succeeded && variant.equals(other.variant) && time.isAfter(other.time);
    }

    /** Whether this says all that the other does, which can be told without reading either. */
    boolean replaces(Recipe other) {
        return isQuery == other.isQuery && shape.equals(other.shape) && rewrites(other);
    }

    boolean isOfOneKindWith(Recipe other) {
        return isQuery == other.isQuery && succeeded == other.succeeded && variant.equals(other.variant);
    }

    /** Joins two sightings of one text. At one time they are states of one run, whose inputs only grow. */
    Recipe merge(Recipe other) {
        if (!time.equals(other.time)) {
            return time.isAfter(other.time) ? this : other;
        }
        Set<EventName> read = new TreeSet<>(inputs);
        read.addAll(other.inputs);
        return new Recipe(isQuery, succeeded, variant, shape, text, time, covered || other.covered, List.copyOf(read));
    }

    Object encode() {
        return List.of(
                isQuery,
                succeeded,
                variant,
                shape,
                text,
                EventTimes.encode(time),
                covered,
                Json.array(inputs, EventName::encode));
    }

    static Recipe decode(Tree stored) {
        return new Recipe(
                stored.at(0).isTrue(),
                stored.at(1).isTrue(),
                stored.at(2).string(),
                stored.at(3).string(),
                stored.at(4).string(),
                EventTimes.decode(stored.at(5)),
                stored.at(6).isTrue(),
                stored.at(7).items().stream().map(EventName::decode).toList());
    }
}
