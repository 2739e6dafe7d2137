package dev.cadastre.core.trust;

import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Inheritable;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.governance.Teams;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.monitor.Cause;
import dev.cadastre.core.monitor.MonitorReport;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.ObservedDataset;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a verdict rests on.
 *
 * @param table null when the source does not have it, or could not be read
 * @param missing whether the source was read, and does not have it
 * @param lineage that of pipelines, views and events
 * @param health the readings of this dataset, and of those upstream
 * @param leaks its {@code classification-too-weak} findings, whatever a baseline or a setting makes of them
 */
public record TrustFacts(
        DatasetName dataset,
        Project project,
        Governance governance,
        @Nullable ObservedDataset table,
        boolean missing,
        Lineage lineage,
        MonitorReport health,
        List<Finding> leaks,
        Instant now) {

    @Nullable
    TableFile file() {
        return governance.declarationOf(dataset);
    }

    Inheritable settings() {
        return governance.settingsOf(dataset);
    }

    List<Reading> own(Reading.Aspect aspect) {
        return health.readings().getOrDefault(dataset, List.of()).stream()
                .filter(reading -> reading.aspect() == aspect)
                .toList();
    }

    Ownership ownership(DatasetName name) {
        String team = Cause.ownerOf(name, project, governance);
        Teams teams = governance.teamsOrNone();
        return new Ownership(team, team == null ? null : teams.contacts().get(team));
    }
}
