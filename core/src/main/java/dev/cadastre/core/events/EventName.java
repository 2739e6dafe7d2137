package dev.cadastre.core.events;

import dev.cadastre.core.support.Recent;
import dev.cadastre.core.text.Tree;
import java.util.List;

/** A dataset or a job, as OpenLineage names it. */
public record EventName(String namespace, String name) implements Comparable<EventName> {
    private static final Recent<EventName> STORED = new Recent<>();

    /** A short stand-in of fixed length, since a name may be too long for a database's index. */
    public String key() {
        return HashedText.hashOf(namespace.length() + ":" + namespace + name);
    }

    List<String> encode() {
        return List.of(namespace, name);
    }

    static EventName decode(Tree pair) {
        return STORED.shared(new EventName(pair.at(0).string(), pair.at(1).string()));
    }

    @Override
    public int compareTo(EventName other) {
        int order = namespace.compareTo(other.namespace);
        return order != 0 ? order : name.compareTo(other.name);
    }

    @Override
    public String toString() {
        return namespace + "/" + name;
    }
}
