package dev.cadastre.core.sql;

import dev.cadastre.core.sql.Expression.Call;
import dev.cadastre.core.sql.Expression.Item;
import dev.cadastre.core.sql.Expression.Star;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that gives rows. Chains of set operations are flat lists, so their length costs no stack. */
sealed interface Query {
    /**
     * One SELECT.
     *
     * @param conditions WHERE, HAVING and QUALIFY
     * @param keys what it groups, sorts and takes distinct rows by, where an alias or a position may stand
     * @param windows for each name in lower case, a call with the keys of that window
     */
    record Select(
            List<Item> items,
            @Nullable From from,
            List<Expression> conditions,
            List<Expression> keys,
            Map<String, Call> windows)
            implements Query {
        static Select allOf(From from, List<Expression> keys) {
            return new Select(List.of(Item.of(Star.ALL, null)), from, List.of(), keys, Map.of());
        }
    }

    record SetOperation(List<Branch> branches) implements Query {}

    /** One side of a set operation. It is subtracted when it follows EXCEPT, and then gives no value. */
    record Branch(Query query, boolean subtracted, boolean byName) {}

    record With(List<Definition> definitions, Query body) implements Query {}

    /** A common table expression. */
    record Definition(String name, List<String> columns, Query query, boolean recursive) {}

    record Values(List<List<Item>> rows) implements Query {}
}
