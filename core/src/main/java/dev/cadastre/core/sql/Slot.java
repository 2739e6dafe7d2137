package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.name.ColumnPath;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or of a query's result.
 *
 * @param name null when the query gives it none
 * @param open whether it stands for any number of columns whose names are not known. An input of it that is a COPY of
 *     any column still has each column under its own name
 * @param text the SQL that computes it
 */
record Slot(
        @Nullable String name,
        Value value,
        boolean open,
        @Nullable String text) {
    static Slot of(@Nullable String name, Value value) {
        return new Slot(name, value, false, null);
    }

    static Slot open(Value value) {
        return new Slot(null, value.asEstimate(), true, null);
    }

    Slot named(@Nullable String newName) {
        return new Slot(newName, value, open, text);
    }

    Slot holding(Value newValue) {
        return new Slot(name, newValue, open, text);
    }

    /** The column of this name among those that an open slot stands for. */
    Value column(String column) {
        Set<ColumnInput> inputs = new LinkedHashSet<>();
        boolean exact = !value.inputs().isEmpty();
        for (ColumnInput input : value.inputs()) {
            boolean keepsNames = input.column() == null && input.flow() == Flow.COPY;
            inputs.add(keepsNames ? new ColumnInput(input.dataset(), ColumnPath.of(column), Flow.COPY) : input);
            exact &= keepsNames;
        }
        return Value.opaque(inputs, !exact);
    }
}
