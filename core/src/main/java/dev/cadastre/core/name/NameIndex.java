package dev.cadastre.core.name;

import dev.cadastre.core.support.Lazy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Finds what a name in a file stands for, without going through the whole estate for each file. One thread uses it at
 * a time, and the names must not change meanwhile.
 */
public final class NameIndex {
    private final Set<DatasetName> names;
    private final Supplier<Set<String>> sources;
    private final Supplier<Map<List<String>, List<DatasetName>>> byNamespace;
    private final Map<NamePattern, List<DatasetName>> starred = new HashMap<>();

    public NameIndex(Set<DatasetName> names) {
        this.names = names;
        this.sources = new Lazy<>(() -> names.stream().map(DatasetName::source).collect(Collectors.toSet()));
        this.byNamespace = new Lazy<>(() -> names.stream().collect(Collectors.groupingBy(DatasetName::namespace)));
    }

    /** In order. */
    public List<DatasetName> matching(NamePattern pattern) {
        return pattern.isExact()
                ? pattern.namesIn(sources.get()).stream()
                        .filter(names::contains)
                        .sorted()
                        .toList()
                : starred.computeIfAbsent(pattern, this::search);
    }

    private List<DatasetName> search(NamePattern pattern) {
        return byNamespace.get().entrySet().stream()
                .filter(namespace -> pattern.mayMatchInside(namespace.getKey()))
                .flatMap(namespace -> namespace.getValue().stream())
                .filter(pattern::matches)
                .sorted()
                .toList();
    }
}
