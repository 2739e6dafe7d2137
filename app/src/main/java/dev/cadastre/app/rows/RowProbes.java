package dev.cadastre.app.rows;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.match.TableMatch;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.quality.RowProbe;
import dev.cadastre.core.quality.RuleProbe;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.SourceKind;
import dev.cadastre.engines.quality.IcebergRows;
import dev.cadastre.engines.quality.LocalSources;
import dev.cadastre.sources.Sources;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One probe for all of a project's sources. */
public final class RowProbes {
    private RowProbes() {}

    /** The environment is what {@code ${VAR}} refers to. */
    public static RowProbe open(Project project, Map<String, String> environment) {
        Sources sources = new Sources(environment, false);
        LocalSources local =
                new LocalSources(name -> Optional.ofNullable(project.sources().get(name))
                        .filter(settings -> settings.kind() == SourceKind.ICEBERG)
                        .map(settings -> IcebergRows.catalog(sources.openTables(settings, project.folder()))));
        return new RuleProbe(name -> local, name -> lookUp(name, project, sources));
    }

    private static RuleProbe.Other lookUp(DatasetName name, Project project, Sources sources) {
        try (Connections connections = new Connections(project, sources)) {
            Estate estate = Estate.survey(connections, Selection.of(List.of(name)), Progress.SILENT);
            ObservedDataset dataset = requireNonNull(estate.observed()
                    .get(estate.theOneDataset(
                            NamePattern.of(name), estate.observed().keySet())));
            TableFile file = estate.governance().files().get(name);
            if (file == null) {
                return new RuleProbe.Other(dataset, column -> false);
            }
            TableMatch match = TableMatch.of(file, dataset, Identity.ID);
            return new RuleProbe.Other(
                    dataset,
                    column -> match.columns().stream()
                            .anyMatch(field -> field.column().path().equals(column)
                                    && match.enforced(field).letsValuesOut()));
        }
    }
}
