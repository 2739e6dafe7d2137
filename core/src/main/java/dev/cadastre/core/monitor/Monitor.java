package dev.cadastre.core.monitor;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.graph.Atlas;
import dev.cadastre.core.graph.Walk;
import dev.cadastre.core.health.HealthStore;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.health.Shown;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.observed.ObservedGraph;
import dev.cadastre.core.observed.ObservedLineage;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.support.Lazy;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tests the promises of a selection now, and records the readings. */
public final class Monitor {
    /** For so long the history has every reading, and after that each change and one a day. */
    private static final Duration IN_FULL = Duration.ofDays(1);

    private final MonitorInputs inputs;
    private final Project project;
    private final Survey survey;
    private final RowAccess rows;
    private final Examiner examiner;
    private final ObservedLineage lineage;
    private final Supplier<Map<DatasetName, List<Reading>>> earlier;
    private final Map<DatasetName, Sheet> sheets = new HashMap<>();
    private final Map<DatasetName, List<DatasetName>> upstream = new HashMap<>();
    private final Set<ReadFailure> failures = new HashSet<>();

    private Monitor(MonitorInputs inputs, Progress progress) {
        this.inputs = inputs;
        this.project = inputs.project();
        this.survey = new Survey(inputs.connections(), inputs.inventory(), progress);
        this.rows = new RowAccess(inputs.rows());
        this.earlier = new Lazy<>(inputs.health()::latest);
        this.examiner = new Examiner(inputs, survey, rows, earlier);
        this.lineage = new ObservedLineage(inputs.events());
    }

    /** What lies upstream of a broken promise is always tested, to find the cause, and is reported only if asked for. */
    public static MonitorReport run(
            MonitorInputs inputs, Selection selection, boolean withUpstream, Progress progress) {
        Monitor monitor = new Monitor(inputs, progress);
        monitor.survey.read(selection);
        monitor.failures.addAll(monitor.survey.failures());
        ObservedGraph events = monitor.events();
        Set<DatasetName> selected = monitor.select(selection, events);
        if (selection.patterns().isEmpty() && monitor.failures.isEmpty()) {
            monitor.earlier.get().keySet().stream()
                    .filter(gone -> !selected.contains(gone))
                    .forEach(gone -> monitor.sheets.put(gone, new Sheet(gone, inputs.now())));
        }
        return monitor.report(selected, withUpstream, events);
    }

    /** Tests the datasets of a walk, whether they exist or not. */
    public static Statuses statuses(MonitorInputs inputs, Walk walk, Progress progress) {
        Set<DatasetName> datasets = walk.nodes().keySet();
        Monitor monitor = new Monitor(inputs, progress);
        monitor.survey.read(datasets);
        MonitorReport report = monitor.report(datasets, true, monitor.events());
        return Statuses.tested(walk, report, monitor.survey, new Drifts(inputs, monitor.survey, monitor::inputsOf));
    }

    private ObservedGraph events() {
        return lineage.current(project, survey.known());
    }

    private Set<DatasetName> select(Selection selection, ObservedGraph events) {
        Set<DatasetName> all = new HashSet<>(survey.names());
        survey.governance().layout().tables().keySet().stream()
                .filter(survey::isInScope)
                .forEach(all::add);
        events.datasets().stream()
                .filter(name -> survey.isInScope(name) || !project.sources().containsKey(name.source()))
                .forEach(all::add);
        selection.requireEachToFit(all, all, failures.isEmpty());
        all.removeIf(name -> !selection.contains(name));
        return all;
    }

    private MonitorReport report(Set<DatasetName> selected, boolean withUpstream, ObservedGraph events) {
        examine(selected, events);
        Set<DatasetName> reported = new TreeSet<>(selected);
        Set<DatasetName> behind = followUpstream(
                withUpstream
                        ? selected
                        : selected.stream().filter(this::isInTrouble).toList());
        if (withUpstream) {
            reported.addAll(behind);
        }
        Drifts drifts = new Drifts(inputs, survey, this::inputsOf);
        Causes finder = new Causes(sheets, this::inputsOf, drifts, survey);
        Map<DatasetName, Cause> causes = new TreeMap<>();
        behind.stream().filter(this::isInTrouble).forEach(name -> causes.compute(name, (key, none) -> finder.of(key)));
        Map<DatasetName, List<Reading>> readings = new TreeMap<>();
        sheets.forEach((name, sheet) -> {
            Cause cause = causes.get(name);
            readings.put(
                    name,
                    sheet.readings.stream()
                            .map(reading ->
                                    cause != null && reading.spreads() ? reading.causedBy(cause.dataset()) : reading)
                            .toList());
        });
        record(readings);
        List<Finding> findings =
                obstacles(Stream.concat(selected.stream(), behind.stream()).collect(Collectors.toSet()));
        readings.keySet().retainAll(reported);
        causes.keySet().retainAll(reported);
        readings.forEach((name, own) ->
                own.forEach(reading -> Optional.ofNullable(Findings.of(reading, causes.get(name), project))
                        .ifPresent(findings::add)));
        findings.sort(Finding.ORDER);
        return new MonitorReport(failures.isEmpty(), readings, findings, causes, shown());
    }

    private void examine(Collection<DatasetName> datasets, ObservedGraph events) {
        datasets.stream().filter(name -> !sheets.containsKey(name)).toList().parallelStream()
                .map(name -> examiner.examine(name, events))
                .toList()
                .forEach(sheet -> sheets.put(sheet.dataset, sheet));
    }

    private boolean isInTrouble(DatasetName name) {
        return requireNonNull(sheets.get(name)).readings.stream().anyMatch(Reading::spreads);
    }

    private List<DatasetName> inputsOf(DatasetName name) {
        return upstream.getOrDefault(name, List.of());
    }

    /** Reads and examines all that lies upstream, and gives it together with the datasets themselves. */
    private Set<DatasetName> followUpstream(Collection<DatasetName> starts) {
        if (starts.isEmpty()) {
            return Set.of();
        }
        survey.readUnscannedSources();
        ObservedGraph events;
        do {
            // What is read may be a view, which leads further.
            events = events();
            Atlas atlas = Atlas.of(project, survey.governance(), survey.known());
            upstream.clear();
            Deque<DatasetName> waiting = new ArrayDeque<>(starts);
            while (!waiting.isEmpty()) {
                DatasetName name = waiting.pop();
                if (!upstream.containsKey(name)) {
                    upstream.put(name, atlas.inputsOf(name, events));
                    waiting.addAll(inputsOf(name));
                }
            }
        } while (survey.read(upstream.keySet()));
        examine(upstream.keySet(), events);
        return upstream.keySet();
    }

    private Set<Shown> shown() {
        return sheets.values().stream().flatMap(sheet -> sheet.shown.stream()).collect(Collectors.toSet());
    }

    private void record(Map<DatasetName, List<Reading>> readings) {
        HealthStore store = inputs.health();
        ShownValues.purgeRisen(store, survey::governance, survey::known);
        store.noteShown(shown());
        Map<DatasetName, List<Reading>> changed = new TreeMap<>(readings);
        changed.entrySet()
                .removeIf(dataset ->
                        dataset.getValue().isEmpty() && !earlier.get().containsKey(dataset.getKey()));
        store.record(changed);
        store.thin(inputs.now().minus(IN_FULL));
        store.prune(inputs.now().minus(project.monitor().keepHistory()));
    }

    /** The invalid files and the failures that bear on these datasets. */
    private List<Finding> obstacles(Set<DatasetName> examined) {
        examined.forEach(name -> failures.addAll(survey.hiding(name)));
        failures.addAll(rows.failures());
        return Stream.concat(
                        survey.governance().faults().stream()
                                .filter(fault -> fault.dataset() == null || examined.contains(fault.dataset())),
                        failures.stream()
                                .map(failure -> Estate.unreadable(failure, project))
                                .sorted(Comparator.comparing(Finding::message)))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
