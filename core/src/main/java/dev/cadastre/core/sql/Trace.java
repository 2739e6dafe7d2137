package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the tracing of one statement gathers on its way, and the work that it may still do. */
final class Trace {
    /** In steps that each handle about one input of one column. It bounds memory as well as time. */
    private static final long WORK_LIMIT = 3_000_000;

    private final Workings workings = new Workings();
    private final Tables tables;
    private final Dialect dialect;
    private final Map<List<String>, Tables.Table> found = new HashMap<>();
    private final Map<DatasetName, Relation> relations = new HashMap<>();
    private final Set<DatasetName> inputs = new LinkedHashSet<>();
    private final Set<String> doubts = new LinkedHashSet<>();
    private Set<ColumnInput> rowInputs = new LinkedHashSet<>();
    private long work;

    Trace(Tables tables, Dialect dialect) {
        this.tables = tables;
        this.dialect = dialect;
    }

    boolean speaks(Dialect other) {
        return dialect == other;
    }

    Dialect dialect() {
        return dialect;
    }

    Tables.Table table(List<String> name) {
        return found.computeIfAbsent(name, tables::find);
    }

    /** The columns of a table that is read. */
    Relation read(List<String> name) {
        Tables.Table table = table(name);
        markRead(table);
        return columns(table);
    }

    void markRead(Tables.Table table) {
        if (inputs.add(table.name()) && table.schema() == null) {
            doubt("The columns of " + table.name() + " are not known.");
        }
    }

    Relation columns(Tables.Table table) {
        return relations.computeIfAbsent(table.name(), dataset -> {
            Schema schema = table.schema();
            if (schema == null) {
                Value any = Value.opaque(Set.of(new ColumnInput(dataset, null, Flow.COPY)), true);
                return new Relation(List.of(Slot.open(any)));
            }
            List<Slot> slots = new ArrayList<>();
            for (Field field : schema.fields()) {
                slots.add(Slot.of(field.name(), Values.stored(dataset, field)));
            }
            return new Relation(slots);
        });
    }

    /** Notes that a value chooses, joins, groups or sorts rows. */
    void steersRows(Value value) {
        rowInputs.addAll(value.flat(Flow.INDIRECT).inputs());
    }

    /** What steers the rows of one part of the statement. */
    Value steering(Runnable part) {
        Set<ColumnInput> outer = rowInputs;
        rowInputs = new LinkedHashSet<>();
        part.run();
        Value steering = Value.opaque(rowInputs, false);
        outer.addAll(rowInputs);
        rowInputs = outer;
        return steering;
    }

    void doubt(String sentence) {
        doubts.add(sentence);
    }

    void spend(long amount) {
        work += amount;
        if (work > WORK_LIMIT) {
            throw new Unreadable("it is too intricate to trace", 0);
        }
    }

    List<DatasetName> inputs() {
        return List.copyOf(inputs);
    }

    List<ColumnInput> rowInputs() {
        return List.copyOf(rowInputs);
    }

    List<String> doubts() {
        return List.copyOf(doubts);
    }

    Workings workings() {
        return workings;
    }
}
