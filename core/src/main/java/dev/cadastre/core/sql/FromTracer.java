package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.sql.Expression.Call;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Works out the tables and columns that a FROM clause brings into sight. */
final class FromTracer {
    private final Trace trace;
    private final QueryTracer queries;
    private final Evaluator evaluator;
    private final Generators generators;
    private final Pivots pivots;

    FromTracer(Trace trace, QueryTracer queries, Evaluator evaluator, Generators generators) {
        this.trace = trace;
        this.queries = queries;
        this.evaluator = evaluator;
        this.generators = generators;
        pivots = new Pivots(trace, evaluator);
    }

    /**
     * @param outer what lies outside the query
     * @param lateral that, and the tables to the left
     */
    Scope scope(From from, Scope outer, Scope lateral) {
        if (from instanceof From.Joined joined) {
            Scope scope = scope(joined.first(), outer, lateral);
            for (From.Join join : joined.joins()) {
                join(scope, scope(join.right(), outer, scope), join);
            }
            return scope;
        }
        Scope scope = new Scope(lateral);
        scope.add(binding(from, outer, lateral));
        trace.spend(scope.columns().size());
        return scope;
    }

    private Scope.Binding binding(From from, Scope outer, Scope lateral) {
        if (from instanceof From.Table table) {
            Relation defined =
                    table.name().size() == 1 ? outer.definition(table.name().get(0)) : null;
            return new Scope.Binding(table.name(), defined == null ? trace.read(table.name()) : defined, false);
        } else if (from instanceof From.Generated generated) {
            return new Scope.Binding(
                    List.of(generated.calls().get(0).function()), generated(generated, 0, lateral), true);
        } else if (from instanceof From.Aliased aliased) {
            Relation relation = aliased.from() instanceof From.Generated generated
                    ? generated(generated, aliased.columns().size(), lateral)
                    : binding(aliased.from(), outer, lateral).relation();
            return new Scope.Binding(
                    aliased.alias() == null ? List.of() : List.of(aliased.alias()),
                    named(relation, aliased),
                    aliased.from() instanceof From.Generated);
        }
        Relation relation;
        if (from instanceof From.Derived derived) {
            relation = queries.relation(derived.query(), derived.lateral() ? lateral : outer);
        } else if (from instanceof From.Pivot pivot) {
            relation = pivots.pivot(pivot, scope(pivot.from(), outer, lateral));
        } else if (from instanceof From.Unpivot unpivot) {
            relation = pivots.unpivot(unpivot, scope(unpivot.from(), outer, lateral));
        } else {
            relation = new Relation(scope(from, outer, lateral).columns());
        }
        return new Scope.Binding(List.of(), relation, false);
    }

    /** In PostgreSQL the alias of a function with one column names that column. */
    private Relation named(Relation relation, From.Aliased aliased) {
        boolean namesColumn = trace.speaks(Dialect.POSTGRESQL)
                && aliased.from() instanceof From.Generated
                && aliased.columns().isEmpty()
                && relation.placed() == 1
                && !Value.VALUE.equals(relation.slots().get(0).name());
        return relation.renamed(namesColumn && aliased.alias() != null ? List.of(aliased.alias()) : aliased.columns());
    }

    private Relation generated(From.Generated generated, int aliases, Scope lateral) {
        List<Slot> slots = new ArrayList<>();
        int forValues = generated.calls().size() > 1 ? 0 : aliases - (generated.ordinality() ? 1 : 0);
        for (Call call : generated.calls()) {
            slots.addAll(generators.inFrom(call, forValues, lateral));
        }
        if (generated.ordinality()) {
            slots.add(Slot.of("ordinality", Value.mix(new Relation(slots).values(), Flow.INDIRECT)));
        }
        return new Relation(slots);
    }

    private void join(Scope left, Scope right, From.Join join) {
        int leftTables = left.bindings().size();
        int leftColumns = left.columns().size();
        left.bindings().addAll(right.bindings());
        boolean oneSided = join.side() == From.Side.ONLY_LEFT || join.side() == From.Side.ONLY_RIGHT;
        List<Slot> merged = join.natural() || !join.using().isEmpty()
                ? shareColumns(new Relation(List.copyOf(left.columns())), new Relation(right.columns()), join)
                : null;
        if (merged == null || oneSided) {
            left.columns().addAll(right.columns());
        } else {
            left.columns().clear();
            left.columns().addAll(merged);
        }
        trace.steersRows(evaluator.value(join.condition(), left));
        if (join.side() == From.Side.ONLY_LEFT) {
            left.bindings().subList(leftTables, left.bindings().size()).clear();
            left.columns().subList(leftColumns, left.columns().size()).clear();
        } else if (join.side() == From.Side.ONLY_RIGHT) {
            left.bindings().subList(0, leftTables).clear();
            left.columns().subList(0, leftColumns).clear();
        }
    }

    /** The columns of a USING or NATURAL join. The shared ones come first, except in DuckDB. */
    private List<Slot> shareColumns(Relation left, Relation right, From.Join join) {
        List<Slot> shared = new ArrayList<>();
        List<Slot> leftRest = new ArrayList<>(left.slots());
        List<Slot> rightRest = new ArrayList<>(right.slots());
        for (String name : join.natural() ? commonNames(left, right) : join.using()) {
            trace.spend(leftRest.size() + rightRest.size());
            Value fromLeft = shared(left, name);
            Value fromRight = shared(right, name);
            Value both = Values.either(List.of(fromLeft, fromRight));
            trace.steersRows(both);
            List<Slot> own = left.named(name);
            Value value = join.side() == From.Side.LEFT ? fromLeft : join.side() == From.Side.RIGHT ? fromRight : both;
            Slot slot = Slot.of(own.isEmpty() ? name : own.get(0).name(), value);
            int place = own.isEmpty() ? -1 : leftRest.indexOf(own.get(0));
            leftRest.removeAll(own);
            rightRest.removeAll(right.named(name));
            if (trace.speaks(Dialect.DUCKDB)) {
                leftRest.add(place < 0 ? leftRest.size() : place, slot);
            } else {
                shared.add(slot);
            }
        }
        shared.addAll(leftRest);
        shared.addAll(rightRest);
        return shared;
    }

    /** A table whose columns are not known may have any column of the other. */
    private static List<String> commonNames(Relation left, Relation right) {
        Set<String> names = new LinkedHashSet<>();
        for (Slot slot : left.slots()) {
            if (slot.name() != null && right.column(slot.name()) != null) {
                names.add(slot.name());
            }
        }
        for (Slot slot : left.isOpen() ? right.slots() : List.<Slot>of()) {
            if (slot.name() != null && left.named(slot.name()).isEmpty()) {
                names.add(slot.name());
            }
        }
        return List.copyOf(names);
    }

    private Value shared(Relation side, String name) {
        Value value = side.column(name);
        if (value == null) {
            trace.doubt("The column " + name + " of USING is not on both sides of the join.");
            return side.anyFrom(0);
        }
        return value;
    }
}
