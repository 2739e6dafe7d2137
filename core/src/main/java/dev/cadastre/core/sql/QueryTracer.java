package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.sql.Expression.Call;
import dev.cadastre.core.sql.Expression.Cast;
import dev.cadastre.core.sql.Expression.Item;
import dev.cadastre.core.sql.Expression.Literal;
import dev.cadastre.core.sql.Expression.Name;
import dev.cadastre.core.sql.Expression.Star;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out the columns of a query. Each CTE is traced once, however often it is used. */
final class QueryTracer {
    private final Trace trace;
    private final Evaluator evaluator;
    private final Generators generators;
    private final FromTracer froms;

    QueryTracer(Trace trace) {
        this.trace = trace;
        evaluator = new Evaluator(trace, this);
        generators = new Generators(trace, evaluator);
        froms = new FromTracer(trace, this, evaluator, generators);
    }

    Evaluator evaluator() {
        return evaluator;
    }

    FromTracer froms() {
        return froms;
    }

    Relation relation(Query query, Scope outer) {
        Relation relation;
        if (query instanceof Query.Select select) {
            relation = select(select, outer);
        } else if (query instanceof Query.With with) {
            relation = relation(with.body(), define(with.definitions(), outer));
        } else if (query instanceof Query.SetOperation operation) {
            relation = setOperation(operation.branches(), outer);
        } else {
            relation = values((Query.Values) query, outer);
        }
        trace.spend(relation.cost());
        return relation;
    }

    Scope define(List<Query.Definition> definitions, Scope outer) {
        Scope scope = new Scope(outer);
        for (Query.Definition definition : definitions) {
            Query first = definition.recursive() ? firstBranch(definition.query()) : null;
            Relation relation = first != null
                    ? recursive(definition, first, scope)
                    : relation(definition.query(), scope).renamed(definition.columns());
            scope.define(definition.name(), relation);
        }
        return scope;
    }

    private static @Nullable Query firstBranch(Query query) {
        if (query instanceof Query.With with) {
            Query first = firstBranch(with.body());
            return first == null ? null : new Query.With(with.definitions(), first);
        } else if (query instanceof Query.Select select && select.from() instanceof From.Derived derived) {
            // An ORDER BY after the union wraps it.
            return select.items().equals(List.of(Item.of(Star.ALL, null))) ? firstBranch(derived.query()) : null;
        }
        return query instanceof Query.SetOperation operation
                ? operation.branches().get(0).query()
                : null;
    }

    /** Starts from the first branch, and goes round until no column gains an input. */
    private Relation recursive(Query.Definition definition, Query first, Scope scope) {
        Relation known = relation(first, scope).renamed(definition.columns());
        Set<List<Value>> seen = new HashSet<>();
        while (seen.add(known.values())) {
            Scope inner = new Scope(scope);
            inner.define(definition.name(), known);
            known = relation(definition.query(), inner).renamed(definition.columns());
        }
        return known;
    }

    private Relation setOperation(List<Query.Branch> branches, Scope outer) {
        // Branches of one kind are joined at once, so that thousands of them take linear time.
        List<Relation> run = new ArrayList<>();
        boolean byName = false;
        for (Query.Branch branch : branches) {
            if (run.size() > 1 && branch.byName() != byName) {
                run = new ArrayList<>(List.of(SetOperations.join(run, byName, trace)));
            }
            byName = branch.byName();
            Relation relation = relation(branch.query(), outer);
            if (branch.subtracted()) {
                relation = new Relation(relation.slots().stream()
                        .map(slot -> slot.holding(slot.value().flat(Flow.INDIRECT)))
                        .toList());
                relation.values().forEach(trace::steersRows);
            }
            run.add(relation);
        }
        return SetOperations.join(run, byName, trace);
    }

    private Relation values(Query.Values values, Scope outer) {
        String prefix = trace.speaks(Dialect.POSTGRESQL) ? "column" : "col";
        int firstNumber = trace.speaks(Dialect.DUCKDB) ? 0 : 1;
        List<Relation> rows = new ArrayList<>();
        for (List<Item> row : values.rows()) {
            List<Slot> slots = new ArrayList<>();
            for (Item cell : row) {
                for (Slot slot : cell.expression() instanceof Star star
                        ? evaluator.stars().expand(star, outer).slots()
                        : List.of(new Slot(null, evaluator.value(cell.expression(), outer), false, cell.text()))) {
                    slots.add(slot.open() ? slot : slot.named(prefix + (slots.size() + firstNumber)));
                }
            }
            rows.add(new Relation(slots));
        }
        return SetOperations.byPosition(rows, trace);
    }

    private Relation select(Query.Select select, Scope outer) {
        Scope scope = select.from() == null ? new Scope(outer) : froms.scope(select.from(), outer, outer);
        scope.windows().putAll(select.windows());
        for (Expression key : select.keys()) {
            // Spark names the column of a time window after its function.
            if (key instanceof Call call
                    && (call.function().equals("window") || call.function().equals("session_window"))) {
                scope.aliases().add(Slot.of(call.function(), evaluator.value(call, scope)));
            }
        }
        List<Slot> slots = new ArrayList<>();
        for (Item item : select.items()) {
            List<Slot> added = item(item, scope);
            slots.addAll(added);
            if (!item.aliases().isEmpty()) {
                scope.aliases().addAll(added);
            }
        }
        for (Expression condition : select.conditions()) {
            trace.steersRows(evaluator.value(condition, scope));
        }
        Relation result = new Relation(slots);
        for (Expression key : select.keys()) {
            trace.steersRows(key(key, result, scope));
        }
        return result;
    }

    private List<Slot> item(Item item, Scope scope) {
        return trace.workings().around(item, () -> slotsOf(item, scope));
    }

    private List<Slot> slotsOf(Item item, Scope scope) {
        Expression expression = item.expression();
        if (expression instanceof Star star) {
            return evaluator.stars().expand(star, scope).slots();
        } else if (expression instanceof Name name) {
            Slot column = evaluator.resolver().resolve(name.parts(), scope);
            // DuckDB names the result as the table does, and the others as the query does.
            boolean asStored = item.aliases().isEmpty() && trace.speaks(Dialect.DUCKDB);
            return List.of(new Slot(asStored ? column.name() : item.name(), column.value(), false, item.text()));
        } else if (expression instanceof Call call
                && Generators.IN_SELECT.contains(call.function())
                && !(call.argument(0) instanceof Call inner && inner.function().equals("columns"))) {
            Relation generated =
                    new Relation(generators.inSelect(call, item.aliases().size(), scope));
            boolean ignoresAlias =
                    trace.speaks(Dialect.DUCKDB) && generated.slots().size() > 1;
            return (ignoresAlias ? generated : generated.renamed(item.aliases()))
                    .slots().stream()
                            .map(slot -> new Slot(slot.name(), slot.value(), slot.open(), item.text()))
                            .toList();
        }
        List<Slot> slots = evaluator.stars().repeat(item, scope);
        return slots.size() == 1 && slots.get(0).name() == null && !slots.get(0).open()
                ? List.of(slots.get(0).named(impliedName(expression)))
                : slots;
    }

    /** PostgreSQL names a column after its function, and it and Spark look through a cast. */
    private @Nullable String impliedName(Expression expression) {
        if (expression instanceof Cast cast && (trace.speaks(Dialect.POSTGRESQL) || trace.speaks(Dialect.SPARK))) {
            String name = Item.of(cast.of(), null).name();
            return name == null ? impliedName(cast.of()) : name;
        }
        return trace.speaks(Dialect.POSTGRESQL)
                        && expression instanceof Call call
                        && !call.function().isEmpty()
                ? call.function()
                : null;
    }

    /** A key to group or sort by may be a position, a name of the result, or ALL. */
    private Value key(Expression key, Relation result, Scope scope) {
        trace.spend(result.slots().size() / 8);
        if (key instanceof Literal literal && literal.position() > 0) {
            return result.first(literal.position()).get(literal.position() - 1).value();
        } else if (key instanceof Name name && name.parts().size() == 1) {
            List<Slot> named = result.named(name.parts().get(0));
            if (!named.isEmpty() || name.parts().get(0).equalsIgnoreCase("all")) {
                return Value.mix((named.isEmpty() ? result : new Relation(named)).values(), Flow.INDIRECT);
            }
        }
        return evaluator.value(key, scope);
    }
}
