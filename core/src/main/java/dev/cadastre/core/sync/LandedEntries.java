package dev.cadastre.core.sync;

import dev.cadastre.core.contract.Entity;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.GovernanceFormats;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.propagation.EventLineage;
import dev.cadastre.core.propagation.FlowSurvey;
import dev.cadastre.core.rules.Commands;
import dev.cadastre.core.source.Observation;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.Scope;
import dev.cadastre.core.yaml.Edits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives tables that have just landed their files, and new columns their entries. No line is ever removed. */
public final class LandedEntries {
    private LandedEntries() {}

    /**
     * What stands in the way of landing an entity: a table in the catalog that differs from its own only in letter
     * case. {@link Governance#isInDoubt} tells the same of the files.
     */
    public static List<Finding> obstacles(Connections connections, Entity entity) {
        DatasetName target = entity.target();
        Scope alike = new Scope(List.of(), List.of(), List.of(NamePattern.ofAnyCase(target)));
        Observation seen = connections.observe(target.source(), alike, Set.of(), Progress.SILENT);
        return seen.datasets().stream()
                .map(ObservedDataset::name)
                .filter(name -> !name.equals(target) && name.toString().equalsIgnoreCase(target.toString()))
                .map(name -> entity.clashWith(name, name.table()))
                .toList();
    }

    /**
     * Call it after the commits, for the entities whose tables exist. Every entry without a classification becomes
     * pending, with a proposal where a reviewed column flows into it. What could not be written is in the report's
     * {@code left}.
     */
    public static SyncReport write(Connections connections, Collection<Entity> entities, Progress progress) {
        if (entities.isEmpty()) {
            return new SyncReport(true, List.of(), List.of(), List.of());
        }
        Selection tables = Selection.of(entities.stream().map(Entity::target).toList());
        Estate estate = Estate.look(connections, tables, progress);
        FlowSurvey flows = FlowSurvey.look(estate, Identity.ID, EventLineage.NONE, progress);
        Sync.Flows proposals = Sync.Flows.of(estate, flows);
        List<SyncReport.FileChange> changes = new ArrayList<>();
        List<SyncReport.Left> left = new ArrayList<>();
        for (Entity entity : entities) {
            DatasetName table = entity.target();
            String obstacle = obstacle(table, estate);
            if (obstacle != null) {
                left.add(new SyncReport.Left(table, estate.governance().layout().fileOf(table), obstacle, true));
                continue;
            }
            // With an input in doubt, a proposal could come out too low.
            boolean sound = flows.lineage().into(table).stream()
                    .flatMap(derivation -> derivation.inputs().stream())
                    .noneMatch(flows::isInDoubt);
            SyncReport report = Sync.landed(estate, table, sound ? proposals : null);
            changes.addAll(report.changes());
            left.addAll(report.left());
        }
        return new SyncReport(left.stream().noneMatch(SyncReport.Left::failed), changes, left, estate.obstacles());
    }

    private static @Nullable String obstacle(DatasetName table, Estate estate) {
        if (estate.governance().isInDoubt(table)) {
            return "A file that governs the table is invalid. `cadastre validate` says which.";
        }
        if (!estate.isInScope(table)) {
            return "The source's include or exclude leaves the table out, so nothing governs it. Change that in "
                    + Project.FILE + ".";
        }
        return estate.observed().containsKey(table)
                ? null
                : "The table could not be read. Run " + Commands.on("sync --propose", table) + " once it can.";
    }

    static Edits pendingMarks(TableFile file) {
        Edits edits = GovernanceFormats.tableEdits();
        for (ColumnEntry entry : file.columns()) {
            if (entry.classification() == null && !entry.pending() && !entry.dropped()) {
                edits.item(entry.index()).set("pending", true);
            }
        }
        return edits;
    }
}
