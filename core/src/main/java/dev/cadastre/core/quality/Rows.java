package dev.cadastre.core.quality;

import dev.cadastre.core.governance.RuleQuery;
import dev.cadastre.core.source.ObservedDataset;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One dataset's rows, for one thread. A query that fails throws {@link CannotRun}, and a dataset that cannot be read
 * a {@link CadastreException}.
 */
public interface Rows extends AutoCloseable {
    /** No query asks for more than one row beyond it. */
    int MOST_GROUPS = 100_000;

    /**
     * The top-level columns that a query reads.
     *
     * @param typed those whose values must be of the column's type, which in a text file they need not be
     */
    record Columns(Set<String> all, Set<String> typed) {
        static Columns of(Target column) {
            return new Columns(Set.of(column.root()), Set.of(column.root()));
        }
    }

    /** Opens the datasets of one source. Any thread may use it. */
    interface Opener extends AutoCloseable {
        Rows open(ObservedDataset dataset);

        @Override
        void close();
    }

    QuerySyntax syntax();

    /** What metadata says of these top-level columns in each file. Null where it does not count the rows exactly. */
    default @Nullable List<FileFacts> facts(Set<String> columns) {
        return null;
    }

    /** Says that a query is sure to come, so that an engine can start meanwhile. */
    default void expectQuery() {}

    /** Runs the query that is made from what follows FROM, which has at least these columns. */
    List<List<@Nullable String>> select(Columns columns, UnaryOperator<String> query, Duration limit);

    /** Runs a query that is made around a user's own. */
    List<List<@Nullable String>> ask(RuleQuery own, UnaryOperator<String> query, Duration limit);

    /** A few states from before rows were removed since then, if the source keeps any. They close with this one. */
    default List<Rows> earlier(Instant since) {
        return List.of();
    }

    @Override
    void close();
}
