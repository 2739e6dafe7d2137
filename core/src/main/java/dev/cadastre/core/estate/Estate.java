package dev.cadastre.core.estate;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.Disagreement;
import dev.cadastre.core.source.Observation;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.ReadFailures;
import dev.cadastre.core.source.Scope;
import dev.cadastre.core.source.Source;
import dev.cadastre.core.support.Background;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The files and the sources of a project, as far as a selection reaches. */
public final class Estate {
    private final Connections connections;
    private final List<Disagreement> disagreements = new ArrayList<>();
    private final Project project;
    private final Selection selection;
    private final Governance governance;
    private final Map<DatasetName, ObservedDataset> observed = new LinkedHashMap<>();
    private final List<ReadFailure> failures = new ArrayList<>();
    private final ReadFailures unread;
    private final Map<String, Scope> scopes;

    private Estate(
            Connections connections,
            Selection selection,
            Governance governance,
            Map<String, Scope> scopes,
            List<Observation> seen) {
        this.connections = connections;
        this.project = connections.project();
        this.selection = selection;
        this.governance = governance;
        this.scopes = scopes;
        seen.stream()
                .flatMap(observation -> observation.datasets().stream())
                .sorted(Comparator.comparing(ObservedDataset::name))
                .forEach(dataset -> observed.put(dataset.name(), dataset));
        seen.forEach(observation -> failures.addAll(observation.failures()));
        seen.forEach(observation -> disagreements.addAll(observation.disagreements()));
        this.unread = ReadFailures.of(failures);
    }

    /** Reads the sources and the files at the same time. A source that fails is a failure in the result. */
    public static Estate survey(Connections connections, Selection selection, Progress progress) {
        Estate estate = look(connections, selection, progress);
        estate.requireSelectionToFit(List.of());
        return estate;
    }

    /** As {@link #survey}, but the selection may name what is not there. */
    public static Estate look(Connections connections, Selection selection, Progress progress) {
        Project project = connections.project();
        Layout layout = Layout.of(project);
        Map<String, Scope> scopes = new LinkedHashMap<>();
        project.sources().forEach((name, source) -> {
            if (selection.reaches(name)) {
                scopes.put(name, source.scope(selection.patternsFor(name)));
            }
        });
        List<Background<Observation>> reads = new ArrayList<>();
        scopes.forEach((name, scope) ->
                reads.add(Background.start(() -> observe(connections, name, scope, layout, progress))));
        Governance governance = Governance.load(layout, selection::contains);
        return new Estate(
                connections,
                selection,
                governance,
                scopes,
                reads.stream().map(Background::result).toList());
    }

    /** Another part of the same project, over the same connections. */
    public Estate lookAt(Selection other, Progress progress) {
        return look(connections, other, progress);
    }

    /** This estate, with other datasets in the place of all that some sources gave. */
    public Estate replacing(Predicate<String> sources, List<ObservedDataset> datasets) {
        Observation rest = new Observation(
                observed.values().stream()
                        .filter(table -> !sources.test(table.name().source()))
                        .toList(),
                failures.stream()
                        .filter(failure -> !sources.test(failure.source()))
                        .toList(),
                disagreements);
        return new Estate(
                connections, selection, governance, scopes, List.of(rest, new Observation(datasets, List.of())));
    }

    public Project project() {
        return project;
    }

    public Source source(DatasetName name) {
        return connections.source(name.source());
    }

    public List<Disagreement> disagreements() {
        return disagreements;
    }

    public Selection selection() {
        return selection;
    }

    public Governance governance() {
        return governance;
    }

    /** The datasets that were read, in the order of their names. */
    public Map<DatasetName, ObservedDataset> observed() {
        return observed;
    }

    public List<ReadFailure> failures() {
        return failures;
    }

    public boolean isComplete() {
        return failures.isEmpty();
    }

    /** Whether the selection and the source's own patterns both admit a dataset. */
    public boolean isInScope(DatasetName name) {
        Scope scope = scopes.get(name.source());
        return scope != null && scope.contains(name);
    }

    /** Whether a failure kept a dataset from being read. */
    public boolean isUnread(DatasetName name) {
        return !observed.containsKey(name) && unread.hides(name);
    }

    /** The files whose table was looked for, and is not there. */
    public List<TableFile> filesWithoutTable() {
        return governance.files().values().stream()
                .filter(file ->
                        !observed.containsKey(file.dataset()) && isInScope(file.dataset()) && !isUnread(file.dataset()))
                .toList();
    }

    /** The datasets that have no file, not even an invalid one, and need one. */
    public List<ObservedDataset> tablesWithoutFile() {
        return observed.values().stream()
                .filter(dataset -> !governance.layout().tables().containsKey(dataset.name())
                        && !governance.isInDoubt(dataset.name())
                        && !governance.isQuarantine(dataset.name()))
                .toList();
    }

    /** Every {@code file-invalid} and {@code source-unreadable}: what stands in the way of any command. */
    public List<Finding> obstacles() {
        List<Finding> obstacles = new ArrayList<>(governance.faults());
        governance.contracts().clashesWith(observed.keySet()).stream()
                .filter(clash -> !obstacles.contains(clash))
                .forEach(obstacles::add);
        failures.forEach(failure -> obstacles.add(unreadable(failure, project)));
        obstacles.sort(Finding.ORDER);
        return obstacles;
    }

    /** The one candidate that a name fits, or else a failure that says why there is not exactly one. */
    public DatasetName theOneDataset(NamePattern pattern, Collection<DatasetName> candidates) {
        List<DatasetName> fitting =
                candidates.stream().filter(pattern::matches).distinct().toList();
        if (fitting.size() == 1) {
            return fitting.get(0);
        }
        for (Finding obstacle : obstacles()) {
            if (obstacle.code() == Code.SOURCE_UNREADABLE) {
                throw new CadastreException(ErrorCode.SOURCE_UNREADABLE, obstacle.message(), obstacle.remedy());
            }
        }
        if (candidates.isEmpty()) {
            throw new CadastreException(
                    ErrorCode.DATASET_NOT_FOUND,
                    pattern + " has a governance file, but is not in its source.",
                    "Run `cadastre check` to see whether it was renamed or dropped.");
        }
        throw Selection.notOneDataset(pattern, observed.keySet());
    }

    public static Finding unreadable(ReadFailure failure, Project project) {
        DatasetName dataset = failure.single() ? new DatasetName(failure.source(), failure.path()) : null;
        String part = failure.path().isEmpty()
                ? "The source " + failure.source()
                : (failure.single() ? "" : "The namespace ") + new DatasetName(failure.source(), failure.path());
        return Finding.of(
                Code.SOURCE_UNREADABLE,
                dataset,
                project.placeOf(failure.source()),
                part + " could not be read. " + failure.problem(),
                failure.remedy());
    }

    /** Throws unless each selected name fits a dataset that exists, has a file, or is about to be made. */
    public void requireSelectionToFit(Collection<DatasetName> toBeMade) {
        if (!selection.patterns().isEmpty()) {
            Set<DatasetName> withFile = governance.layout().tables().keySet();
            List<DatasetName> known = new ArrayList<>(observed.keySet());
            withFile.stream().filter(this::isInScope).forEach(known::add);
            known.addAll(toBeMade);
            selection.requireEachToFit(
                    known,
                    withFile.stream().filter(name -> !selection.contains(name)).toList(),
                    isComplete());
        }
    }

    /** One source, without reading the files. */
    public static Observation observe(
            Connections connections, String source, Scope scope, Layout layout, Progress progress) {
        return connections.observe(source, scope, layout.tablesIn(source, scope), progress);
    }
}
