package dev.cadastre.engines.iceberg;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.jspecify.annotations.Nullable;

/** Holds DuckDB's rows to what DuckDB does not know of: required fields, fixed lengths, and time without infinity. */
record RowFit(DatasetName table, Schema schema) {
    private static final Set<Object> INFINITIES = Stream.of(-1, 1)
            .flatMap(sign -> Stream.<Object>of(
                    DateTimeUtil.dateFromDays(sign * Integer.MAX_VALUE),
                    DateTimeUtil.timestampFromMicros(sign * Long.MAX_VALUE),
                    DateTimeUtil.timestamptzFromMicros(sign * Long.MAX_VALUE),
                    DateTimeUtil.timestampFromNanos(sign * Long.MAX_VALUE),
                    DateTimeUtil.timestamptzFromNanos(sign * Long.MAX_VALUE)))
            .collect(Collectors.toSet());

    /** Changes the row in place. */
    Record fit(Record row) {
        return fit(row, schema.asStruct());
    }

    private Record fit(Record struct, Types.StructType type) {
        List<Types.NestedField> fields = type.fields();
        for (int position = 0; position < fields.size(); position++) {
            struct.set(position, value(struct.get(position), fields.get(position)));
        }
        return struct;
    }

    private @Nullable Object value(@Nullable Object value, Types.NestedField field) {
        if (value == null) {
            if (field.isRequired()) {
                throw refused(
                        field,
                        "is required, and a row has NULL there",
                        "Filter such rows out, or make the column optional.");
            }
            return null;
        }
        Type type = field.type();
        return switch (type.typeId()) {
            case STRUCT -> fit((Record) value, type.asStructType());
            case LIST -> list((List<?>) value, type.asListType().fields().get(0));
            case MAP -> map((Map<?, ?>) value, type.asMapType().fields());
            case FIXED -> fixed((ByteBuffer) value, field);
            case DATE, TIMESTAMP, TIMESTAMP_NANO -> finite(value, field);
            default -> value;
        };
    }

    private List<@Nullable Object> list(List<?> elements, Types.NestedField element) {
        List<@Nullable Object> fitted = new ArrayList<>(elements.size());
        elements.forEach(each -> fitted.add(value(each, element)));
        return fitted;
    }

    private Map<Object, @Nullable Object> map(Map<?, ?> entries, List<Types.NestedField> fields) {
        Map<Object, @Nullable Object> fitted = new LinkedHashMap<>();
        entries.forEach(
                (key, value) -> fitted.put(requireNonNull(value(key, fields.get(0))), value(value, fields.get(1))));
        return fitted;
    }

    private byte[] fixed(ByteBuffer bytes, Types.NestedField field) {
        if (bytes.remaining() != ((Types.FixedType) field.type()).length()) {
            throw refused(
                    field, "is " + field.type() + ", and a row has another length there", "Pad or cut the values.");
        }
        return ByteBuffers.toByteArray(bytes);
    }

    private Object finite(Object time, Types.NestedField field) {
        if (INFINITIES.contains(time)) {
            throw refused(field, "cannot hold infinity", "Replace it, as with CASE WHEN isfinite(x) THEN x END.");
        }
        return time;
    }

    private CadastreException refused(Types.NestedField field, String problem, String remedy) {
        return new CadastreException(
                ErrorCode.USAGE,
                "The column " + schema.findColumnName(field.fieldId()) + " of " + table + " " + problem + ".",
                remedy);
    }
}
