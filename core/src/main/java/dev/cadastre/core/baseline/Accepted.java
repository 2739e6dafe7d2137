package dev.cadastre.core.baseline;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One accepted finding. It is keyed by code, dataset and field, and never by line.
 *
 * @param tableId that of the table which the field ids belong to; null where its ids do not last
 * @param fields the field that it is about, or none. For a table accepted as a whole, every field that it had
 * @param cause that of the finding, so that accepting personal data does not accept sensitive data
 * @param observed whether only a check that reads the store finds it
 */
record Accepted(
        Code code,
        DatasetName dataset,
        @Nullable String tableId,
        List<FieldKey> fields,
        @Nullable String cause,
        boolean observed) {
    record FieldKey(ColumnPath name, @Nullable Integer id) {}

    /**
     * Whether this stands for a finding. A larger gap stands for the smaller ones that show as it is closed, so that
     * describing half of an accepted table fails nothing.
     */
    boolean covers(Finding finding, @Nullable String currentTableId) {
        ColumnPath column = finding.column();
        Code found = finding.code();
        if (!Objects.equals(cause, finding.cause())) {
            return false;
        }
        if (column == null) {
            return code == Code.TABLE_UNDESCRIBED
                    ? found == code
                            || found == Code.OWNER_MISSING
                            || found == Code.DOMAIN_MISSING
                            || found == Code.DESCRIPTION_MISSING
                    : found == code && (code == Code.IDS_REASSIGNED || fields.isEmpty());
        }
        boolean unclassified = code == Code.TABLE_UNDESCRIBED || code == Code.COLUMN_UNCLASSIFIED;
        return (found == code
                        || (unclassified && (found == Code.COLUMN_UNCLASSIFIED || found == Code.DESCRIPTION_MISSING)))
                && hasField(column, finding.fieldId(), currentTableId);
    }

    /** By id while it is the same table, so that a rename is not new and a column added again is. Else by name. */
    boolean hasField(ColumnPath name, @Nullable Integer id, @Nullable String currentTableId) {
        boolean byId = id != null && tableId != null && tableId.equals(currentTableId);
        for (FieldKey field : fields) {
            if ((byId && field.id != null) ? field.id.equals(id) : field.name.equals(name)) {
                return true;
            }
        }
        return false;
    }
}
