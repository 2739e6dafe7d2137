package dev.cadastre.core.describe;

import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.Inheritable;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.match.ColumnMatch;
import dev.cadastre.core.match.TableMatch;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.support.Lazy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One dataset, declared beside observed.
 *
 * @param file null when it has none, or none that is valid
 * @param table null when the source does not have it, or cannot be read and was never scanned
 * @param findings the invalid files and unreadable sources that stood in the way
 */
public record Description(
        DatasetName dataset,
        Inheritable settings,
        @Nullable TableFile file,
        @Nullable ObservedDataset table,
        @Nullable Measurement measurement,
        List<ColumnFacts> columns,
        boolean complete,
        List<Finding> findings) {

    /**
     * One field.
     *
     * @param enforced sensitive, unless its entry counts
     * @param declared what the file says under its id
     */
    public record ColumnFacts(
            Column column,
            Classification enforced,
            @Nullable Classification declared,
            @Nullable String description) {}

    /** Asks the source. The store is opened only when the source cannot answer. */
    public static Description of(
            Connections connections, Supplier<Inventory> store, String name, Instant now, Progress progress) {
        Selection selection = Selection.parse(
                List.of(Layout.contractsOf(connections.project()).landedName(name)));
        NamePattern pattern = selection.patterns().get(0);
        Estate estate = Estate.look(connections, selection, progress);
        List<DatasetName> toLand = estate.governance().contracts().targets().keySet().stream()
                .filter(estate::isInScope)
                .toList();
        estate.requireSelectionToFit(toLand);
        List<Finding> findings = new ArrayList<>(estate.obstacles());
        List<DatasetName> known = new ArrayList<>(estate.observed().keySet());
        known.addAll(estate.governance().layout().tables().keySet());
        known.addAll(toLand);
        Supplier<List<Recorded>> scanned = new Lazy<>(() -> {
            try (Inventory inventory = store.get()) {
                return inventory.datasets();
            }
        });
        if (!estate.isComplete()) {
            scanned.get().stream().map(Recorded::name).filter(estate::isUnread).forEach(known::add);
        }
        DatasetName dataset = estate.theOneDataset(pattern, known);
        ObservedDataset live = estate.observed().get(dataset);
        List<ReadFailure> failures = new ArrayList<>();
        Sighting sighting = live == null
                ? Sighting.NONE
                : new Sighting(
                        live,
                        Sighting.live(() -> estate.source(dataset), dataset, now, failures)
                                .measurement());
        failures.forEach(failure -> findings.add(Estate.unreadable(failure, estate.project())));
        if (estate.isUnread(dataset) || !failures.isEmpty()) {
            Recorded recorded = scanned.get().stream()
                    .filter(each -> each.name().equals(dataset))
                    .max(Recorded.CLAIM_TO_NAME)
                    .orElse(null);
            sighting = sighting.orLastGood(recorded, store);
        }
        return of(dataset, estate.governance(), sighting, estate.isComplete() && failures.isEmpty(), findings);
    }

    static Description of(
            DatasetName dataset, Governance governance, Sighting sighting, boolean complete, List<Finding> findings) {
        TableFile file = governance.declarationOf(dataset);
        ObservedDataset table = sighting.table();
        return new Description(
                dataset,
                governance.settingsOf(dataset),
                file,
                table,
                sighting.measurement(),
                table == null ? List.of() : columns(file, table),
                complete,
                findings);
    }

    private static List<ColumnFacts> columns(@Nullable TableFile file, ObservedDataset table) {
        if (file == null) {
            return table.schema().columns().stream()
                    .map(column -> new ColumnFacts(column, Classification.SENSITIVE, null, null))
                    .toList();
        }
        TableMatch match = TableMatch.of(file, table, Identity.ID);
        List<ColumnFacts> columns = new ArrayList<>();
        Function<ColumnMatch, Classification> enforcement = match.enforcement();
        for (ColumnMatch field : match.columns()) {
            ColumnEntry matched = field.matched();
            columns.add(new ColumnFacts(
                    field.column(),
                    enforcement.apply(field),
                    field.entry() == null ? null : field.entry().classification(),
                    matched == null ? null : matched.description()));
        }
        return columns;
    }
}
