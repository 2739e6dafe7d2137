package dev.cadastre.sources.jdbc;

import dev.cadastre.core.sample.Texts;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How ClickHouse's values are asked for, and what its JSON for them means. */
final class ClickHouseValues {
    private static final int MOST_ITEMS = 100;

    private ClickHouseValues() {}

    static String cut(Field field) {
        String column = SqlSyntax.CLICKHOUSE.name(field.name());
        if (field.type() instanceof DataType.ListOf) {
            return "arraySlice(" + column + ", 1, " + MOST_ITEMS + ")";
        }
        return field.type().spelling().equals("String")
                ? "substring(" + column + ", 1, " + Texts.LONGEST_BYTES + ")"
                : column;
    }

    static @Nullable Object plain(DataType type, @Nullable Object value) {
        if (type instanceof DataType.Struct struct && value != null) {
            Map<String, @Nullable Object> members = new HashMap<>();
            for (int index = 0; index < struct.fields().size(); index++) {
                Field field = struct.fields().get(index);
                // Older servers write a tuple as an array.
                Object member =
                        value instanceof List<?> items ? items.get(index) : ((Map<?, ?>) value).get(field.name());
                members.put(field.name(), plain(field.type(), member));
            }
            return members;
        } else if (type instanceof DataType.ListOf list && value instanceof List<?> items) {
            List<@Nullable Object> plain = new ArrayList<>();
            items.forEach(item -> plain.add(plain(list.element(), item)));
            return plain;
        } else if (value instanceof String text && type.spelling().contains("DateTime")) {
            return text.replace(' ', 'T');
        }
        return value instanceof String text && type.spelling().contains("FixedString") ? text.replace("\0", "") : value;
    }
}
