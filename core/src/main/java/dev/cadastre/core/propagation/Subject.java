package dev.cadastre.core.propagation;

import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.match.ColumnMatch;
import dev.cadastre.core.match.TableMatch;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.source.ObservedDataset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column that a person can review: one that exists, or one that is planned.
 *
 * @param column null while it is only planned
 * @param entry only while it counts for this column
 * @param unsettled whether the file has an entry for it that does not count, as after a rename
 */
public record Subject(
        DatasetName dataset,
        ColumnPath path,
        @Nullable Column column,
        @Nullable ColumnEntry entry,
        boolean unsettled) {
    public static List<Subject> of(TableFile file, @Nullable ObservedDataset table, Identity matchBy) {
        List<Subject> subjects = new ArrayList<>();
        List<ColumnEntry> withoutField = file.columns();
        if (table != null) {
            TableMatch match = TableMatch.of(file, table, matchBy);
            for (ColumnMatch field : match.columns()) {
                boolean unsettled = field.entry() != null && field.matched() == null;
                subjects.add(
                        new Subject(file.dataset(), field.column().path(), field.column(), field.matched(), unsettled));
            }
            withoutField = match.leftOver();
        }
        withoutField.stream()
                .filter(entry -> entry.planned() && !entry.dropped())
                .forEach(entry -> subjects.add(new Subject(file.dataset(), entry.name(), null, entry, false)));
        return subjects;
    }

    /** The columns of a table that has no file. */
    public static List<Subject> of(ObservedDataset table) {
        return table.schema().columns().stream()
                .map(column -> new Subject(table.name(), column.path(), column, null, false))
                .toList();
    }

    public @Nullable Integer fieldId() {
        return column == null ? null : column.id();
    }

    public String type() {
        return column == null ? Revalidation.NO_TYPE : column.type();
    }

    /** Whether something that was recorded under an id and a name is about this column, whatever it is called now. */
    public boolean is(@Nullable Integer recordedId, ColumnPath recordedPath) {
        return (recordedId != null && fieldId() != null) ? recordedId.equals(fieldId()) : recordedPath.equals(path);
    }

    public String fingerprint(Lineage lineage) {
        return Fingerprints.of(lineage, dataset, path, type());
    }

    @Override
    public String toString() {
        return dataset + "." + path;
    }
}
