package dev.cadastre.core.run;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.pipeline.Pipeline;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.source.Observation;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.SourceKind;
import dev.cadastre.core.source.SourceSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the Iceberg sources hold before a run. */
final class Lake {
    private final Project project;
    private final Map<DatasetName, ObservedDataset> datasets = new HashMap<>();
    private final List<ReadFailure> failures = new ArrayList<>();

    Lake(Connections connections) {
        project = connections.project();
        for (SourceSettings source : project.sources().values()) {
            try {
                if (source.kind() == SourceKind.ICEBERG) {
                    Observation seen = connections
                            .source(source.name())
                            .observe(source.scope(List.of()), Set.of(), Progress.SILENT);
                    seen.datasets().forEach(dataset -> datasets.put(dataset.name(), dataset));
                    failures.addAll(seen.failures());
                }
            } catch (CadastreException e) {
                failures.add(ReadFailure.ofSource(source.name(), e.problem(), e.remedy()));
            }
        }
    }

    Set<DatasetName> names() {
        return datasets.keySet();
    }

    Map<DatasetName, Schema> schemas() {
        Map<DatasetName, Schema> schemas = new HashMap<>();
        datasets.forEach((name, dataset) -> schemas.put(name, dataset.schema()));
        return schemas;
    }

    /** Refuses whatever is not an Iceberg table, nor free to become one. */
    void requireUsable(DatasetName name, Pipeline pipeline) {
        SourceSettings source = project.sources().get(name.source());
        if (source == null || source.kind() != SourceKind.ICEBERG) {
            throw Statements.refused(
                    pipeline,
                    name + " is not in an Iceberg source.",
                    "Use only Iceberg tables, and set pipelines.source in cadastre.yaml to the source that holds them.");
        }
        if (!source.scope(List.of()).contains(name)) {
            throw Statements.refused(
                    pipeline,
                    name + " is left out of its source.",
                    "Change the source's include or exclude in cadastre.yaml.");
        }
        ObservedDataset dataset = datasets.get(name);
        if (dataset != null && dataset.kind() == ObservedDataset.Kind.VIEW) {
            throw Statements.refused(
                    pipeline,
                    name + " is a view, and `run` handles only tables.",
                    "Use the tables that it is made from.");
        }
        for (ReadFailure failure : failures) {
            if (dataset == null && failure.hides(name)) {
                throw new CadastreException(ErrorCode.SOURCE_UNREADABLE, failure.problem(), failure.remedy());
            }
        }
    }
}
