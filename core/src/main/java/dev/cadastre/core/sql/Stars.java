package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.sql.Expression.Call;
import dev.cadastre.core.sql.Expression.Item;
import dev.cadastre.core.sql.Expression.Literal;
import dev.cadastre.core.sql.Expression.Name;
import dev.cadastre.core.sql.Expression.Star;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Expands stars, and DuckDB's COLUMNS, which repeats the expression around it for each column that it picks. */
final class Stars {
    private static final int LONGEST_PATTERN = 500;

    /** The expansion of one entry of a select list. */
    private static final class Repetition {
        private final Scope scope;
        private @Nullable List<Slot> picked;
        private int index;

        Repetition(Scope scope) {
            this.scope = scope;
        }
    }

    private final Trace trace;
    private final Evaluator evaluator;
    private final Resolver resolver;
    private @Nullable Repetition repetition;

    Stars(Trace trace, Evaluator evaluator, Resolver resolver) {
        this.trace = trace;
        this.evaluator = evaluator;
        this.resolver = resolver;
    }

    Relation expand(Star star, Scope scope) {
        List<Slot> slots = new ArrayList<>(source(star.of(), scope));
        for (List<String> name : star.excluded()) {
            exclude(name, slots, scope);
        }
        for (Item item : star.replaced()) {
            replace(
                    slots,
                    item.name(),
                    new Slot(item.name(), evaluator.value(item.expression(), scope), false, item.text()));
        }
        List<Slot> original = List.copyOf(slots);
        for (Item item : star.renamed()) {
            String old = Item.of(item.expression(), null).name();
            List<Slot> found = old == null ? List.of() : new Relation(original).named(old);
            if (found.isEmpty()) {
                slots.add(Slot.of(item.name(), evaluator.value(item.expression(), scope)));
            }
            slots.replaceAll(slot -> found.contains(slot) ? slot.named(item.name()) : slot);
        }
        Relation relation = new Relation(slots);
        trace.spend(relation.cost()
                * (1
                        + star.excluded().size()
                        + star.replaced().size()
                        + star.renamed().size()));
        return star.filtered() ? new Relation(unpicked(relation)) : relation;
    }

    private List<Slot> source(@Nullable Expression of, Scope scope) {
        if (of == null) {
            return scope.columns();
        }
        for (Scope level = scope; level != null && of instanceof Name name; level = level.outer()) {
            List<Slot> slots = new ArrayList<>();
            for (Scope.Binding binding : level.bound(name.parts())) {
                slots.addAll(binding.relation().slots());
            }
            // In t.s.*, s is a struct even when a table has that name too.
            if (!slots.isEmpty()
                    && (name.parts().size() == 1
                            || level.bound(name.parts().subList(0, 1)).isEmpty())) {
                return slots;
            }
        }
        Relation fields = Relation.fieldsOf(evaluator.value(of, scope));
        if (fields.isOpen()) {
            trace.doubt("The fields that a star stands for are not known.");
        }
        return fields.slots();
    }

    private void exclude(List<String> name, List<Slot> slots, Scope scope) {
        Relation columns = new Relation(slots);
        List<Scope.Binding> tables = scope.bound(name.subList(0, name.size() - 1));
        List<Slot> excluded = (tables.isEmpty() ? columns : tables.get(0).relation())
                .named(name.get(tables.isEmpty() ? 0 : name.size() - 1));
        for (Slot slot : excluded) {
            int index = slots.indexOf(slot);
            if (index >= 0 && tables.isEmpty() && name.size() > 1) {
                slots.set(index, slot.holding(Values.without(slot.value(), name.subList(1, name.size()))));
            } else if (index >= 0) {
                slots.remove(index);
            }
        }
    }

    private static void replace(List<Slot> slots, @Nullable String name, Slot replacement) {
        List<Slot> found = name == null ? List.of() : new Relation(slots).named(name);
        if (found.isEmpty()) {
            slots.add(replacement);
        }
        slots.replaceAll(slot -> found.contains(slot) ? replacement.named(slot.name()) : slot);
    }

    /** The columns that an entry of a select list gives: one, unless it holds COLUMNS. */
    List<Slot> repeat(Item item, Scope scope) {
        Repetition outer = repetition;
        Repetition own = new Repetition(scope);
        repetition = own;
        Value first = evaluator.value(item.expression(), scope);
        List<Slot> picked = own.picked;
        List<Slot> slots = new ArrayList<>();
        if (picked == null) {
            slots.add(new Slot(item.name(), first, false, item.text()));
        }
        for (; picked != null && own.index < picked.size(); own.index++) {
            Slot slot = picked.get(own.index);
            Value value = own.index == 0 ? first : evaluator.value(item.expression(), scope);
            // An alias is a template here, which is not filled in.
            slots.add(new Slot(item.aliases().isEmpty() ? slot.name() : null, value, slot.open(), item.text()));
        }
        repetition = outer;
        return slots;
    }

    /** The value of COLUMNS in the current repetition, or of all that it picks where nothing repeats. */
    Value columns(Call call, Scope scope) {
        boolean unpacked = call.function().equals("unpack");
        Expression selector = unpacked
                        && call.argument(0) instanceof Call inner
                        && inner.function().equals("columns")
                ? inner.argument(0)
                : call.argument(0);
        List<Slot> picked = pick(selector, scope);
        Repetition current = repetition;
        if (unpacked || current == null || !current.scope.equals(scope)) {
            return Value.mix(new Relation(picked).values(), Flow.TRANSFORM);
        }
        current.picked = picked;
        return current.index < picked.size() ? picked.get(current.index).value() : Value.NOTHING;
    }

    List<Slot> pick(Expression selector, Scope scope) {
        Relation all = new Relation(scope.columns());
        trace.spend(all.slots().size());
        if (selector instanceof Star star) {
            return expand(star, scope).slots();
        } else if (selector instanceof Name name) {
            return List.of(resolver.resolve(name.parts(), scope));
        }
        String pattern = selector instanceof Literal literal ? literal.asName() : null;
        if (pattern == null || pattern.length() > LONGEST_PATTERN) {
            return unpicked(all);
        }
        try {
            Pattern compiled = Pattern.compile(pattern);
            return all.slots().stream()
                    .filter(slot -> slot.name() == null
                            || slot.name().length() > LONGEST_PATTERN
                            || compiled.matcher(new MeteredText(slot.name(), trace))
                                    .find())
                    .toList();
        } catch (PatternSyntaxException notJavaSyntax) {
            return unpicked(all);
        }
    }

    private List<Slot> unpicked(Relation candidates) {
        trace.doubt("The columns that a pattern picks are not known.");
        return List.of(Slot.open(candidates.anyFrom(0)));
    }

    /** Charges each step of a pattern to the trace, since one may backtrack without end. */
    private record MeteredText(String text, Trace trace) implements CharSequence {
        @Override
        public char charAt(int index) {
            trace.spend(1);
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
