package dev.cadastre.core.sql;

import dev.cadastre.core.sql.Expression.Call;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that one level of a query can see. It is filled as the clauses are read. */
final class Scope {
    /** A table of the FROM clause, under the name that qualifies its columns. */
    record Binding(List<String> name, Relation relation, boolean generated) {
        /** A function with one column has no row around it: PostgreSQL's {@code unnest(tags) AS tag}. */
        Value row() {
            return generated ? relation.scalar() : relation.row();
        }
    }

    private final @Nullable Scope outer;
    private final List<Binding> bindings = new ArrayList<>();
    private final List<Slot> columns = new ArrayList<>();
    private final List<Slot> aliases = new ArrayList<>();
    private final Map<String, Relation> definitions = new HashMap<>();
    private final Map<String, Call> windows = new HashMap<>();

    Scope(@Nullable Scope outer) {
        this.outer = outer;
    }

    @Nullable
    Scope outer() {
        return outer;
    }

    List<Binding> bindings() {
        return bindings;
    }

    /** What a star gives, and what a bare name may mean. */
    List<Slot> columns() {
        return columns;
    }

    /** The entries of the select list so far. */
    List<Slot> aliases() {
        return aliases;
    }

    Map<String, Call> windows() {
        return windows;
    }

    void add(Binding binding) {
        bindings.add(binding);
        columns.addAll(binding.relation().slots());
    }

    void define(String name, Relation relation) {
        definitions.put(name.toLowerCase(Locale.ROOT), relation);
    }

    /** The nearest CTE of this name. */
    @Nullable
    Relation definition(String name) {
        String key = name.toLowerCase(Locale.ROOT);
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Relation relation = scope.definitions.get(key);
            if (relation != null) {
                return relation;
            }
        }
        return null;
    }

    @Nullable
    Call window(String name) {
        Call window = windows.get(name);
        return window != null || outer == null ? window : outer.window(name);
    }

    /** The tables of this level that a qualifier may mean. */
    List<Binding> bound(List<String> qualifier) {
        List<Binding> found = new ArrayList<>(1);
        for (Binding binding : bindings) {
            if (Names.endAlike(binding.name(), qualifier)) {
                found.add(binding);
            }
        }
        return found.size() < 2
                ? found
                : Names.matching(
                        found,
                        binding -> binding.name().get(binding.name().size() - 1),
                        qualifier.get(qualifier.size() - 1));
    }
}
