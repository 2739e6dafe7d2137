package dev.cadastre.core.answers;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.ObservedDataset;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tables whose rows have not changed for a while, oldest first.
 *
 * @param unknown the tables whose source does not tell. They are not taken for fresh
 */
public record Staleness(List<Recorded> stale, List<Recorded> unknown, int tables) {
    public static Staleness of(Project project, Inventory inventory, Selection selection, Instant cutOff) {
        // An old quarantine is good news.
        Set<DatasetName> quarantines = Layout.contractsOf(project).quarantines().keySet();
        List<Recorded> tables = Records.living(project, inventory, selection).stream()
                .filter(dataset ->
                        dataset.kind() == ObservedDataset.Kind.TABLE && !quarantines.contains(dataset.name()))
                .toList();
        return new Staleness(
                tables.stream()
                        .filter(table -> changed(table) != null
                                && requireNonNull(changed(table)).isBefore(cutOff))
                        .sorted(Comparator.comparing(table -> requireNonNull(changed(table))))
                        .toList(),
                tables.stream().filter(table -> changed(table) == null).toList(),
                tables.size());
    }

    private static @Nullable Instant changed(Recorded table) {
        return table.facts().totals().lastDataChange();
    }
}
