package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.sql.Expression.Call;
import dev.cadastre.core.sql.Expression.Cast;
import dev.cadastre.core.sql.Expression.Item;
import dev.cadastre.core.sql.Expression.Name;
import dev.cadastre.core.sql.Expression.Star;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of PIVOT and UNPIVOT. */
final class Pivots {
    static final String NAMED_BY_ROWS = "A PIVOT without IN names its columns after the values in rows.";

    private final Trace trace;
    private final Evaluator evaluator;

    Pivots(Trace trace, Evaluator evaluator) {
        this.trace = trace;
        this.evaluator = evaluator;
    }

    Relation pivot(From.Pivot pivot, Scope scope) {
        Value keys = Value.mix(evaluator.values(pivot.keys(), scope), Flow.INDIRECT);
        List<Expression> used = new ArrayList<>(pivot.keys());
        List<Value> cells = new ArrayList<>();
        for (Item aggregate : pivot.aggregates()) {
            used.add(aggregate.expression());
            cells.add(evaluator.value(aggregate.expression(), scope).plus(keys));
        }
        List<Slot> slots = pivot.groups().isEmpty() ? unused(used, scope) : new ArrayList<>();
        for (Item group : pivot.groups()) {
            slots.add(Slot.of(group.name(), evaluator.value(group.expression(), scope)));
        }
        new Relation(slots).values().forEach(trace::steersRows);
        trace.spend((long) pivot.headings().size() * cells.size());
        boolean named = !pivot.headings().isEmpty();
        List<Slot> headed = new ArrayList<>();
        for (String heading : pivot.headings()) {
            for (int index = 0; index < cells.size(); index++) {
                Item aggregate = pivot.aggregates().get(index);
                String name = columnName(heading, aggregate, cells.size());
                named &= name != null;
                headed.add(new Slot(name, cells.get(index), false, aggregate.text()));
            }
        }
        if (named) {
            slots.addAll(headed);
        } else {
            trace.doubt(
                    pivot.headings().isEmpty() && !pivot.keys().isEmpty()
                            ? NAMED_BY_ROWS
                            : "The names of the columns that a PIVOT makes are not known.");
            slots.add(Slot.open(Value.mix(cells, Flow.TRANSFORM)));
        }
        return new Relation(slots);
    }

    private @Nullable String columnName(@Nullable String heading, Item aggregate, int aggregates) {
        boolean aliased = !aggregate.aliases().isEmpty();
        if (heading == null || (aggregates == 1 && !(aliased && trace.speaks(Dialect.DUCKDB)))) {
            return heading;
        }
        return aliased ? heading + "_" + aggregate.name() : null;
    }

    Relation unpivot(From.Unpivot unpivot, Scope scope) {
        List<Expression> used = new ArrayList<>();
        List<Slot> picked = new ArrayList<>();
        List<Relation> rows = new ArrayList<>();
        for (List<Item> group : unpivot.groups()) {
            Expression first =
                    group.isEmpty() ? Expression.CONSTANT : group.get(0).expression();
            Expression selector =
                    first instanceof Call call && call.function().equals("columns") ? call.argument(0) : null;
            if (selector != null || first instanceof Star) {
                for (Slot slot : evaluator.stars().pick(selector == null ? first : selector, scope)) {
                    picked.add(slot);
                    rows.add(new Relation(List.of(slot)));
                }
                continue;
            }
            List<Slot> row = new ArrayList<>();
            for (Item item : group) {
                used.add(item.expression());
                row.add(Slot.of(null, evaluator.value(item.expression(), scope)));
            }
            rows.add(new Relation(row));
        }
        List<Slot> slots = unused(used, scope);
        slots.removeIf(slot -> !slot.open() && picked.contains(slot));
        slots.add(Slot.of(unpivot.nameColumn(), Value.NOTHING));
        for (int index = 0; index < unpivot.valueColumns().size(); index++) {
            List<Value> cells = new ArrayList<>();
            for (Relation row : rows) {
                cells.add(row.first(index + 1).get(index).value());
                trace.spend(index + 1L);
            }
            slots.add(Slot.of(unpivot.valueColumns().get(index), Values.either(cells)));
        }
        return new Relation(slots);
    }

    /** The columns that none of these expressions names. */
    private static List<Slot> unused(List<Expression> expressions, Scope scope) {
        Set<String> names = new HashSet<>();
        Deque<Expression> open = new ArrayDeque<>(expressions);
        while (!open.isEmpty()) {
            Expression expression = open.pop();
            if (expression instanceof Name name) {
                boolean qualified = name.parts().size() > 1
                        && !scope.bound(name.parts().subList(0, 1)).isEmpty();
                names.add(name.parts().get(qualified ? 1 : 0).toLowerCase(Locale.ROOT));
            } else if (expression instanceof Cast cast) {
                open.push(cast.of());
            } else if (expression instanceof Call call) {
                call.arguments().forEach(argument -> open.push(argument.expression()));
                open.addAll(call.keys());
            }
        }
        List<Slot> slots = new ArrayList<>(scope.columns());
        slots.removeIf(slot -> slot.name() != null && names.contains(slot.name().toLowerCase(Locale.ROOT)));
        return slots;
    }
}
