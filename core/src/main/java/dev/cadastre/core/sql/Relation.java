package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.Flow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of a table or of a query's result, in order. */
record Relation(List<Slot> slots) {
    /** The slots of known columns with this name. */
    List<Slot> named(String name) {
        return Names.matching(slots, Slot::name, name);
    }

    /** What each open slot would give for this name. */
    List<Value> guessed(String name) {
        List<Value> guesses = new ArrayList<>();
        for (Slot slot : slots) {
            if (slot.open()) {
                guesses.add(slot.column(name));
            }
        }
        return guesses;
    }

    /** Null when it has no such column. */
    @Nullable
    Value column(String name) {
        List<Value> found = new Relation(named(name)).values();
        List<Value> candidates = found.isEmpty() ? guessed(name) : found;
        return candidates.isEmpty() ? null : Values.either(candidates);
    }

    List<Value> values() {
        List<Value> values = new ArrayList<>(slots.size());
        for (Slot slot : slots) {
            values.add(slot.value());
        }
        return values;
    }

    /** How many columns have a known position: those before the first open slot. */
    int placed() {
        int count = 0;
        while (count < slots.size() && !slots.get(count).open()) {
            count++;
        }
        return count;
    }

    boolean isOpen() {
        return placed() < slots.size();
    }

    /** Any of the columns from this position on. */
    Value anyFrom(int position) {
        return Value.mix(values().subList(Math.min(position, slots.size()), slots.size()), Flow.TRANSFORM)
                .asEstimate();
    }

    /** So many columns by position. One whose position is not known may be any of those that are left. */
    List<Slot> first(int count) {
        int placed = placed();
        List<Slot> first = new ArrayList<>(slots.subList(0, Math.min(count, placed)));
        if (count > placed) {
            Slot unplaced = Slot.of(null, anyFrom(placed < slots.size() ? placed : 0));
            while (first.size() < count) {
                first.add(unplaced);
            }
        }
        return first;
    }

    /** With the first columns under these names. */
    Relation renamed(List<String> names) {
        if (names.isEmpty()) {
            return this;
        }
        List<Slot> renamed = first(names.size());
        for (int index = 0; index < names.size(); index++) {
            renamed.set(index, renamed.get(index).named(names.get(index)));
        }
        renamed.addAll(slots.subList(Math.min(names.size(), placed()), slots.size()));
        return new Relation(renamed);
    }

    /** A whole row as one value. */
    Value row() {
        if (isOpen()) {
            return anyFrom(0);
        }
        Map<String, Value> fields = new LinkedHashMap<>();
        for (Slot slot : slots) {
            String name = slot.name() == null ? "col" + (fields.size() + 1) : slot.name();
            fields.put(fields.containsKey(name) ? name + "_" + fields.size() : name, slot.value());
        }
        return Value.struct(fields);
    }

    /** The one column of a scalar subquery, or else the row. */
    Value scalar() {
        return slots.size() == 1 && !isOpen() ? slots.get(0).value() : row();
    }

    /** The fields of a struct as columns. */
    static Relation fieldsOf(Value value) {
        if (value.shape() != Value.Shape.STRUCT) {
            return new Relation(List.of(Slot.open(value.flat(Flow.TRANSFORM))));
        }
        List<Slot> slots = new ArrayList<>();
        value.parts().forEach((name, field) -> slots.add(Slot.of(name, field)));
        return new Relation(slots);
    }

    long cost() {
        long cost = 1;
        for (Slot slot : slots) {
            cost += slot.value().size();
        }
        return cost;
    }
}
