package dev.cadastre.core.draft;

import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.match.TableMatch;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column, with what its file says of it. The entry need not count for it. */
public record Subject(
        ObservedDataset table,
        Column column,
        @Nullable TableFile file,
        @Nullable ColumnEntry entry,
        @Nullable Classification reviewed) {
    /** In the table's order. A dataset whose file has a fault has none, since nobody can tell what it declares. */
    public static List<Subject> of(Estate estate, ObservedDataset table) {
        TableFile file = estate.governance().files().get(table.name());
        if (estate.governance().isInDoubt(table.name())) {
            return List.of();
        }
        if (file == null) {
            return table.schema().columns().stream()
                    .map(column -> new Subject(table, column, null, null, null))
                    .toList();
        }
        return TableMatch.of(file, table, Identity.ID).columns().stream()
                .map(match -> new Subject(table, match.column(), file, match.entry(), match.reviewed()))
                .toList();
    }

    public ColumnRef name() {
        return new ColumnRef(table.name(), column.path());
    }

    public @Nullable String description() {
        return entry == null ? null : Words.tidy(entry.description());
    }

    @Nullable
    Classification declared() {
        return entry == null ? null : entry.classification();
    }

    /** Whether a level says anything new. A reviewer's reason to be lower is not argued with. */
    boolean isNews(Classification level) {
        ColumnEntry.Lowered lowered = entry == null ? null : entry.lowered();
        return reviewed == null
                || (level.isStricterThan(reviewed) && (lowered == null || level.isStricterThan(lowered.from())));
    }
}
