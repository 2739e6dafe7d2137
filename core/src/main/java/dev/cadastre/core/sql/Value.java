package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.Flow;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What an expression is made of. Its inputs cover all of it, so forgetting its parts only ever over-estimates.
 *
 * @param parts a struct's fields, a list's element, or a map's key and value
 * @param built whether its fields were put together in the statement
 * @param size how many values and inputs it holds, which is the work of one pass over it
 */
record Value(
        Set<ColumnInput> inputs,
        Shape shape,
        Map<String, Value> parts,
        boolean built,
        boolean estimated,
        int size,
        int depth) {
    enum Shape {
        /** A scalar, or anything whose parts are not known. */
        OPAQUE,
        STRUCT,
        LIST,
        MAP
    }

    static final String ELEMENT = "element";
    static final String KEY = "key";
    static final String VALUE = "value";
    static final Value NOTHING = opaque(Set.of(), false);

    /** A struct of two copies of the one before it doubles at each step, so large ones lose their parts. */
    private static final int SIZE_LIMIT = 30_000;

    private static final int DEPTH_LIMIT = 40;

    static Value opaque(Set<ColumnInput> inputs, boolean estimated) {
        return new Value(inputs, Shape.OPAQUE, Map.of(), false, estimated, 1 + inputs.size(), 0);
    }

    static Value of(Set<ColumnInput> inputs, Shape shape, Map<String, Value> parts, boolean built, boolean estimated) {
        long size = 1L + inputs.size();
        int depth = 0;
        boolean holdsBuilt = built;
        for (Value part : parts.values()) {
            size += part.size;
            depth = Math.max(depth, part.depth + 1);
            holdsBuilt |= part.built;
        }
        return (size > SIZE_LIMIT && !parts.isEmpty()) || depth > DEPTH_LIMIT
                ? opaque(inputs, true).flat(Flow.TRANSFORM)
                : new Value(inputs, shape, parts, holdsBuilt, estimated, (int) size, depth);
    }

    static Value struct(Map<String, Value> fields) {
        return container(Shape.STRUCT, fields);
    }

    static Value list(Value element) {
        return container(Shape.LIST, Map.of(ELEMENT, element.via(Flow.TRANSFORM)));
    }

    static Value map(Value key, Value value) {
        Map<String, Value> parts = new LinkedHashMap<>();
        parts.put(KEY, key.via(Flow.TRANSFORM));
        parts.put(VALUE, value.via(Flow.TRANSFORM));
        return container(Shape.MAP, parts);
    }

    private static Value container(Shape shape, Map<String, Value> parts) {
        Value whole = mix(parts.values(), Flow.TRANSFORM);
        return of(whole.inputs, shape, parts, shape == Shape.STRUCT, whole.estimated);
    }

    /** One value without parts that all of these go into. */
    static Value mix(Collection<Value> values, Flow flow) {
        Set<ColumnInput> inputs = new LinkedHashSet<>();
        boolean estimated = false;
        for (Value value : values) {
            for (ColumnInput input : value.inputs) {
                Flow further = input.flow().then(flow);
                inputs.add(further == input.flow() ? input : new ColumnInput(input.dataset(), input.column(), further));
            }
            estimated |= value.estimated;
        }
        return opaque(inputs, estimated);
    }

    Value flat(Flow flow) {
        return mix(List.of(this), flow);
    }

    /** The same shape, one step further from its inputs. */
    Value via(Flow flow) {
        return of(flat(flow).inputs, shape, eachPart(part -> part.via(flow)), built, estimated);
    }

    /** With more inputs, which bear on every part. */
    Value plus(Value other) {
        if (other.inputs.isEmpty() && !other.estimated) {
            return this;
        }
        Value whole = mix(List.of(this, other), Flow.COPY);
        if (parts.isEmpty()) {
            return whole;
        } else if ((long) size * other.inputs.size() > 10L * SIZE_LIMIT) {
            return opaque(whole.flat(Flow.TRANSFORM).inputs, true);
        }
        Value inside = other.flat(Flow.TRANSFORM);
        return of(whole.inputs, shape, eachPart(part -> part.plus(inside)), built, whole.estimated);
    }

    Value asEstimate() {
        return plus(opaque(Set.of(), true));
    }

    private Map<String, Value> eachPart(UnaryOperator<Value> change) {
        if (parts.isEmpty()) {
            return parts;
        }
        Map<String, Value> changed = new LinkedHashMap<>();
        parts.forEach((name, part) -> changed.put(name, change.apply(part)));
        return changed;
    }

    /** The element, key or value; or all of it when it has no such part. */
    Value part(String name) {
        Value part = shape == Shape.STRUCT ? null : parts.get(name);
        return part == null ? flat(Flow.TRANSFORM) : part;
    }

    Value element() {
        return part(ELEMENT);
    }

    /** What a dot reads. Null when this is a struct without that field. */
    @Nullable
    Value field(String name) {
        return switch (shape) {
            case OPAQUE -> flat(Flow.TRANSFORM);
            case MAP -> part(VALUE);
            case LIST -> {
                Value each = element().field(name);
                yield each == null ? null : list(each);
            }
            case STRUCT -> {
                String spelling = Names.find(parts.keySet(), name);
                yield spelling == null ? null : parts.get(spelling);
            }
        };
    }
}
