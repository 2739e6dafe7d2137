package dev.cadastre.core.monitor;

import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.health.HealthStore;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What the last monitoring found of a dataset and of those upstream. No source is asked, and it has no findings. */
public final class StoredReport {
    private StoredReport() {}

    /** Its cause has no owner or contact, which are the files' to tell. */
    public static MonitorReport of(
            DatasetName dataset, HealthStore health, Function<DatasetName, List<DatasetName>> inputsOf) {
        Set<DatasetName> wanted = new HashSet<>(Ancestors.of(dataset, inputsOf).nearestFirst());
        wanted.add(dataset);
        Map<DatasetName, List<Reading>> readings = health.latest(wanted);
        Map<DatasetName, Cause> causes = readings.getOrDefault(dataset, List.of()).stream()
                .map(Reading::cause)
                .filter(Objects::nonNull)
                .findFirst()
                .map(cause -> Map.of(dataset, new Cause(cause, null, null, trouble(cause, readings), List.of())))
                .orElse(Map.of());
        return new MonitorReport(true, readings, List.of(), causes, health.shown());
    }

    /** What {@code monitor} reported of these readings, which are all the latest ones. */
    public static List<Finding> findings(
            Map<DatasetName, List<Reading>> readings, Project project, Governance governance) {
        List<Finding> findings = new ArrayList<>();
        readings.values().stream().flatMap(List::stream).forEach(reading -> {
            DatasetName upstream = reading.cause();
            Cause cause = upstream == null
                    ? null
                    : Cause.of(upstream, trouble(upstream, readings), List.of(), project, governance);
            Optional.ofNullable(Findings.of(reading, cause, project)).ifPresent(findings::add);
        });
        return findings;
    }

    /** A drift is not among the readings. */
    private static String trouble(DatasetName cause, Map<DatasetName, List<Reading>> readings) {
        String broken = readings.getOrDefault(cause, List.of()).stream()
                .filter(Reading::spreads)
                .limit(Causes.MOST_QUOTED)
                .map(Findings::statement)
                .collect(Collectors.joining(" "));
        return broken.isEmpty() ? "The last monitoring named it as the cause. `cadastre trust` says why." : broken;
    }
}
