package dev.cadastre.engines.parquet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.variants.VariantArray;
import org.apache.iceberg.variants.VariantObject;
import org.apache.iceberg.variants.VariantValue;
import org.jspecify.annotations.Nullable;

/** A variant as maps, lists and plain values. */
public final class Variants {
    private Variants() {}

    public static @Nullable Object plain(VariantValue value) {
        return switch (value.type()) {
            case OBJECT -> members(value.asObject());
            case ARRAY -> items(value.asArray());
            case DATE -> DateTimeUtil.dateFromDays((int) number(value));
            case TIME -> DateTimeUtil.timeFromMicros(number(value));
            case TIMESTAMPTZ -> DateTimeUtil.timestamptzFromMicros(number(value));
            case TIMESTAMPNTZ -> DateTimeUtil.timestampFromMicros(number(value));
            case TIMESTAMPTZ_NANOS -> DateTimeUtil.timestamptzFromNanos(number(value));
            case TIMESTAMPNTZ_NANOS -> DateTimeUtil.timestampFromNanos(number(value));
            default -> value.asPrimitive().get();
        };
    }

    private static long number(VariantValue value) {
        return ((Number) value.asPrimitive().get()).longValue();
    }

    private static Map<String, @Nullable Object> members(VariantObject object) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        object.fieldNames().forEach(name -> members.put(name, plain(object.get(name))));
        return members;
    }

    private static List<@Nullable Object> items(VariantArray array) {
        List<@Nullable Object> items = new ArrayList<>();
        for (int index = 0; index < array.numElements(); index++) {
            items.add(plain(array.get(index)));
        }
        return items;
    }
}
