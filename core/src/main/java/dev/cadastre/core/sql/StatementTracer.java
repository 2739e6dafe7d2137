package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out which values a statement puts into which columns of its target. */
final class StatementTracer {
    private final Statement statement;
    private final Trace trace;
    private final QueryTracer queries;
    private final Evaluator evaluator;
    private final Tables.@Nullable Table target;
    private final Outputs outputs;

    StatementTracer(Statement statement, Tables tables, Dialect dialect) {
        this.statement = statement;
        trace = new Trace(tables, dialect);
        queries = new QueryTracer(trace);
        evaluator = queries.evaluator();
        target = statement.target() == null ? null : trace.table(statement.target());
        outputs = new Outputs(trace, target == null ? null : target.schema());
    }

    StatementLineage lineage() {
        Scope outer = queries.define(statement.definitions(), new Scope(null));
        Scope source =
                statement.source() == null ? new Scope(outer) : queries.froms().scope(statement.source(), outer, outer);
        Scope both = targetScope(outer);
        both.bindings().addAll(source.bindings());
        both.columns().addAll(source.columns());
        for (Statement.Write write : statement.writes()) {
            if (write instanceof Statement.Rows rows) {
                rows(queries.relation(rows.query(), source), rows, both);
            } else if (write instanceof Statement.SourceRow row) {
                Relation relation = evaluator.stars().expand(row.star(), source);
                if (row.byName()) {
                    byName(relation, !row.evolves());
                } else {
                    byPosition(relation, targetColumns(List.of()));
                }
            } else if (write instanceof Statement.Assignment assignment) {
                assign(assignment, assignment.seesSource() ? both : targetScope(outer));
            }
        }
        for (Expression condition : statement.conditions()) {
            trace.steersRows(evaluator.value(condition, both));
        }
        return result();
    }

    private Scope targetScope(Scope outer) {
        Scope scope = new Scope(outer);
        if (target != null && statement.target() != null) {
            List<String> name = statement.alias() == null ? statement.target() : List.of(statement.alias());
            scope.add(new Scope.Binding(name, trace.columns(target), false));
        }
        return scope;
    }

    private void rows(Relation relation, Statement.Rows rows, Scope both) {
        SqlStatement.Kind kind = statement.kind();
        if (kind == SqlStatement.Kind.QUERY) {
            outputs.ofQuery(relation);
        } else if (kind == SqlStatement.Kind.CREATE_TABLE || kind == SqlStatement.Kind.CREATE_VIEW) {
            outputs.ofNewTable(relation.renamed(rows.columns()));
        } else {
            if (rows.byName()) {
                byName(relation, false);
            } else {
                byPosition(relation, rows.columns().isEmpty() ? targetColumns(rows.fixed()) : rows.columns());
            }
            rows.fixed().forEach(column -> outputs.write(List.of(column), Slot.of(null, Value.NOTHING)));
            if (kind != SqlStatement.Kind.MERGE) {
                // ON CONFLICT calls the refused row this.
                both.bindings().add(new Scope.Binding(List.of("excluded"), outputs.written(), false));
            }
        }
    }

    /** Null when they are not known. */
    private @Nullable List<String> targetColumns(List<String> except) {
        Schema schema = target == null ? null : target.schema();
        return schema == null
                ? null
                : schema.fields().stream()
                        .map(Field::name)
                        .filter(name -> Names.find(except, name) == null)
                        .toList();
    }

    private void byPosition(Relation relation, @Nullable List<String> columns) {
        if (columns == null) {
            trace.doubt("The columns of the target are not known, so those written by position have no names.");
            relation.slots()
                    .forEach(slot ->
                            outputs.writeAnywhere(slot.holding(slot.value().flat(Flow.TRANSFORM))));
            return;
        }
        boolean tooMany = relation.placed() > columns.size();
        // Only PostgreSQL, and Spark with its defaults, lets the last columns go without a value.
        boolean tooFew = !relation.isOpen() && relation.placed() < columns.size();
        boolean mayBeShort = trace.speaks(Dialect.POSTGRESQL) || trace.speaks(Dialect.SPARK);
        Relation trusted = relation;
        if (tooMany || (tooFew && !mayBeShort)) {
            trace.doubt("The statement gives " + relation.placed() + " values for " + columns.size() + " columns.");
            trusted = new Relation(List.of(Slot.open(relation.anyFrom(0))));
        }
        List<Slot> slots = trusted.first(trusted.isOpen() ? columns.size() : trusted.placed());
        for (int index = 0; index < slots.size(); index++) {
            outputs.write(List.of(columns.get(index)), slots.get(index));
        }
    }

    /** @param dropsOthers whether a column that the target lacks is left out, as MERGE does, and not an error */
    private void byName(Relation relation, boolean dropsOthers) {
        List<String> columns = targetColumns(List.of());
        for (String column : columns == null ? List.<String>of() : columns) {
            List<Slot> named = relation.named(column);
            Value value = relation.column(column);
            if (value != null) {
                outputs.write(
                        List.of(column),
                        named.isEmpty() ? Slot.of(column, value) : named.get(0).holding(value));
            }
        }
        for (Slot slot : relation.slots()) {
            if (slot.name() == null && (columns == null || !slot.open())) {
                outputs.writeAnywhere(slot);
            } else if (slot.name() != null
                    && (columns == null || (!dropsOthers && Names.find(columns, slot.name()) == null))) {
                outputs.write(List.of(slot.name()), slot);
            }
        }
    }

    private void assign(Statement.Assignment assignment, Scope scope) {
        Value value = evaluator.value(assignment.value().expression(), scope);
        List<List<String>> columns = assignment.columns();
        List<Slot> values = columns.size() == 1
                ? List.of(Slot.of(null, value))
                : Relation.fieldsOf(value).first(columns.size());
        for (int index = 0; index < columns.size(); index++) {
            List<String> path = columns.get(index);
            boolean qualified = path.size() > 1
                    && Names.endAlike(scope.bindings().get(0).name(), path.subList(0, 1))
                    && scope.bindings().get(0).relation().named(path.get(0)).isEmpty();
            Slot slot = new Slot(
                    null, values.get(index).value(), false, assignment.value().text());
            outputs.write(path.subList(qualified ? 1 : 0, path.size()), slot);
        }
    }

    private StatementLineage result() {
        List<OutputColumn> columns = outputs.columns();
        List<ColumnInput> rowInputs = trace.rowInputs();
        if (target != null) {
            DatasetName own = target.name();
            boolean readsOwnRows =
                    rowInputs.stream().anyMatch(input -> input.dataset().equals(own))
                            || columns.stream()
                                    .flatMap(column -> column.inputs().stream())
                                    .anyMatch(input -> input.dataset().equals(own));
            if (readsOwnRows) {
                trace.markRead(target);
            }
        }
        return new StatementLineage(
                target == null ? null : target.name(),
                trace.inputs(),
                new ColumnLineage(columns, rowInputs, trace.doubts()));
    }
}
