package dev.cadastre.core.scan;

import dev.cadastre.core.compatibility.SchemaLanguages;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.inventory.Batch;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.rules.DisagreementRule;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.source.Observation;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.Scope;
import dev.cadastre.core.source.SourceSettings;
import dev.cadastre.core.support.Background;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Records each source's datasets. What cannot be read keeps its last good facts, and the rest goes on. */
public final class Scan {
    private final Connections connections;
    private final Inventory inventory;
    private final Layout layout;
    private final ValuePolicy policy;

    private Scan(Connections connections, Inventory inventory) {
        this.connections = connections;
        this.inventory = inventory;
        this.layout = Layout.of(connections.project());
        this.policy = new ValuePolicy(Background.start(() -> Governance.load(layout, name -> true)));
    }

    public static ScanReport run(
            Connections connections,
            Inventory inventory,
            Selection selection,
            SchemaLanguages languages,
            Instant now,
            Progress progress) {
        inventory.beginScan();
        return new Scan(connections, inventory).run(selection, languages, now, progress);
    }

    private ScanReport run(Selection asked, SchemaLanguages languages, Instant now, Progress progress) {
        Project project = connections.project();
        List<Recorded> known = purgeWhatHasRisen(inventory.datasets());
        Selection selection = asked.patterns().isEmpty() ? asked : settle(asked, known);
        Recorder recorder = new Recorder(
                inventory, known.stream().mapToLong(Recorded::id).max().orElse(0), layout, languages, now);
        List<Finding> findings = new ArrayList<>();
        List<Recorded> kept = new ArrayList<>();
        for (SourceSettings source : project.sources().values()) {
            if (selection.reaches(source.name())) {
                SourceScan scan = new SourceScan(
                        known.stream()
                                .filter(dataset -> dataset.name().source().equals(source.name()))
                                .toList(),
                        recorder,
                        policy);
                scanSource(source.name(), source.scope(selection.patternsFor(source.name())), scan, progress);
                scan.failures.forEach(failure -> findings.add(Estate.unreadable(failure, project)));
                scan.disagreements.forEach(
                        disagreement -> findings.add(DisagreementRule.finding(disagreement, layout)));
                kept.addAll(scan.kept);
            }
        }
        boolean complete = findings.stream().noneMatch(finding -> finding.code() == Code.SOURCE_UNREADABLE);

        findings.addAll(recorder.findings);
        findings.sort(Finding.ORDER);
        recorder.changes.sort(Comparator.comparing(ScanReport.Noted::dataset));
        return new ScanReport(
                complete,
                project.rules().rate(findings),
                recorder.present,
                recorder.contentsRead,
                recorder.changes,
                kept,
                policy.governance()::result);
    }

    private void scanSource(String source, Scope scope, SourceScan scan, Progress progress) {
        connections.scan(source, scope, layout.tablesIn(source, scope), scan, progress);
        scan.finish(scope);
    }

    /** Comes first and covers the whole store, so that it does not depend on which sources answer. */
    private List<Recorded> purgeWhatHasRisen(List<Recorded> known) {
        Map<Long, Recorded> withValues = new HashMap<>();
        known.stream()
                .filter(dataset -> !dataset.keptColumns().isEmpty())
                .forEach(dataset -> withValues.put(dataset.id(), dataset));
        if (withValues.isEmpty()) {
            return known;
        }
        Batch batch = new Batch();
        inventory.forEachLatestSchema(schema -> {
            Recorded dataset = withValues.get(schema.datasetId());
            if (dataset != null && !mayKeepValues(dataset, schema.content().schema())) {
                batch.purges.add(dataset.id());
                batch.datasets.add(dataset.withoutValues());
            }
        });
        inventory.write(batch);
        return batch.purges.isEmpty() ? known : inventory.datasets();
    }

    private boolean mayKeepValues(Recorded dataset, Schema schema) {
        return policy.keepable(dataset.asObserved(schema), dataset.facts().partitioning())
                .containsAll(dataset.keptColumns());
    }

    /**
     * Looks before anything is written: a misspelt name must not cost a finding that is given only once, and a table
     * that has left the selection by a rename can be followed only across its whole source.
     */
    private Selection settle(Selection asked, List<Recorded> known) {
        Map<DatasetName, ObservedDataset> observed = new HashMap<>();
        boolean complete = true;
        for (SourceSettings source : connections.project().sources().values()) {
            if (asked.reaches(source.name())) {
                Observation seen = connections.observe(
                        source.name(), source.scope(asked.patternsFor(source.name())), Set.of(), Progress.SILENT);
                seen.datasets().forEach(dataset -> observed.put(dataset.name(), dataset));
                complete &= seen.failures().isEmpty();
            }
        }
        List<DatasetName> names = Stream.concat(known.stream().map(Recorded::name), observed.keySet().stream())
                .toList();
        asked.requireEachToFit(names, names, complete);
        boolean moved = complete
                && known.stream()
                        .filter(dataset -> dataset.tableId() != null
                                && dataset.state() != Recorded.State.GONE
                                && asked.contains(dataset.name()))
                        .anyMatch(dataset -> {
                            ObservedDataset now = observed.get(dataset.name());
                            return now == null || !Objects.equals(now.tableId(), dataset.tableId());
                        });
        return moved ? asked.wholeSources(connections.project().sources().keySet()) : asked;
    }
}
