package dev.cadastre.core.source;

import dev.cadastre.core.name.DatasetName;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Failures by where they lie, since an expired key fails every table on its own. Any thread may use it. */
public final class ReadFailures {
    private record Part(String source, List<String> path) {}

    private final Map<Part, Set<ReadFailure>> byPart = new ConcurrentHashMap<>();

    public static ReadFailures of(Collection<ReadFailure> failures) {
        ReadFailures indexed = new ReadFailures();
        failures.forEach(indexed::add);
        return indexed;
    }

    public void add(ReadFailure failure) {
        byPart.computeIfAbsent(new Part(failure.source(), failure.path()), unused -> ConcurrentHashMap.newKeySet(1))
                .add(failure);
    }

    /** In no order. */
    public List<ReadFailure> all() {
        return byPart.values().stream().flatMap(Set::stream).toList();
    }

    public boolean hides(DatasetName name) {
        return !byPart.isEmpty() && !hiding(name).isEmpty();
    }

    /** Those of the dataset itself, of the namespaces around it and of its source. */
    public List<ReadFailure> hiding(DatasetName name) {
        return IntStream.rangeClosed(0, name.path().size())
                .mapToObj(depth -> new Part(name.source(), name.path().subList(0, depth)))
                .flatMap(part -> byPart.getOrDefault(part, Set.of()).stream())
                .filter(failure -> failure.hides(name))
                .toList();
    }
}
