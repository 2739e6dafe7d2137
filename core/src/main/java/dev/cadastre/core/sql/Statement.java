package dev.cadastre.core.sql;

import dev.cadastre.core.sql.Expression.Item;
import dev.cadastre.core.sql.Expression.Star;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed statement.
 *
 * @param alias what the statement calls its target
 * @param source what a MERGE, UPDATE or DELETE joins its target to
 * @param conditions those that choose the target's rows
 * @param ifAbsent whether it creates its target only when there is none
 */
record Statement(
        SqlStatement.Kind kind,
        @Nullable List<String> target,
        @Nullable String alias,
        List<Query.Definition> definitions,
        @Nullable From source,
        List<Expression> conditions,
        List<Write> writes,
        boolean ifAbsent) {
    static final Statement OTHER =
            new Statement(SqlStatement.Kind.OTHER, null, null, List.of(), null, List.of(), List.of(), false);

    /** One way in which values reach the result. */
    sealed interface Write {}

    /**
     * Whole rows.
     *
     * @param columns the listed columns, or none
     * @param fixed the partition columns that are given a constant
     */
    record Rows(Query query, List<String> columns, boolean byName, List<String> fixed) implements Write {
        static Rows of(Query query, List<String> columns) {
            return new Rows(query, columns, false, List.of());
        }
    }

    /**
     * {@code SET a = …} or {@code SET (a, b) = …}.
     *
     * @param seesSource false in WHEN NOT MATCHED BY SOURCE
     */
    record Assignment(List<List<String>> columns, Item value, boolean seesSource) implements Write {}

    /**
     * The source's columns, as in {@code UPDATE SET *} and {@code INSERT *}.
     *
     * @param evolves whether those that the target lacks are added to it
     */
    record SourceRow(Star star, boolean byName, boolean evolves) implements Write {}
}
