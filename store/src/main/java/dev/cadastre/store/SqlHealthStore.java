package dev.cadastre.store;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.finding.Place;
import dev.cadastre.core.finding.Severity;
import dev.cadastre.core.health.HealthStore;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.health.Shown;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The readings in the store. */
public final class SqlHealthStore implements HealthStore {
    private static final String PURGED =
            "The evidence was erased, as it showed a column whose classification has risen.";

    /** Readings that are further ahead come from a wrong clock, and must not stay the latest until then. */
    private static final Duration LONGEST_OVERLAP = Duration.ofHours(1);

    private static final int NAMES_A_QUERY = 500;

    private final Database database;

    private record Row(Reading reading, long round, int ordinal, boolean latest, boolean routine) {}

    /** Makes a store, and opens nothing yet. The parameters are those of {@link SqlStore}. */
    public SqlHealthStore(Map<String, String> settings, Path projectFolder, UnaryOperator<String> redact) {
        this.database = new Database(settings, projectFolder, redact);
    }

    @Override
    public void record(Map<DatasetName, List<Reading>> readings) {
        if (readings.isEmpty()) {
            return;
        }
        write(connection -> {
            List<Row> rows = new ArrayList<>();
            Map<String, Instant> latestTimes = latestTimes(connection);
            List<DatasetName> renewed = new ArrayList<>();
            try (PreparedStatement last = connection.prepareStatement(
                    "select * from cadastre_readings where dataset = ? and round = (select max(round) from cadastre_readings where dataset = ?)")) {
                for (Map.Entry<DatasetName, List<Reading>> dataset : readings.entrySet()) {
                    List<Row> before = new ArrayList<>();
                    String name = dataset.getKey().toString();
                    Sql.forEach(
                            last,
                            row -> new Row(reading(row), row.getLong("round"), 0, false, false),
                            before::add,
                            name,
                            name);
                    boolean latest = !isOvertaken(dataset.getValue(), latestTimes.get(name));
                    if (latest) {
                        renewed.add(dataset.getKey());
                    }
                    long round = before.isEmpty() ? 1 : before.get(0).round() + 1;
                    int ordinal = 0;
                    for (Reading reading : dataset.getValue()) {
                        rows.add(new Row(
                                reading,
                                round,
                                ordinal++,
                                latest,
                                before.stream().anyMatch(row -> repeats(reading, row.reading()))));
                    }
                }
            }
            Sql.batch(
                    connection,
                    "update cadastre_readings set latest = 0 where dataset = ? and latest = 1",
                    renewed,
                    name -> List.of(name.toString()));
            Sql.batch(
                    connection,
                    "insert into cadastre_readings (dataset, round, ordinal, latest, routine, taken_at, aspect, rule, column_path, state, evidence, observed, file, line, cause, severity) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    rows,
                    SqlHealthStore::values);
        });
    }

    @Override
    public Map<DatasetName, List<Reading>> latest() {
        Map<DatasetName, List<Reading>> latest = new TreeMap<>();
        database.forEach(
                "select * from cadastre_readings where latest = 1 order by dataset, ordinal",
                SqlHealthStore::reading,
                reading -> latest.computeIfAbsent(reading.dataset(), unused -> new ArrayList<>())
                        .add(reading));
        return latest;
    }

    @Override
    public Map<DatasetName, List<Reading>> latest(Collection<DatasetName> datasets) {
        Map<DatasetName, List<Reading>> latest = new TreeMap<>();
        List<String> names =
                datasets.stream().map(DatasetName::toString).distinct().toList();
        for (int first = 0; first < names.size(); first += NAMES_A_QUERY) {
            List<String> some = names.subList(first, Math.min(names.size(), first + NAMES_A_QUERY));
            database.forEach(
                    "select * from cadastre_readings where latest = 1 and dataset in (?" + ", ?".repeat(some.size() - 1)
                            + ") order by dataset, ordinal",
                    SqlHealthStore::reading,
                    reading -> latest.computeIfAbsent(reading.dataset(), unused -> new ArrayList<>())
                            .add(reading),
                    some.toArray());
        }
        return latest;
    }

    @Override
    public List<Reading> history(DatasetName dataset, String rule, int limit) {
        List<Reading> history = new ArrayList<>();
        database.forEach(
                "select * from cadastre_readings where dataset = ? and rule = ? order by round desc limit ?",
                SqlHealthStore::reading,
                history::add,
                dataset.toString(),
                rule,
                limit);
        return history;
    }

    @Override
    public List<Reading> history(DatasetName dataset, int limit) {
        List<Reading> history = new ArrayList<>();
        database.forEach(
                "select * from cadastre_readings where dataset = ? order by round desc, ordinal limit ?",
                SqlHealthStore::reading,
                history::add,
                dataset.toString(),
                limit);
        return history;
    }

    @Override
    public void prune(Instant before) {
        if (database.wasWritten()) {
            database.update(
                    "delete from cadastre_readings where routine in (0, 1) and taken_at < ? and latest = 0", before);
        }
    }

    @Override
    public void thin(Instant before) {
        if (database.wasWritten()) {
            database.update("delete from cadastre_readings where routine = 1 and taken_at < ? and latest = 0", before);
        }
    }

    @Override
    public void noteShown(Collection<Shown> columns) {
        if (!columns.isEmpty()) {
            write(connection -> noteShown(connection, columns));
        }
    }

    static void noteShown(Connection connection, Collection<Shown> columns) throws SQLException {
        Sql.batch(
                connection,
                "insert into cadastre_shown_columns (dataset, rule, holder, column_path) values (?, ?, ?, ?) on conflict do nothing",
                columns,
                SqlHealthStore::key);
    }

    @Override
    public Set<Shown> shown() {
        Set<Shown> shown = new HashSet<>();
        database.forEach(
                "select * from cadastre_shown_columns",
                row -> new Shown(
                        DatasetName.parse(text(row, "dataset")),
                        text(row, "rule"),
                        DatasetName.parse(text(row, "holder")),
                        ColumnPath.parse(text(row, "column_path"))),
                shown::add);
        return shown;
    }

    @Override
    public void purge(Collection<Shown> columns) {
        if (columns.isEmpty()) {
            return;
        }
        write(connection -> {
            Sql.batch(
                    connection,
                    "update cadastre_readings set evidence = ?, observed = null where dataset = ? and rule = ?",
                    columns,
                    shown -> List.of(PURGED, shown.dataset().toString(), shown.rule()));
            Sql.execute(
                    connection,
                    "update cadastre_outbox set body = body_without_values, body_without_values = null where body_without_values is not null");
            Sql.batch(
                    connection,
                    "delete from cadastre_shown_columns where dataset = ? and rule = ? and holder = ? and column_path = ?",
                    columns,
                    SqlHealthStore::key);
        });
        database.access(connection -> {
            database.dialect().forgetErased(connection, "cadastre_readings, cadastre_outbox");
            return true;
        });
    }

    @Override
    public void close() {
        database.close();
    }

    private interface Write {
        void run(Connection connection) throws SQLException;
    }

    /** The lock keeps two monitors from both taking a dataset's next round. */
    private void write(Write write) {
        database.access(connection -> {
            Sql.transaction(connection, () -> {
                database.dialect().lockForEvents(connection);
                write.run(connection);
            });
            return true;
        });
    }

    private static Map<String, Instant> latestTimes(Connection connection) throws SQLException {
        return Sql.list(
                        connection,
                        "select dataset, max(taken_at) as taken_at from cadastre_readings where latest = 1 group by dataset",
                        row -> Map.entry(text(row, "dataset"), Instant.ofEpochMilli(row.getLong("taken_at"))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static boolean isOvertaken(List<Reading> readings, @Nullable Instant latest) {
        if (readings.isEmpty() || latest == null) {
            return false;
        }
        Instant taken = readings.get(0).at();
        return latest.isAfter(taken) && latest.isBefore(taken.plus(LONGEST_OVERLAP));
    }

    private static boolean repeats(Reading reading, Reading before) {
        return reading.rule().equals(before.rule())
                && reading.state() == before.state()
                && reading.at().truncatedTo(ChronoUnit.DAYS).equals(before.at().truncatedTo(ChronoUnit.DAYS));
    }

    private static List<?> key(Shown shown) {
        return List.of(
                shown.dataset().toString(),
                shown.rule(),
                shown.holder().toString(),
                shown.column().toString());
    }

    private static List<?> values(Row row) {
        Reading reading = row.reading();
        return Sql.values(
                reading.dataset().toString(),
                row.round(),
                row.ordinal(),
                row.latest(),
                row.routine(),
                reading.at(),
                reading.aspect(),
                reading.rule(),
                reading.column() == null ? null : reading.column().toString(),
                reading.state(),
                reading.evidence(),
                reading.observed(),
                reading.place().file(),
                reading.place().line(),
                reading.cause() == null ? null : reading.cause().toString(),
                reading.severity());
    }

    private static Reading reading(ResultSet row) throws SQLException {
        String column = Sql.text(row, "column_path");
        String cause = Sql.text(row, "cause");
        Long line = Sql.number(row, "line");
        return new Reading(
                DatasetName.parse(text(row, "dataset")),
                Reading.Aspect.valueOf(text(row, "aspect")),
                text(row, "rule"),
                column == null ? null : ColumnPath.parse(column),
                Reading.State.valueOf(text(row, "state")),
                text(row, "evidence"),
                row.getObject("observed") instanceof Number figure ? figure.doubleValue() : null,
                new Place(text(row, "file"), line == null ? null : line.intValue()),
                Instant.ofEpochMilli(row.getLong("taken_at")),
                cause == null ? null : DatasetName.parse(cause),
                Severity.valueOf(text(row, "severity")));
    }

    private static String text(ResultSet row, String column) throws SQLException {
        return requireNonNull(Sql.text(row, column));
    }
}
