package dev.cadastre.core.scan;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.match.TableMatch;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Partition;
import dev.cadastre.core.source.PartitionField;
import dev.cadastre.core.support.Background;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Partition values are row values, so only those of public and internal columns may be stored. */
record ValuePolicy(Background<Governance> governance) {
    /** Those of the columns that a table is partitioned by whose values may be kept. */
    Set<ColumnPath> keepable(ObservedDataset table, Collection<PartitionField> partitioning) {
        TableFile file =
                partitioning.isEmpty() ? null : governance.result().files().get(table.name());
        if (file == null) {
            return Set.of();
        }
        Set<ColumnPath> used = new HashSet<>();
        partitioning.forEach(field -> used.add(field.column()));
        TableMatch match = TableMatch.of(file, table, Identity.ID);
        return match.columns().stream()
                .filter(field -> used.contains(field.column().path())
                        && match.enforced(field).letsValuesOut())
                .map(field -> field.column().path())
                .collect(Collectors.toSet());
    }

    /** In order of size, since the source's order may follow a value that is withheld. */
    static List<Partition> withOnly(Set<ColumnPath> kept, List<Partition> partitions) {
        return partitions.stream()
                .sorted(Comparator.comparingLong((Partition partition) -> requireNonNullElse(partition.bytes(), 0L))
                        .thenComparingLong(partition -> requireNonNullElse(partition.rows(), 0L)))
                .map(partition -> new Partition(
                        partition.values().stream()
                                .filter(value -> value.field().column() != null
                                        && kept.contains(value.field().column()))
                                .toList(),
                        partition.rows(),
                        partition.files(),
                        partition.bytes()))
                .toList();
    }
}
