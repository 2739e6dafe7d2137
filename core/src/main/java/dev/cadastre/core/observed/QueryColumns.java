package dev.cadastre.core.observed;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.events.Addresses;
import dev.cadastre.core.events.EventName;
import dev.cadastre.core.events.Query;
import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameSyntax;
import dev.cadastre.core.sql.Dialect;
import dev.cadastre.core.sql.SqlStatement;
import dev.cadastre.core.sql.StatementLineage;
import dev.cadastre.core.sql.Tables;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The column lineage of the SQL in an event, whose tables are matched to the event's own datasets. */
final class QueryColumns {
    /** No source can have this name, so it marks a table that the event does not list. */
    private static final String UNLISTED = "?";

    private final ObservedGraph graph;
    private final DatasetName output;
    private final List<DatasetName> inputs;
    private final List<OutputColumn> columns = new ArrayList<>();
    private final Set<ColumnInput> rowInputs = new LinkedHashSet<>();
    private final Set<String> doubts = new LinkedHashSet<>();

    QueryColumns(ObservedGraph graph, DatasetName output, List<DatasetName> inputs) {
        this.graph = graph;
        this.output = output;
        this.inputs = inputs;
    }

    /** The tables that it reads, named like the output, for an event that lists no inputs. */
    static List<EventName> tablesOf(Query query, EventName output) {
        List<String> beside = Uris.parts(output.name());
        Set<EventName> tables = new TreeSet<>();
        for (SqlStatement statement : statements(query)) {
            List<String> target = statement.target();
            if (!Addresses.isLocation(output) && (target == null || endsAlike(beside, target, true))) {
                for (List<String> table : statement.tables()) {
                    List<String> whole = new ArrayList<>(beside.subList(0, Math.max(0, beside.size() - table.size())));
                    whole.addAll(table);
                    tables.add(new EventName(output.namespace(), NameSyntax.join(whole)));
                }
            }
        }
        return List.copyOf(tables);
    }

    ColumnLineage of(Query query) {
        List<SqlStatement> statements = statements(query);
        List<SqlStatement> writing =
                statements.stream().filter(this::writesOutput).toList();
        if (writing.isEmpty()) {
            // dbt and others send the query alone, and name its target as the output.
            statements.stream()
                    .filter(statement -> statement.target() == null && statement.kind() != SqlStatement.Kind.OTHER)
                    .reduce((earlier, later) -> later)
                    .ifPresent(this::add);
        }
        writing.forEach(this::add);
        return new ColumnLineage(List.copyOf(columns), List.copyOf(rowInputs), List.copyOf(doubts));
    }

    private static List<SqlStatement> statements(Query query) {
        List<SqlStatement> statements =
                SqlStatement.parseAll(query.sql(), requireNonNullElse(query.dialect(), Dialect.DUCKDB));
        if (query.dialect() != null || isSound(statements)) {
            return statements;
        }
        List<SqlStatement> asSpark = SqlStatement.parseAll(query.sql(), Dialect.SPARK);
        return isSound(asSpark) ? asSpark : statements;
    }

    private static boolean isSound(List<SqlStatement> statements) {
        return statements.stream().allMatch(statement -> statement.problem() == null);
    }

    private boolean writesOutput(SqlStatement statement) {
        List<String> target = statement.target();
        return target != null && statement.kind() != SqlStatement.Kind.OTHER && isOutput(target);
    }

    /** A table is often built under a passing name, such as {@code orders__dbt_tmp}. */
    private boolean isOutput(List<String> target) {
        String table = target.get(target.size() - 1).toLowerCase(Locale.ROOT);
        return fits(output, target, true) || table.startsWith(output.table().toLowerCase(Locale.ROOT) + "__");
    }

    private void add(SqlStatement statement) {
        StatementLineage lineage = statement.lineage(written -> table(written, written.equals(statement.target())));
        List<DatasetName> unnamed = inputs.stream()
                .filter(input -> !lineage.inputs().contains(input))
                .toList();
        List<DatasetName> suspects = unnamed.isEmpty() ? inputs : unnamed;
        ColumnNames names = graph.columnsOf(output);
        for (OutputColumn column : lineage.columns().columns()) {
            List<ColumnInput> listed = listed(column.inputs(), suspects);
            columns.add(new OutputColumn(
                    column.name() == null ? null : names.find(column.name()),
                    listed,
                    column.expression(),
                    column.estimated() || column.inputs().stream().anyMatch(QueryColumns::isUnlisted)));
        }
        rowInputs.addAll(listed(lineage.columns().rowInputs(), suspects));
        doubts.addAll(lineage.columns().doubts());
    }

    /** A table that the event does not list is a view or a temporary table over some that it does. */
    private List<ColumnInput> listed(List<ColumnInput> read, List<DatasetName> suspects) {
        Set<ColumnInput> listed = new LinkedHashSet<>();
        for (ColumnInput input : read) {
            if (isUnlisted(input)) {
                doubts.add("The SQL reads " + NameSyntax.join(input.dataset().path())
                        + ", which is not among the event's inputs.");
                suspects.forEach(suspect ->
                        listed.add(new ColumnInput(suspect, null, input.flow().then(Flow.TRANSFORM))));
            } else {
                listed.add(input);
            }
        }
        return List.copyOf(listed);
    }

    private static boolean isUnlisted(ColumnInput input) {
        return input.dataset().source().equals(UNLISTED);
    }

    private Tables.Table table(List<String> written, boolean isTarget) {
        DatasetName dataset = isTarget ? output : only(inputs, written);
        dataset = dataset == null ? only(List.of(output), written) : dataset;
        return dataset == null
                ? new Tables.Table(new DatasetName(UNLISTED, written), null)
                : new Tables.Table(dataset, graph.columnsOf(dataset).schema());
    }

    private @Nullable DatasetName only(List<DatasetName> candidates, List<String> written) {
        for (boolean anyCase : new boolean[] {false, true}) {
            List<DatasetName> fitting = candidates.stream()
                    .filter(dataset -> fits(dataset, written, anyCase))
                    .toList();
            if (fitting.size() == 1) {
                return fitting.get(0);
            }
        }
        return null;
    }

    private boolean fits(DatasetName dataset, List<String> written, boolean anyCase) {
        return endsAlike(dataset.path(), written, anyCase)
                || graph.namesOf(dataset).stream()
                        .map(name -> Addresses.isLocation(name) ? Uris.folders(name.name()) : Uris.parts(name.name()))
                        .anyMatch(path -> endsAlike(path, written, anyCase));
    }

    private static boolean endsAlike(List<String> one, List<String> other, boolean anyCase) {
        int shared = Math.min(one.size(), other.size());
        for (int back = 1; back <= shared; back++) {
            String part = one.get(one.size() - back);
            String otherPart = other.get(other.size() - back);
            if (!(anyCase ? part.equalsIgnoreCase(otherPart) : part.equals(otherPart))) {
                return false;
            }
        }
        return shared > 0;
    }
}
