package dev.cadastre.core.events;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.text.Tree;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names under which one event's datasets are kept. Each is worked out once, since a facet repeats it often. */
final class DatasetNames {
    private final Map<EventName, EventName> kept = new HashMap<>();

    /** Null unless the object has both a namespace and a name. */
    @Nullable
    EventName of(Tree named) {
        EventName sent = asSent(named);
        return sent == null ? null : kept.computeIfAbsent(sent, Addresses::dataset);
    }

    /** For an input or an output. A path that loses a value may no longer tell tables apart, so its symlink names it. */
    EventName ofMention(Tree dataset) {
        EventName sent = requireNonNull(asSent(dataset));
        EventName name = kept.computeIfAbsent(sent, Addresses::dataset);
        if (Addresses.isLocation(name) && !Partitions.without(sent.name()).equals(sent.name())) {
            for (Tree link :
                    dataset.get("facets").get("symlinks").get("identifiers").items()) {
                EventName table = of(link);
                if (table != null && Addresses.isTable(table)) {
                    kept.put(sent, table);
                    return table;
                }
            }
        }
        return name;
    }

    static @Nullable EventName asSent(Tree named) {
        String namespace = named.get("namespace").string();
        String name = named.get("name").string();
        return namespace.isEmpty() || name.isEmpty() ? null : new EventName(namespace, name);
    }
}
