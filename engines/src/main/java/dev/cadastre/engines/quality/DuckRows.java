package dev.cadastre.engines.quality;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.governance.RuleQuery;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.quality.CannotRun;
import dev.cadastre.core.quality.FileFacts;
import dev.cadastre.core.quality.QuerySyntax;
import dev.cadastre.core.quality.Rows;
import dev.cadastre.core.sql.Dialect;
import dev.cadastre.core.sql.SqlStatement;
import dev.cadastre.core.text.Words;
import dev.cadastre.engines.duckdb.Scratch;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs each query in a DuckDB of its own, which can open only the files of the tables that the query names. */
final class DuckRows implements Rows {
    private static final String OWN = "cadastre_table";

    private final DatasetName name;
    private final LocalTable table;
    private final LocalSources sources;
    private final List<Rows> earlier = new ArrayList<>();
    private final Map<Set<String>, LocalTable.Staged> staged = new HashMap<>();

    private @Nullable Scratch scratch;

    DuckRows(DatasetName name, LocalTable table, LocalSources sources) {
        this.name = name;
        this.table = table;
        this.sources = sources;
    }

    @Override
    public QuerySyntax syntax() {
        return new DuckSyntax();
    }

    @Override
    public @Nullable List<FileFacts> facts(Set<String> columns) {
        return table.facts(columns);
    }

    @Override
    public void expectQuery() {
        DuckQuery.loadMeanwhile();
    }

    @Override
    public List<List<@Nullable String>> select(Columns columns, UnaryOperator<String> query, Duration limit) {
        expectQuery();
        Set<String> held =
                apart(table.columns().stream().filter(columns.all()::contains).toList());
        columns.all().stream()
                .filter(column -> !held.contains(column))
                .findFirst()
                .ifPresent(column -> {
                    throw new CannotRun("DuckDB cannot hold the type of " + Words.printable(column)
                            + ", or tell its name from another's but for case. Test it in another engine.");
                });
        LocalTable.Staged rows = staged(held);
        columns.typed().stream()
                .map(rows.untyped()::get)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(reason -> {
                    throw new CannotRun(reason);
                });
        return new DuckQuery(query.apply(OWN), Map.of(List.of(OWN), rows)).run(limit);
    }

    @Override
    public List<List<@Nullable String>> ask(RuleQuery own, UnaryOperator<String> query, Duration limit) {
        String text = own.naming(OWN);
        Map<List<String>, LocalTable.Staged> tables = new HashMap<>(Map.of(List.of(OWN), whole()));
        for (List<String> written : SqlStatement.parse(text, Dialect.DUCKDB).tables()) {
            if (!tables.containsKey(written)) {
                named(written).ifPresent(rows -> tables.put(written, rows));
            }
        }
        return new DuckQuery(query.apply(text), tables).run(limit);
    }

    @Override
    public List<Rows> earlier(Instant since) {
        if (earlier.isEmpty()) {
            table.earlier(since).forEach(state -> earlier.add(new DuckRows(name, state, sources)));
        }
        return earlier;
    }

    @Override
    public void close() {
        earlier.forEach(Rows::close);
        if (scratch != null) {
            scratch.close();
        }
        table.close();
    }

    /** A name is tried in the table's namespace, then in its source, and then with its first part as a source. */
    private Optional<LocalTable.Staged> named(List<String> written) {
        List<DatasetName> readings = new ArrayList<>();
        if (written.size() == 1) {
            readings.add(DatasetName.of(name.source(), name.namespace(), written.get(0)));
        } else {
            readings.add(new DatasetName(name.source(), written));
            readings.add(new DatasetName(written.get(0), written.subList(1, written.size())));
        }
        if (readings.stream().anyMatch(reading -> reading.toString().equalsIgnoreCase(name.toString()))) {
            return Optional.of(whole());
        }
        try {
            for (DatasetName reading : readings) {
                Optional<LocalTable> found = sources.find(reading);
                if (found.isPresent()) {
                    try (LocalTable other = found.get()) {
                        return Optional.of(other.stage(apart(other.columns()), scratch()));
                    }
                }
            }
            return Optional.empty();
        } catch (CadastreException unreadable) {
            throw new CannotRun(unreadable.problem() + " " + unreadable.remedy());
        }
    }

    private LocalTable.Staged whole() {
        return staged(apart(table.columns()));
    }

    private LocalTable.Staged staged(Set<String> columns) {
        Set<String> made = staged.keySet().stream()
                .filter(other -> other.containsAll(columns))
                .findFirst()
                .orElse(columns);
        return staged.computeIfAbsent(made, unused -> table.stage(columns, scratch()));
    }

    /** Without those that differ only in case, of which DuckDB would take one for the other. */
    private static Set<String> apart(List<String> columns) {
        return columns.stream()
                .collect(Collectors.groupingBy(column -> column.toLowerCase(Locale.ROOT)))
                .values()
                .stream()
                .filter(alike -> alike.size() == 1)
                .map(alike -> alike.get(0))
                .collect(Collectors.toSet());
    }

    private Scratch scratch() {
        if (scratch == null) {
            scratch = DuckQuery.newScratch();
        }
        return scratch;
    }
}
