package dev.cadastre.core.sql;

import dev.cadastre.core.schema.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression, with only what bears on lineage: operators have neither names nor precedence. */
sealed interface Expression {
    Literal CONSTANT = new Literal(null, false);

    /** A constant or a parameter. Only strings and numbers have a text. */
    record Literal(@Nullable String text, boolean isString) implements Expression {
        /** The number if it could be a position, and otherwise 0. */
        int position() {
            boolean small = !isString && text != null && text.length() <= 4;
            return small && text != null && text.chars().allMatch(Character::isDigit) ? Integer.parseInt(text) : 0;
        }

        /** The string, unless it is empty or has been blanked. */
        @Nullable
        String asName() {
            return isString && text != null && !text.isEmpty() && !text.equals("?") ? text : null;
        }
    }

    record Name(List<String> parts) implements Expression {}

    /**
     * All columns, or all of a table or struct.
     *
     * @param filtered whether a pattern that is not evaluated picks among them
     */
    record Star(
            @Nullable Expression of,
            List<List<String>> excluded,
            List<Item> replaced,
            List<Item> renamed,
            boolean filtered)
            implements Expression {
        static final Star ALL = new Star(null, List.of(), List.of(), List.of(), false);
    }

    record Member(Expression of, String name) implements Expression {}

    record Subscript(Expression of, Expression index) implements Expression {}

    record Cast(Expression of, DataType type) implements Expression {}

    record Lambda(List<String> parameters, Expression body) implements Expression {}

    record Subquery(Query query, boolean existsOnly) implements Expression {}

    /**
     * A function, an operator, a CASE or a constructor.
     *
     * @param qualifier the names before the function's own: a schema, or in DuckDB its first argument
     * @param function in lower case; empty for operators
     * @param keys what steers the result without being in it: conditions, and the keys of a window or an ordering
     * @param window the named window that it uses
     */
    record Call(
            List<String> qualifier,
            String function,
            List<Item> arguments,
            List<Expression> keys,
            @Nullable String window)
            implements Expression {
        static Call of(String function, List<Expression> arguments, List<Expression> keys) {
            List<Item> items = new ArrayList<>(arguments.size());
            for (Expression argument : arguments) {
                items.add(Item.of(argument, null));
            }
            return new Call(List.of(), function, items, keys, null);
        }

        static Call operation(List<Expression> operands) {
            return of("", operands, List.of());
        }

        Expression argument(int index) {
            return index < arguments.size() ? arguments.get(index).expression() : CONSTANT;
        }
    }

    /**
     * An entry of a select list or an argument.
     *
     * @param aliases several only for a generator, as in {@code explode(m) AS (k, v)}
     */
    record Item(
            Expression expression,
            List<String> aliases,
            @Nullable String text) {
        static Item of(Expression expression, @Nullable String alias) {
            return new Item(expression, alias == null ? List.of() : List.of(alias), null);
        }

        /** The alias, or else the name of the column or field that it reads. */
        @Nullable
        String name() {
            if (!aliases.isEmpty()) {
                return aliases.get(0);
            }
            if (expression instanceof Name name) {
                return name.parts().get(name.parts().size() - 1);
            }
            return expression instanceof Member member ? member.name() : null;
        }
    }
}
