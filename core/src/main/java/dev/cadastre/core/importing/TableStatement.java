package dev.cadastre.core.importing;

import dev.cadastre.core.name.DatasetName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the input says about one table. */
public final class TableStatement extends Statement {
    final @Nullable String source;
    final List<String> path;
    final List<ColumnStatement> columns = new ArrayList<>();
    final Set<String> withdrawn = new HashSet<>();
    boolean mayPlan;
    Ids ids = Ids.UNCERTAIN;

    @Nullable
    DatasetName placed;

    /** Whose the field IDs in the input are. */
    public enum Ids {
        /** The input does not tell. An ID that contradicts its name needs a sign of a rename. */
        UNCERTAIN,
        /** This very table's, so they count whatever the names have become. */
        OWN,
        /** Another table's, such as one that was made again since. Only the names count. */
        FOREIGN
    }

    TableStatement(@Nullable String source, List<String> path, Where where) {
        super(where);
        this.source = source;
        this.path = List.copyOf(path);
    }

    /** Gives the table a {@code planned} file if it does not exist, unless its name looks misspelt. */
    public TableStatement mayPlan() {
        mayPlan = true;
        return this;
    }

    /** Removes these keys where the input no longer states them, and they are still as this kind of import wrote them. */
    public TableStatement withdrawing(String... keys) {
        withdrawn.addAll(List.of(keys));
        return this;
    }

    /** The dataset that the import has taken it for, if any. */
    public @Nullable DatasetName placed() {
        return placed;
    }

    public TableStatement ids(Ids whose) {
        ids = whose;
        return this;
    }

    /** The name is a path for a nested field, such as {@code address.city}. It may be empty beside an ID. */
    public ColumnStatement column(String name, Where at) {
        ColumnStatement column = new ColumnStatement(this, name, at);
        columns.add(column);
        return column;
    }

    boolean saysNothing() {
        return said.isEmpty() && columns.isEmpty() && withdrawn.isEmpty();
    }
}
