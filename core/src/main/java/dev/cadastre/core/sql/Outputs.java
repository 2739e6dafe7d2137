package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers what is written, and lists it by column in the target's own spelling. */
final class Outputs {
    private static final int LONGEST_EXPRESSION = 2_000;

    /** @param path null when it may be any column */
    private record Written(@Nullable List<String> path, Slot slot) {}

    private final Trace trace;
    private final @Nullable Schema schema;
    private final List<Written> written = new ArrayList<>();
    private final Map<List<String>, Integer> places = new HashMap<>();

    Outputs(Trace trace, @Nullable Schema schema) {
        this.trace = trace;
        this.schema = schema;
    }

    void ofQuery(Relation relation) {
        for (Slot slot : relation.slots()) {
            String name = slot.name() == null ? "_col" + written.size() : slot.name();
            written.add(new Written(slot.open() ? null : List.of(name), slot));
        }
    }

    /** The statement decides the columns. A schema of the table, as it was last made, only helps to name them. */
    void ofNewTable(Relation relation) {
        List<String> known = fields().stream().map(Field::name).toList();
        boolean sameColumns =
                !relation.isOpen() && known.size() == relation.slots().size();
        Set<String> taken = new HashSet<>();
        for (Slot slot : relation.slots()) {
            String name = slot.name() == null
                    ? null
                    : Objects.requireNonNullElse(Names.find(known, slot.name()), slot.name());
            if (name != null && taken.add(name)) {
                written.add(new Written(List.of(name), slot));
            } else if (sameColumns && relation.named(known.get(written.size())).isEmpty()) {
                written.add(new Written(List.of(known.get(written.size())), slot));
            } else {
                if (!slot.open()) {
                    trace.doubt("Column " + (written.size() + 1) + " has no name of its own. Give it an alias.");
                }
                writeAnywhere(slot);
            }
        }
    }

    void writeAnywhere(Slot slot) {
        written.add(new Written(null, slot.holding(slot.value().asEstimate())));
    }

    /** Writes to a column or field of a table that exists. What is written there twice may be either. */
    void write(List<String> name, Slot slot) {
        List<String> path = new ArrayList<>();
        List<Field> fields = fields();
        Value value = slot.value();
        for (String part : name) {
            List<Field> found = Names.matching(fields, Field::name, part);
            if (found.size() != 1 && schema != null) {
                trace.doubt("The target has no column " + String.join(".", name) + ".");
            }
            DataType type = found.size() == 1 ? found.get(0).type() : null;
            path.add(type == null ? part : found.get(0).name());
            fields = type instanceof DataType.Struct struct ? struct.fields() : List.of();
            value = type != null && path.size() == name.size() ? Values.conformed(value, type) : value;
        }
        trace.spend(value.size() + fields().size() / 8);
        int place = places.computeIfAbsent(path, key -> written.size());
        if (place == written.size()) {
            written.add(new Written(path, slot.holding(value)));
        } else {
            Slot earlier = written.get(place).slot();
            written.set(place, new Written(path, Workings.eitherClause(earlier, slot.holding(value))));
        }
    }

    private List<Field> fields() {
        return schema == null ? List.of() : schema.fields();
    }

    /** The row as it has been written so far. A column that has been given no value holds nothing. */
    Relation written() {
        List<Slot> slots = new ArrayList<>();
        for (Written each : written) {
            slots.add(
                    each.path() == null
                            ? Slot.open(each.slot().value())
                            : each.slot().named(each.path().get(0)));
        }
        for (Field field : fields()) {
            if (!places.containsKey(List.of(field.name()))) {
                slots.add(Slot.of(field.name(), Value.NOTHING));
            }
        }
        return new Relation(slots);
    }

    List<OutputColumn> columns() {
        List<OutputColumn> columns = new ArrayList<>();
        for (Written each : written) {
            Value value = each.slot().value();
            Formula formula = formula(each.slot().text());
            trace.spend(value.size());
            columns.add(column(each.path(), value, formula));
            boolean isPlainCopy =
                    !value.built() && value.inputs().stream().allMatch(input -> input.flow() == Flow.COPY);
            if (each.path() != null && !isPlainCopy) {
                addFields(each.path(), value, formula, columns);
            }
        }
        return columns;
    }

    private static void addFields(List<String> path, Value value, Formula formula, List<OutputColumn> columns) {
        value.parts().forEach((name, part) -> {
            List<String> inner = value.shape() == Value.Shape.LIST ? path : Lists.append(path, name);
            if (value.shape() == Value.Shape.STRUCT) {
                columns.add(column(inner, part, formula));
            }
            addFields(inner, part, formula, columns);
        });
    }

    private static OutputColumn column(@Nullable List<String> path, Value value, Formula formula) {
        return new OutputColumn(
                path == null ? null : new ColumnPath(path),
                List.copyOf(value.inputs()),
                formula.blanked(),
                value.estimated(),
                formula.literalsHash());
    }

    private record Formula(
            @Nullable String blanked, @Nullable String literalsHash) {}

    private Formula formula(@Nullable String text) {
        if (text == null) {
            return new Formula(null, null);
        }
        trace.spend(text.length() / 8);
        String blanked = Literals.blank(text, trace.dialect());
        return new Formula(
                blanked.length() > LONGEST_EXPRESSION ? blanked.substring(0, LONGEST_EXPRESSION) + "…" : blanked,
                blanked.equals(text) ? null : Literals.hash(text, trace.dialect()));
    }
}
