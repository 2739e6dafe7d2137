package dev.cadastre.core.operating;

import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.Inheritable;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.OperatingSettings;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.propagation.FlowSurvey;
import dev.cadastre.core.propagation.Propagation;
import dev.cadastre.core.support.Lazy;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What the rules look at: the project as it is, or as it was before a change.
 *
 * @param files those of the selection, and of whatever else bears on it
 * @param lineage that of pipelines, views and perhaps events
 * @param declared the edges that the files state
 */
record Scene(
        Estate estate,
        FlowSurvey flows,
        Identity matchBy,
        Project project,
        Governance governance,
        Map<DatasetName, TableFile> files,
        Lineage lineage,
        Supplier<Lineage> declared,
        Supplier<Propagation> propagation) {
    static Scene now(Estate estate, FlowSurvey flows, Identity matchBy) {
        Map<DatasetName, TableFile> files = Surroundings.of(estate, flows.files());
        Supplier<Propagation> propagation = files.size() == flows.files().size()
                ? flows::propagation
                : new Lazy<>(() -> flows.propagation(flows.lineage(), files));
        Project project = estate.project();
        Layout layout = estate.governance().layout();
        return new Scene(
                estate,
                flows,
                matchBy,
                project,
                estate.governance(),
                files,
                flows.lineage(),
                new Lazy<>(() -> DeclaredLineage.of(project, files.values(), names(layout, flows, flows.lineage()))
                        .edges()),
                propagation);
    }

    /** The same tables, under the files and pipelines of before a change. */
    Scene before(FlowSurvey.Earlier earlier, Layout layout) {
        Governance then = Governance.load(layout, name -> files.containsKey(name) || estate.isInScope(name));
        Lineage lineageThen = flows.lineageBefore(earlier, then.files());
        return new Scene(
                estate,
                flows,
                matchBy,
                earlier.project(),
                then,
                then.files(),
                lineageThen,
                new Lazy<>(() -> DeclaredLineage.of(
                                earlier.project(), then.files().values(), names(layout, flows, lineageThen))
                        .edges()),
                new Lazy<>(() -> flows.propagation(lineageThen, then.files())));
    }

    OperatingSettings settings() {
        return project.operating();
    }

    boolean isWhole() {
        return estate.selection().patterns().isEmpty();
    }

    /** The selected files whose table exists or is planned, and is not on its way out. */
    Stream<TableFile> living(Predicate<TableFile> wanted) {
        return governance.files().values().stream()
                .filter(file -> wanted.test(file)
                        && !file.dropped()
                        && estate.isInScope(file.dataset())
                        && (file.planned() || estate.observed().containsKey(file.dataset())));
    }

    /** The selected datasets that exist, are planned or are written, with or without a file. */
    List<DatasetName> datasets(Predicate<Inheritable> wanted) {
        return Stream.of(
                        estate.observed().keySet().stream(),
                        living(TableFile::planned).map(TableFile::dataset),
                        lineage.datasets().stream().filter(name -> estate.isInScope(name) && isWrittenByPipeline(name)))
                .flatMap(names -> names)
                .filter(name -> wanted.test(settingsOf(name)) && !isInDoubt(name))
                .distinct()
                .toList();
    }

    Inheritable settingsOf(DatasetName dataset) {
        TableFile file = files.get(dataset);
        if (file != null) {
            return file.settings();
        }
        return project.sources().containsKey(dataset.source()) ? governance.defaultsOf(dataset) : Inheritable.NONE;
    }

    boolean isInDoubt(DatasetName dataset) {
        return flows.isInDoubt(dataset) || governance.isInDoubt(dataset);
    }

    Place placeOf(DatasetName dataset) {
        TableFile file = files.get(dataset);
        return file == null ? estate.governance().layout().placeOf(dataset) : file.place();
    }

    /** Every dataset that is known by a file, a table or an edge. */
    Set<DatasetName> names() {
        return names(governance.layout(), flows, lineage);
    }

    private boolean isWrittenByPipeline(DatasetName dataset) {
        return !estate.observed().containsKey(dataset)
                && lineage.into(dataset).stream().anyMatch(writer -> writer.place() != null);
    }

    private static Set<DatasetName> names(Layout layout, FlowSurvey flows, Lineage lineage) {
        Set<DatasetName> names = new HashSet<>(layout.tables().keySet());
        names.addAll(flows.tables().keySet());
        names.addAll(lineage.datasets());
        return names;
    }
}
