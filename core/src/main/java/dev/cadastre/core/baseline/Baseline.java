package dev.cadastre.core.baseline;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.match.TableMatch;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.rules.ColumnRules;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.source.ObservedDataset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A set of accepted findings. */
public final class Baseline {
    public static final Baseline EMPTY = new Baseline(List.of());

    private final List<Accepted> entries;
    private final Map<DatasetName, List<Accepted>> byDataset = new HashMap<>();

    /**
     * Findings, sorted by a baseline.
     *
     * @param stale how many of its entries stand for nothing any more
     */
    public record Sifted(List<Finding> fresh, List<Finding> accepted, int stale) {}

    Baseline(List<Accepted> entries) {
        this.entries = entries;
        entries.forEach(entry -> byDataset
                .computeIfAbsent(entry.dataset(), name -> new ArrayList<>())
                .add(entry));
    }

    List<Accepted> entries() {
        return entries;
    }

    /** A table that is accepted as a whole still gives a fresh finding for each column that it has gained. */
    public Sifted sift(Checked checked) {
        Estate estate = checked.estate();
        List<Finding> fresh = new ArrayList<>();
        List<Finding> accepted = new ArrayList<>();
        Set<Accepted> used = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Finding finding : checked.findings()) {
            Accepted entry = find(finding, estate);
            if (entry == null) {
                fresh.add(finding);
                continue;
            }
            accepted.add(finding);
            used.add(entry);
            if (standsForAllColumns(finding)) {
                for (Column column : columnsOf(entry.dataset(), estate)) {
                    if (!hasField(entry, column, estate)) {
                        Finding gained = ColumnRules.noEntry(entry.dataset(), finding.place(), column);
                        fresh.addAll(estate.project().rules().rate(List.of(gained)));
                    }
                }
            }
        }
        List<Accepted> stale = new ArrayList<>(entries);
        stale.removeIf(entry -> used.contains(entry) || !checked.tested(entry));
        if (!stale.isEmpty()) {
            stale.removeIf(usedBy(checked.plainFindings(), estate)::contains);
        }
        return new Sifted(fresh, accepted, stale.size());
    }

    public boolean covers(Finding finding, Estate estate) {
        return find(finding, estate) != null;
    }

    /** For a finding about the table of this match. */
    public boolean covers(Finding finding, TableMatch match) {
        ObservedDataset table = match.observed();
        return find(finding, table.name(), TableMatch.usesIds(match.file().settings(), table) ? table.tableId() : null)
                != null;
    }

    /** Accepts all the findings. Entries for datasets and rules that were not checked stay as they are. */
    public Baseline accepting(Checked checked) {
        return rewritten(checked, false);
    }

    /** Keeps only what still stands for one of the findings. It never accepts anything new. */
    public Baseline pruned(Checked checked) {
        return rewritten(checked, true);
    }

    private Baseline rewritten(Checked checked, boolean onlyAccepted) {
        Estate estate = checked.estate();
        List<Finding> findings = new ArrayList<>(checked.plainFindings());
        Set<List<String>> plain = findings.stream().map(Finding::identity).collect(Collectors.toSet());
        checked.findings().stream()
                .filter(finding -> !plain.contains(finding.identity()))
                .forEach(findings::add);
        findings.removeIf(finding -> finding.dataset() == null || !checked.includes(finding.dataset()));
        Set<Accepted> renewed = usedBy(findings, estate);
        List<Accepted> kept = new ArrayList<>();
        entries.stream()
                .filter(entry -> !checked.tested(entry) && !renewed.contains(entry))
                .forEach(kept::add);
        for (Finding finding : findings) {
            DatasetName dataset = requireNonNull(finding.dataset());
            Accepted before = onlyAccepted ? find(finding, estate) : null;
            if (!finding.code().canBeSilenced() || (onlyAccepted && before == null)) {
                continue;
            }
            List<Accepted.FieldKey> fields = new ArrayList<>();
            if (standsForAllColumns(finding)) {
                columnsOf(dataset, estate).stream()
                        .filter(column -> before == null || hasField(before, column, estate))
                        .forEach(column -> fields.add(new Accepted.FieldKey(column.path(), column.id())));
            } else if (finding.column() != null) {
                fields.add(new Accepted.FieldKey(finding.column(), finding.fieldId()));
            }
            kept.add(new Accepted(
                    finding.code(),
                    dataset,
                    fields.isEmpty() ? null : tableIdOf(dataset, estate),
                    fields,
                    finding.cause(),
                    !plain.contains(finding.identity())));
        }
        kept.sort(Comparator.comparing(Accepted::dataset)
                .thenComparing(Accepted::code)
                .thenComparing(entry -> entry.fields().isEmpty()
                        ? ""
                        : entry.fields().get(0).name().toString()));
        return new Baseline(kept);
    }

    private Set<Accepted> usedBy(List<Finding> findings, Estate estate) {
        return findings.stream()
                .flatMap(finding -> Stream.ofNullable(find(finding, estate)))
                .collect(Collectors.toSet());
    }

    private @Nullable Accepted find(Finding finding, Estate estate) {
        DatasetName dataset = finding.dataset();
        return dataset == null ? null : find(finding, dataset, tableIdOf(dataset, estate));
    }

    private @Nullable Accepted find(Finding finding, DatasetName dataset, @Nullable String tableId) {
        if (!finding.code().canBeSilenced()) {
            return null;
        }
        for (Accepted entry : byDataset.getOrDefault(dataset, List.of())) {
            if (entry.covers(finding, tableId)) {
                return entry;
            }
        }
        return null;
    }

    private static boolean standsForAllColumns(Finding finding) {
        return finding.code() == Code.TABLE_UNDESCRIBED || finding.code() == Code.IDS_REASSIGNED;
    }

    private static boolean hasField(Accepted entry, Column column, Estate estate) {
        return entry.hasField(column.path(), column.id(), tableIdOf(entry.dataset(), estate));
    }

    private static List<Column> columnsOf(DatasetName dataset, Estate estate) {
        ObservedDataset observed = estate.observed().get(dataset);
        return observed == null ? List.of() : observed.schema().columns();
    }

    private static @Nullable String tableIdOf(DatasetName dataset, Estate estate) {
        ObservedDataset observed = estate.observed().get(dataset);
        return observed != null && TableMatch.usesIds(estate.governance().settingsOf(dataset), observed)
                ? observed.tableId()
                : null;
    }
}
