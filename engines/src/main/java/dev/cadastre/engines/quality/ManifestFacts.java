package dev.cadastre.engines.quality;

import dev.cadastre.core.quality.FileFacts;
import dev.cadastre.core.quality.ValueType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.util.PartitionUtil;
import org.jspecify.annotations.Nullable;

/** Reads what manifests say of each data file. Whatever they leave open is left out. */
final class ManifestFacts {
    private ManifestFacts() {}

    /** Null if rows are deleted, since a file's counts and bounds still include them. */
    static @Nullable List<FileFacts> of(List<FileScanTask> tasks, List<Types.NestedField> fields) {
        List<FileFacts> files = new ArrayList<>();
        for (FileScanTask task : tasks) {
            DataFile file = task.file();
            if (!task.deletes().isEmpty() || file.recordCount() < 0) {
                return null;
            }
            Map<Integer, ?> partition = PartitionUtil.constantsMap(task);
            Map<String, FileFacts.Values> columns = new HashMap<>();
            for (Types.NestedField field : fields) {
                FileFacts.Values values = partition.containsKey(field.fieldId())
                        ? constant(field.type(), partition.get(field.fieldId()), file.recordCount())
                        : counted(field, file);
                if (values != null) {
                    columns.put(field.name(), values);
                }
            }
            if (file.recordCount() > 0) {
                files.add(new FileFacts(file.recordCount(), columns));
            }
        }
        return files;
    }

    private static FileFacts.Values constant(Type type, @Nullable Object stored, long rows) {
        Object value = stored == null ? null : plain(type, stored);
        return new FileFacts.Values(stored == null ? rows : 0, value, value);
    }

    /** A file from before a column was added has no counts for it, so its default is left to the reader. */
    private static FileFacts.@Nullable Values counted(Types.NestedField field, DataFile file) {
        Long nulls = entry(file.nullValueCounts(), field);
        if (nulls == null || nulls < 0 || !field.type().isPrimitiveType()) {
            return null;
        }
        boolean mayHoldNan = ValueType.of(field.type().toString()).isFloating()
                && !Objects.equals(entry(file.nanValueCounts(), field), 0L);
        return mayHoldNan
                ? new FileFacts.Values(nulls, null, null)
                : new FileFacts.Values(nulls, bound(file.lowerBounds(), field), bound(file.upperBounds(), field));
    }

    private static @Nullable Object bound(@Nullable Map<Integer, ByteBuffer> bounds, Types.NestedField field) {
        ByteBuffer bytes = entry(bounds, field);
        try {
            return bytes == null ? null : plain(field.type(), Conversions.fromByteBuffer(field.type(), bytes));
        } catch (RuntimeException ofAnEarlierType) {
            return null;
        }
    }

    private static <T> @Nullable T entry(@Nullable Map<Integer, T> byField, Types.NestedField field) {
        return byField == null ? null : byField.get(field.fieldId());
    }

    /** Null for the types whose bounds writers round or order in more than one way. */
    private static @Nullable Object plain(Type type, Object stored) {
        return switch (type.typeId()) {
            case BOOLEAN -> stored;
            case STRING -> stored.toString();
            case INTEGER, LONG, DECIMAL -> new BigDecimal(stored.toString()).stripTrailingZeros();
            case FLOAT, DOUBLE ->
                Double.isFinite(((Number) stored).doubleValue())
                        ? BigDecimal.valueOf(((Number) stored).doubleValue()).stripTrailingZeros()
                        : null;
            case DATE -> DateTimeUtil.dateFromDays((Integer) stored);
            case TIMESTAMP ->
                ((Types.TimestampType) type).shouldAdjustToUTC()
                        ? DateTimeUtil.timestamptzFromMicros((Long) stored).toInstant()
                        : DateTimeUtil.timestampFromMicros((Long) stored);
            default -> null;
        };
    }
}
