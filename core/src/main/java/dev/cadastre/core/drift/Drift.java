package dev.cadastre.core.drift;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.check.CheckReport;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.governance.Upstream;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Compares each table with the datasets that its file names as {@code upstream}. */
public final class Drift {
    private Drift() {}

    /** A selection stands for the whole flows that its datasets are part of. */
    public static CheckReport run(Connections connections, Selection selection, Progress progress) {
        Project project = connections.project();
        Outcome outcome = new Outcome(project, Code.SCHEMA_DRIFT);
        Layers layers = new Layers(connections, progress);
        if (!selection.patterns().isEmpty()) {
            Estate selected = Estate.survey(connections, selection, progress);
            selected.observed().values().forEach(layers::add);
            selected.failures().forEach(outcome::unreadable);
        }
        Governance governance = Governance.load(Layout.of(project), unused -> true);
        // A file that cannot be read may hold an edge of this very flow.
        governance.faults().forEach(outcome::add);
        List<TableFile> tables = new Flow(governance, selection, layers.names()).whole();
        if (tables.isEmpty()) {
            outcome.skip("no file names an `upstream`" + (selection.patterns().isEmpty() ? "" : " in this flow"));
        }
        layers.read(tables);
        Edges edges = new Edges(project, governance, layers, outcome);
        tables.forEach(table -> new DriftRule(edges.into(table), outcome).check());
        return outcome.report();
    }

    /** How one table differs from those of these datasets that its file names. A finding's cause is the upstream's name. */
    public static List<Finding> between(
            Project project, TableFile file, ObservedDataset table, Map<DatasetName, ObservedDataset> upstreams) {
        Map<DatasetName, Edge> edges = new LinkedHashMap<>();
        for (Upstream upstream : Upstream.of(file)) {
            for (DatasetName name : upstream.among(upstreams.keySet())) {
                edges.computeIfAbsent(
                        name,
                        unused -> Edge.of(
                                Layer.of(requireNonNull(upstreams.get(name)), project),
                                Layer.of(table, project),
                                file,
                                upstream.place()));
            }
        }
        Outcome outcome = new Outcome(project, Code.SCHEMA_DRIFT);
        new DriftRule(List.copyOf(edges.values()), outcome).check();
        return outcome.report().findings();
    }
}
