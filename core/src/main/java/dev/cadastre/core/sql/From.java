package dev.cadastre.core.sql;

import dev.cadastre.core.sql.Expression.Call;
import dev.cadastre.core.sql.Expression.Item;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a FROM clause is made of. */
sealed interface From {
    record Table(List<String> name) implements From {}

    record Derived(Query query, boolean lateral) implements From {}

    /** A table function, UNNEST or a LATERAL VIEW. Only {@code ROWS FROM} has several calls. */
    record Generated(List<Call> calls, boolean ordinality) implements From {}

    record Aliased(From from, @Nullable String alias, List<String> columns) implements From {}

    record Joined(From first, List<Join> joins) implements From {}

    record Join(From right, Side side, boolean natural, List<String> using, Expression condition) {
        static Join cross(From right) {
            return new Join(right, Side.BOTH, false, List.of(), Expression.CONSTANT);
        }
    }

    /** Whose values a join's shared columns hold. A semi or anti join shows no column of the other side at all. */
    enum Side {
        BOTH,
        LEFT,
        RIGHT,
        ONLY_LEFT,
        ONLY_RIGHT
    }

    /**
     * Turns the values of its keys into columns.
     *
     * @param headings the values that become columns, with null for one that has no known name; empty when the data
     *     decides
     * @param groups empty when all the other columns are kept
     */
    record Pivot(
            From from, List<Item> aggregates, List<Expression> keys, List<@Nullable String> headings, List<Item> groups)
            implements From {}

    /** Turns columns into rows. A group holds one column for each value column, or expands to several groups. */
    record Unpivot(From from, List<String> valueColumns, String nameColumn, List<List<Item>> groups) implements From {}
}
