package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes values from schemas, and lines up the parts of several. */
final class Values {
    private Values() {}

    /** A column of a table. An element or a map's value has no path of its own, so it is taken from the whole. */
    static Value stored(DatasetName dataset, Field field) {
        return storedField(dataset, List.of(), field);
    }

    private static Value storedField(DatasetName dataset, List<String> outer, Field field) {
        List<String> path = Lists.append(outer, field.name());
        return stored(new ColumnInput(dataset, new ColumnPath(path), Flow.COPY), path, field.type());
    }

    private static Value stored(ColumnInput whole, List<String> path, DataType type) {
        if (type instanceof DataType.Primitive) {
            return Value.opaque(Set.of(whole), false);
        }
        ColumnInput inside = new ColumnInput(whole.dataset(), whole.column(), Flow.TRANSFORM);
        Map<String, Value> parts = new LinkedHashMap<>();
        Value.Shape shape = Value.Shape.STRUCT;
        if (type instanceof DataType.Struct struct) {
            for (Field field : struct.fields()) {
                parts.put(field.name(), storedField(whole.dataset(), path, field));
            }
        } else if (type instanceof DataType.ListOf list) {
            shape = Value.Shape.LIST;
            parts.put(Value.ELEMENT, stored(inside, path, list.element()));
        } else if (type instanceof DataType.MapOf map) {
            shape = Value.Shape.MAP;
            parts.put(Value.KEY, stored(inside, Lists.append(path, Value.KEY), map.key()));
            parts.put(Value.VALUE, stored(inside, Lists.append(path, Value.VALUE), map.value()));
        }
        return Value.of(Set.of(whole), shape, parts, false, false);
    }

    /** A value that is any one of these. */
    static Value either(List<Value> values) {
        if (values.size() == 1) {
            return values.get(0);
        }
        Value whole = Value.mix(values, Flow.COPY);
        List<Value> shaped = new ArrayList<>();
        List<Value> others = new ArrayList<>();
        for (Value value : values) {
            boolean fits = value.shape() != Value.Shape.OPAQUE
                    && (shaped.isEmpty() || shaped.get(0).shape() == value.shape());
            (fits ? shaped : others).add(value);
        }
        if (shaped.isEmpty()) {
            return whole;
        }
        List<String> names = List.copyOf(shaped.get(0).parts().keySet());
        Map<String, List<Value>> gathered = new LinkedHashMap<>();
        boolean built = false;
        for (Value value : shaped) {
            built |= value.built() || !List.copyOf(value.parts().keySet()).equals(names);
            gather(value, names, gathered);
        }
        Map<String, Value> parts = new LinkedHashMap<>();
        gathered.forEach((name, candidates) -> parts.put(name, either(candidates)));
        Value joined =
                Value.of(Value.mix(shaped, Flow.COPY).inputs(), shaped.get(0).shape(), parts, built, whole.estimated());
        return joined.plus(Value.mix(others, Flow.COPY));
    }

    /** Some engines line up the fields of two structs by name and some by position, so a field goes to both places. */
    private static void gather(Value value, List<String> names, Map<String, List<Value>> gathered) {
        int position = 0;
        for (Map.Entry<String, Value> part : value.parts().entrySet()) {
            String byPosition = position < names.size() ? names.get(position) : null;
            String byName = part.getKey().equals(byPosition) ? byPosition : Names.find(names, part.getKey());
            position++;
            if (byPosition != null) {
                gathered.computeIfAbsent(byPosition, name -> new ArrayList<>()).add(part.getValue());
            }
            if (byName == null ? byPosition == null : !byName.equals(byPosition)) {
                // A second copy has no parts, or the work could double at each level.
                boolean whole = byPosition == null || part.getValue().parts().isEmpty();
                gathered.computeIfAbsent(byName == null ? part.getKey() : byName, name -> new ArrayList<>())
                        .add(whole ? part.getValue() : part.getValue().flat(Flow.TRANSFORM));
            }
        }
    }

    /** The value as a cast or a table's column leaves it: its fields take the type's names. */
    static Value conformed(Value value, DataType type) {
        Map<String, Value> parts = new LinkedHashMap<>();
        boolean renamed = false;
        if (type instanceof DataType.Struct struct && value.shape() == Value.Shape.STRUCT) {
            List<String> names = struct.fields().stream().map(Field::name).toList();
            renamed = !names.equals(List.copyOf(value.parts().keySet()));
            Map<String, List<Value>> gathered = new HashMap<>();
            gather(value, names, gathered);
            for (Field field : struct.fields()) {
                parts.put(
                        field.name(), conformed(either(gathered.getOrDefault(field.name(), List.of())), field.type()));
            }
        } else if (type instanceof DataType.ListOf list && value.shape() == Value.Shape.LIST) {
            parts.put(Value.ELEMENT, conformed(value.element(), list.element()));
        } else if (type instanceof DataType.MapOf map && value.shape() == Value.Shape.MAP) {
            parts.put(Value.KEY, conformed(value.part(Value.KEY), map.key()));
            parts.put(Value.VALUE, conformed(value.part(Value.VALUE), map.value()));
        } else {
            return value.shape() == Value.Shape.OPAQUE ? value : value.flat(Flow.TRANSFORM);
        }
        return Value.of(value.inputs(), value.shape(), parts, value.built() || renamed, value.estimated());
    }

    /** The value as a cast leaves it. Text that is cast to a struct goes into every field. */
    static Value cast(Value value, DataType type) {
        return conformed(value.shape() == Value.Shape.OPAQUE ? empty(type).plus(value) : value, type)
                .via(Flow.TRANSFORM);
    }

    private static Value empty(DataType type) {
        if (type instanceof DataType.Struct struct) {
            Map<String, Value> fields = new LinkedHashMap<>();
            struct.fields().forEach(field -> fields.put(field.name(), empty(field.type())));
            return Value.struct(fields);
        } else if (type instanceof DataType.MapOf map) {
            return Value.map(empty(map.key()), empty(map.value()));
        }
        return type instanceof DataType.ListOf list ? Value.list(empty(list.element())) : Value.NOTHING;
    }

    /** A struct without the field at this path. */
    static Value without(Value value, List<String> path) {
        String name =
                value.shape() == Value.Shape.STRUCT ? Names.find(value.parts().keySet(), path.get(0)) : null;
        if (name == null) {
            return value;
        }
        Map<String, Value> fields = new LinkedHashMap<>(value.parts());
        fields.computeIfPresent(
                name, (key, field) -> path.size() == 1 ? null : without(field, path.subList(1, path.size())));
        return Value.struct(fields);
    }
}
