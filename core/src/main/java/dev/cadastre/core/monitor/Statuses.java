package dev.cadastre.core.monitor;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.graph.Walk;
import dev.cadastre.core.health.HealthStore;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.ScannedDataset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * How each dataset of a walk stands.
 *
 * @param unread a finding for each part of a source that could not be read
 */
public record Statuses(Map<DatasetName, Status> byDataset, List<Finding> unread) {
    /** As the last monitoring and the last scan left them. No source is asked. */
    public static Statuses stored(Walk walk, HealthStore health, Inventory inventory) {
        Map<DatasetName, List<Reading>> latest = health.latest(walk.nodes().keySet());
        Map<DatasetName, Size> sizes = new HashMap<>();
        inventory.datasets().stream()
                .filter(recorded ->
                        recorded.state() != Recorded.State.GONE && walk.nodes().containsKey(recorded.name()))
                .forEach(recorded ->
                        sizes.put(recorded.name(), Size.of(recorded.facts().totals())));
        Map<DatasetName, Status> statuses = new LinkedHashMap<>();
        walk.nodes()
                .keySet()
                .forEach(name -> statuses.put(
                        name,
                        new Status(
                                latest.getOrDefault(name, List.of()), sizes.getOrDefault(name, Size.UNKNOWN), null)));
        return new Statuses(statuses, List.of());
    }

    static Statuses tested(Walk walk, MonitorReport report, Survey survey, Drifts drifts) {
        Map<DatasetName, Set<DatasetName>> readers = new HashMap<>();
        walk.edges()
                .forEach(edge -> readers.computeIfAbsent(edge.from().dataset(), unused -> new TreeSet<>())
                        .add(edge.to().dataset()));
        Map<DatasetName, Status> statuses = new LinkedHashMap<>();
        for (DatasetName name : walk.nodes().keySet()) {
            ScannedDataset table = survey.scanned(name);
            statuses.put(
                    name,
                    new Status(
                            report.readings().getOrDefault(name, List.of()),
                            table == null
                                    ? Size.UNKNOWN
                                    : Age.of(table, survey.recorded(table.observed()))
                                            .size(),
                            drifts.of(name, readers.getOrDefault(name, Set.of()))
                                    .orElse(null)));
        }
        return new Statuses(
                statuses,
                report.findings().stream()
                        .filter(finding -> finding.code() == Code.SOURCE_UNREADABLE)
                        .toList());
    }

    public Status of(DatasetName dataset) {
        return requireNonNull(byDataset.get(dataset));
    }
}
