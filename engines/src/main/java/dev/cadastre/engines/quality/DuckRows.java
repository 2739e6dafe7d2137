package dev.cadastre.engines.quality;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.quality.CannotRun;
import dev.cadastre.core.quality.FileFacts;
import dev.cadastre.core.quality.QuerySyntax;
import dev.cadastre.core.quality.Rows;
import dev.cadastre.core.quality.RuleQuery;
import dev.cadastre.core.sql.Dialect;
import dev.cadastre.core.sql.SqlStatement;
import dev.cadastre.engines.duckdb.Scratch;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs each query in a DuckDB of its own, which can open only the files of the tables that the query names. */
final class DuckRows implements Rows {
    private static final String OWN = "cadastre_table";

    private final DatasetName name;
    private final LocalTable table;
    private final LocalSources sources;
    private final List<Rows> earlier = new ArrayList<>();
    private final Map<Set<String>, LocalTable.Staged> staged = new HashMap<>();
    private LocalTable.@Nullable Staged whole;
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
    public List<List<@Nullable String>> select(Set<String> columns, UnaryOperator<String> query, Duration limit) {
        expectQuery();
        LocalTable.Staged rows = whole != null
                ? whole
                : staged.entrySet().stream()
                        .filter(made -> made.getKey().containsAll(columns))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElseGet(() -> table.stage(columns::contains, scratch()));
        staged.put(columns, rows);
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
                        return Optional.of(other.stage(column -> true, scratch()));
                    }
                }
            }
            return Optional.empty();
        } catch (CadastreException unreadable) {
            throw new CannotRun(unreadable.problem() + " " + unreadable.remedy());
        }
    }

    private LocalTable.Staged whole() {
        if (whole == null) {
            whole = table.stage(column -> true, scratch());
        }
        return whole;
    }

    private Scratch scratch() {
        if (scratch == null) {
            scratch = DuckQuery.newScratch();
        }
        return scratch;
    }
}
