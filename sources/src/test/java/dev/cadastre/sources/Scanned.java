package dev.cadastre.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.Disagreement;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Partition;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.ScanListener;
import dev.cadastre.core.source.ScannedDataset;
import dev.cadastre.core.source.Scope;
import dev.cadastre.core.source.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** What one scan handed over. */
final class Scanned implements ScanListener {
    final Map<DatasetName, ScannedDataset> datasets = new ConcurrentHashMap<>();
    final List<ReadFailure> failures = Collections.synchronizedList(new ArrayList<>());
    private final Map<DatasetName, ScannedDataset> known;
    private boolean census = true;

    private Scanned(Map<DatasetName, ScannedDataset> known) {
        this.known = known;
    }

    /** Scans everything for the first time, and closes the source. */
    static Scanned scan(Source source) {
        return new Scanned(Map.of()).run(source);
    }

    /** Scans as the monitor does. */
    static Scanned withoutCensus(Source source) {
        Scanned scanned = new Scanned(Map.of());
        scanned.census = false;
        return scanned.run(source);
    }

    /** Scans with the versions that this scan found. */
    Scanned rescan(Source source) {
        return new Scanned(datasets).run(source);
    }

    ScannedDataset only() {
        assertThat(failures).isEmpty();
        assertThat(datasets).hasSize(1);
        return datasets.values().iterator().next();
    }

    /** One line a partition: its values, rows and files. */
    static List<String> lines(List<Partition> partitions) {
        return partitions.stream()
                .map(partition -> partition.values().stream()
                                .map(value -> value.field().name() + "=" + value.text())
                                .collect(Collectors.joining("/"))
                        + " " + partition.rows() + " " + partition.files())
                .sorted()
                .toList();
    }

    private Scanned run(Source source) {
        try (source) {
            source.scan(Scope.EVERYTHING, Set.of(), this, Progress.SILENT);
        }
        return this;
    }

    @Override
    public String knownVersion(ObservedDataset dataset) {
        return known.containsKey(dataset.name()) ? known.get(dataset.name()).contentVersion() : null;
    }

    @Override
    public boolean wantsCensus() {
        return census;
    }

    @Override
    public void found(ScannedDataset dataset) {
        assertThat(datasets.put(dataset.observed().name(), dataset)).isNull();
    }

    @Override
    public void failed(ReadFailure failure) {
        failures.add(failure);
    }

    @Override
    public void disagree(Disagreement disagreement) {
        throw new AssertionError(disagreement);
    }
}
