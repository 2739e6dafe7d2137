package dev.cadastre.core.opa;

import dev.cadastre.core.access.Schemas;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.Observation;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.ReadFailures;
import dev.cadastre.core.source.SourceSettings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The schemas of all sources, as they were when they were last read. It never changes. */
public final class Survey implements Schemas {
    /** Before the first reading. */
    public static final Survey NONE = new Survey(Map.of(), Map.of(), List.of());

    private final Map<String, SourceSettings> sources;
    private final Map<DatasetName, List<ObservedDataset>> byFoldedName;
    private final List<Finding> gaps;

    private Survey(
            Map<String, SourceSettings> sources,
            Map<DatasetName, List<ObservedDataset>> byFoldedName,
            List<Finding> gaps) {
        this.sources = sources;
        this.byFoldedName = byFoldedName;
        this.gaps = gaps;
    }

    /**
     * Reads every source. What cannot be read stays as this survey has it, so that an outage holds up no change of the
     * policy.
     *
     * @throws CadastreException when that happens in a source that was never read whole
     */
    public Survey again(Connections connections, Governance governance) {
        List<ObservedDataset> seen = new ArrayList<>();
        List<ReadFailure> failures = new ArrayList<>();
        connections.project().sources().forEach((name, settings) -> {
            Observation observation =
                    Estate.observe(connections, name, settings.scope(List.of()), governance.layout(), Progress.SILENT);
            seen.addAll(observation.datasets());
            failures.addAll(observation.failures());
        });
        return after(connections.project(), seen, failures);
    }

    /** Whether it is one of these very sources. */
    public boolean isOf(Project project) {
        return sources.equals(project.sources());
    }

    /** What could not be read the last time. */
    public List<Finding> gaps() {
        return gaps;
    }

    @Override
    public List<ObservedDataset> named(DatasetName name) {
        return byFoldedName.getOrDefault(name.folded(), List.of());
    }

    /** As {@link #again}, for what has been read. */
    public Survey after(Project project, Collection<ObservedDataset> seen, List<ReadFailure> failures) {
        for (ReadFailure failure : failures) {
            if (!project.source(failure.source()).equals(sources.get(failure.source()))) {
                Finding unread = Estate.unreadable(failure, project);
                throw new CadastreException(ErrorCode.SOURCE_UNREADABLE, unread.message(), unread.remedy());
            }
        }
        Map<DatasetName, ObservedDataset> known = new HashMap<>();
        ReadFailures unread = ReadFailures.of(failures);
        datasets().filter(old -> unread.hides(old.name())).forEach(old -> known.put(old.name(), old));
        seen.forEach(dataset -> known.put(dataset.name(), dataset));
        return new Survey(
                project.sources(),
                known.values().stream()
                        .collect(Collectors.groupingBy(dataset -> dataset.name().folded())),
                failures.stream()
                        .map(failure -> Estate.unreadable(failure, project))
                        .toList());
    }

    Stream<ObservedDataset> datasets() {
        return byFoldedName.values().stream().flatMap(List::stream);
    }
}
