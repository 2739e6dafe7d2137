package dev.cadastre.core.drift;

import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.governance.Upstream;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameIndex;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.source.Observation;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.ReadFailures;
import dev.cadastre.core.source.Scope;
import dev.cadastre.core.source.SourceSettings;
import dev.cadastre.core.support.Background;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The datasets of a flow as their sources have them now. Nothing else is read. */
final class Layers {
    private final Connections connections;
    private final Progress progress;
    private final Map<DatasetName, Layer> layers = new ConcurrentHashMap<>();
    private final ReadFailures failures = new ReadFailures();
    private NameIndex index = new NameIndex(Set.of());

    Layers(Connections connections, Progress progress) {
        this.connections = connections;
        this.progress = progress;
    }

    void add(ObservedDataset dataset) {
        layers.put(dataset.name(), Layer.of(dataset, connections.project()));
    }

    /** Reads these tables and their upstreams. */
    void read(List<TableFile> tables) {
        Set<DatasetName> names = new HashSet<>();
        List<NamePattern> patterns = new ArrayList<>();
        for (TableFile table : tables) {
            names.add(table.dataset());
            for (Upstream upstream : Upstream.of(table)) {
                if (upstream.exact() == null) {
                    patterns.add(upstream.pattern());
                } else {
                    names.add(upstream.respelt(connections.project()).orElse(upstream.exact()));
                }
            }
        }
        names.removeAll(layers.keySet());
        connections.project().sources().values().stream()
                .map(source -> Background.start(() -> observe(source, names, patterns)))
                .toList()
                .stream()
                .map(Background::result)
                .forEach(seen -> {
                    seen.datasets().forEach(this::add);
                    seen.failures().forEach(failures::add);
                });
        index = new NameIndex(layers.keySet());
    }

    @Nullable
    Layer get(DatasetName name) {
        return layers.get(name);
    }

    Set<DatasetName> names() {
        return layers.keySet();
    }

    /** Among those that were there after the last {@link #read}. */
    List<DatasetName> matching(NamePattern pattern) {
        return index.matching(pattern);
    }

    /** The failures that may hide a dataset of this name. */
    List<ReadFailure> hiding(DatasetName name) {
        return layers.containsKey(name) ? List.of() : failures.hiding(name);
    }

    List<ReadFailure> hiding(NamePattern pattern) {
        return failures.all().stream()
                .filter(failure -> failure.single()
                        ? pattern.matches(new DatasetName(failure.source(), failure.path()))
                        : pattern.matchesSource(failure.source()) && pattern.mayMatchInside(failure.path()))
                .toList();
    }

    private Observation observe(SourceSettings source, Set<DatasetName> names, List<NamePattern> patterns) {
        Scope whole = source.scope(List.of());
        Set<DatasetName> expected = names.stream()
                .filter(name -> name.source().equals(source.name()) && whole.contains(name))
                .collect(Collectors.toSet());
        List<NamePattern> wanted = Stream.concat(
                        expected.stream().map(name -> NamePattern.parse(name.toString())),
                        patterns.stream().filter(pattern -> pattern.matchesSource(source.name())))
                .distinct()
                .toList();
        if (wanted.isEmpty()) {
            return new Observation(List.of(), List.of());
        }
        return connections.observe(
                source.name(), wanted.size() > Scope.MOST_NAMED ? whole : source.scope(wanted), expected, progress);
    }
}
