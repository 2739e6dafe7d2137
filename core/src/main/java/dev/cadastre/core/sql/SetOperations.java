package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.Flow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Lines up the columns of the branches of a UNION, INTERSECT or EXCEPT. */
final class SetOperations {
    private SetOperations() {}

    static Relation join(List<Relation> branches, boolean byName, Trace trace) {
        return byName ? byName(branches, trace) : byPosition(branches, trace);
    }

    /** The first branch names the columns. */
    static Relation byPosition(List<Relation> branches, Trace trace) {
        Relation first = branches.get(0);
        if (branches.size() == 1) {
            return first;
        }
        int placed = first.placed();
        List<List<Slot>> rows = new ArrayList<>();
        List<Value> unplaced = new ArrayList<>();
        for (Relation branch : branches) {
            trace.spend(placed + branch.cost());
            boolean fits = branch.isOpen() || first.isOpen() || branch.slots().size() == placed;
            if (!fits) {
                trace.doubt("The branches of a set operation have different numbers of columns.");
            }
            // When the counts differ a schema is out of date, and no position can be trusted.
            rows.add((fits ? branch : new Relation(List.of(Slot.open(branch.anyFrom(0))))).first(placed));
            if (first.isOpen() && rows.size() > 1) {
                unplaced.add(branch.anyFrom(Math.min(placed, branch.placed())));
            }
        }
        List<Slot> slots = new ArrayList<>();
        for (int index = 0; index < placed; index++) {
            List<Slot> cells = new ArrayList<>(rows.size());
            for (List<Slot> row : rows) {
                cells.add(row.get(index));
            }
            slots.add(Workings.either(cells).named(first.slots().get(index).name()));
        }
        Value anyUnplaced = Value.mix(unplaced, Flow.TRANSFORM);
        for (Slot slot : first.slots().subList(placed, first.slots().size())) {
            slots.add(slot.holding(slot.value().plus(anyUnplaced)));
        }
        return new Relation(slots);
    }

    private static Relation byName(List<Relation> branches, Trace trace) {
        Map<String, Slot> named = new LinkedHashMap<>();
        List<Slot> nameless = new ArrayList<>();
        for (Relation branch : branches) {
            for (Slot slot : branch.slots()) {
                if (slot.name() == null) {
                    nameless.add(slot);
                } else {
                    named.putIfAbsent(slot.name().toLowerCase(Locale.ROOT), slot);
                }
            }
        }
        List<Slot> slots = new ArrayList<>();
        named.forEach((name, slot) -> {
            String spelt = Objects.requireNonNull(slot.name());
            List<Slot> cells = new ArrayList<>();
            for (Relation branch : branches) {
                trace.spend(1 + branch.slots().size() / 4);
                Value value = Objects.requireNonNullElse(branch.column(spelt), Value.NOTHING);
                List<Slot> own = branch.named(spelt);
                cells.add(own.isEmpty() ? Slot.of(spelt, value) : own.get(0).holding(value));
            }
            slots.add(Workings.either(cells).named(slot.name()));
        });
        slots.addAll(nameless);
        return new Relation(slots);
    }
}
