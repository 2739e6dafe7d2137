package dev.cadastre.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.support.Background;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Backup and restore on one kind of store. Every table is filled from its own description, so a new one is covered. */
abstract class BackupContract {
    static final Instant NOW = Instant.parse("2026-06-01T12:00:00Z");
    private static final List<String> TEXTS =
            List.of("", "\"'\\;--\n\r\t\u2028", "é\uFFFF\uD83D\uDE00", "007", "x".repeat(900));
    private static final List<Double> DOUBLES = List.of(2.0, 0.1, Double.MIN_VALUE, Double.NEGATIVE_INFINITY, 1e300);

    @TempDir
    Path folder;

    /** The store of this name, which is empty at first. */
    abstract Map<String, String> store(String name);

    static Map<String, String> sqlite(String name) {
        return Map.of("url", "jdbc:sqlite:" + name + ".db");
    }

    @Test
    void everyValueOfEveryTableSurvivesTheWayThroughSqlite() {
        fill(store("a"), Migrations.LATEST, 5);

        BackupSummary summary = backups(store("a")).backUp(file(), NOW);
        backups(sqlite("between")).restore(file(), false);
        backups(sqlite("between")).backUp(file(), NOW);

        assertThat(backups(store("b")).restore(file(), false)).isEqualTo(summary);
        assertThat(contents(store("b"))).isEqualTo(contents(store("a"))).isEqualTo(contents(sqlite("between")));
        assertThat(summary.rows()).allSatisfy((table, rows) -> assertThat(rows).isPositive());
        assertThat(contents(store("a")).keySet())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(summary.rows().keySet().stream(), Stream.of("cadastre_migrations"))
                                .toList());
    }

    @Test
    void aBackupOfAnEarlierVersionComesOutAsTheUpgradedStoreDoes() {
        fill(store("b"), Migrations.LATEST, 2);
        for (int version : List.of(1, 5, Migrations.LATEST - 1)) {
            Map<String, String> old = sqlite("old" + version);
            fill(old, version, 3);

            assertThat(backups(old).backUp(file(), NOW).storeVersion()).isEqualTo(version);
            assertThat(contents(old).get("cadastre_migrations")).hasSize(version);
            backups(store("b")).restore(file(), true);

            try (Database database = open(old)) {
                database.access(connection -> true);
            }
            assertThat(contents(store("b"))).isEqualTo(contents(old));
        }
    }

    @Test
    void aStoreWithDataIsReplacedOnlyWhenAskedAndOtherTablesAreLeft() {
        fill(store("a"), Migrations.LATEST, 2);
        backups(store("a")).backUp(file(), NOW);
        fill(store("b"), Migrations.LATEST, 4);
        fill(store("bare"), Migrations.LATEST, 0);
        execute(store("b"), "create table cadastre_mine (a integer)", "insert into cadastre_mine values (7)");
        Map<String, List<String>> before = contents(store("b"));

        assertThatThrownBy(() -> backups(store("b")).restore(file(), false)).hasMessageContaining("--force");
        assertThat(contents(store("b"))).isEqualTo(before);

        backups(store("bare")).restore(file(), false);
        backups(store("b")).restore(file(), true);
        Map<String, List<String>> after = contents(store("b"));
        assertThat(after.remove("cadastre_mine")).containsExactly("[7]");
        assertThat(after).isEqualTo(contents(store("a")));
    }

    @Test
    void aFileThatIsDamagedOrTooNewLeavesTheStoreAsItWas() throws IOException {
        fill(store("a"), Migrations.LATEST, 3);
        backups(store("a")).backUp(file(), NOW);
        fill(store("b"), Migrations.LATEST, 2);
        Map<String, List<String>> before = contents(store("b"));
        byte[] whole = Files.readAllBytes(file());
        String text = new String(new GZIPInputStream(new ByteArrayInputStream(whole)).readAllBytes(), UTF_8);
        String lastRow = text.substring(text.lastIndexOf("\n["), text.lastIndexOf("]\n") + 1);
        Random random = new Random(1);
        List<byte[]> damaged = new ArrayList<>();
        for (int count = 0; count < 12; count++) {
            damaged.add(Arrays.copyOf(whole, count < 9 ? whole.length - 1 - count : random.nextInt(whole.length)));
            byte[] flipped = whole.clone();
            // Past gzip's own header, whose time and system mean nothing.
            flipped[count == 0 ? whole.length - 6 : 10 + random.nextInt(whole.length - 20)] ^= 0x10;
            damaged.add(flipped);
        }
        damaged.add(zip(text.replace(lastRow, "")));
        damaged.add(zip(text.substring(0, text.lastIndexOf("{\"rows\""))));
        damaged.add(zip(text.replace("\"cadastre_texts\"", "\"cadastre_texts; drop table cadastre_runs\"")));
        damaged.add(zip(text.replace(lastRow, "\n[1]")));
        damaged.add(text.getBytes(UTF_8));

        for (byte[] content : damaged) {
            assertRefused(content, "damaged");
        }
        assertRefused(zip(text.replaceFirst("\"store_version\":\\d+", "\"store_version\":999")), "upgrade Cadastre");
        assertRefused(zip(text.replaceFirst("\"version\":1", "\"version\":2")), "upgrade Cadastre");
        // Whole as a file, so that only the database finds fault, and with the last row.
        assertRefused(
                zip(text.replace(lastRow, lastRow.replaceAll("(?<=[\\[,])\\d+(?=[,\\]])", "null"))), "cannot be used");
        assertThat(contents(store("b"))).isEqualTo(before);
    }

    @Test
    void aBackupShowsOneMomentWhileAnotherConnectionCommits() {
        fill(store("a"), Migrations.LATEST, 0);
        AtomicBoolean stop = new AtomicBoolean();
        Background<Long> writer = Background.start(() -> {
            long count = 0;
            try (Database database = open(store("a"))) {
                while (!stop.get()) {
                    long id = ++count;
                    database.access(connection -> {
                        Sql.transaction(connection, () -> {
                            Sql.execute(connection, "insert into cadastre_alerts values ('" + id + "', '')");
                            Sql.execute(connection, "insert into cadastre_texts values ('" + id + "', '')");
                        });
                        return true;
                    });
                }
            }
            return count;
        });
        Set<Long> moments = new HashSet<>();
        try {
            for (int tries = 0; moments.size() < 10 && tries < 2_000; tries++) {
                Map<String, Long> rows = backups(store("a")).backUp(file(), NOW).rows();
                assertThat(rows.get("cadastre_texts")).isEqualTo(rows.get("cadastre_alerts"));
                moments.add(rows.get("cadastre_texts"));
            }
        } finally {
            stop.set(true);
        }
        assertThat(writer.result()).isPositive();
        assertThat(moments).hasSize(10);
    }

    @Test
    void anIdleUserKeepsARestoreOutAndOneThatWasCutOffIsStoppedAfterIt() {
        fill(store("a"), Migrations.LATEST, 2);
        backups(store("a")).backUp(file(), NOW);
        try (Database server = open(store("a"))) {
            server.access(connection -> true);
            assertThatThrownBy(() -> backups(store("a")).restore(file(), true)).hasMessageContaining("Another process");
            server.update("delete from cadastre_texts");

            assertThatThrownBy(() -> server.access(connection -> {
                        connection.close();
                        throw new SQLException("cut off");
                    }))
                    .hasMessageContaining("cut off");
            backups(store("a")).restore(file(), true);

            for (int again = 0; again < 2; again++) {
                assertThatThrownBy(() -> server.update("delete from cadastre_texts"))
                        .hasMessageContaining("Restart");
            }
        }
        assertThat(contents(store("a")).get("cadastre_texts")).hasSize(2);
    }

    @Test
    void aBackupReplacesNothingButABackupAndNeedsAStore() throws IOException {
        assertThatThrownBy(() -> backups(store("a")).backUp(file(), NOW)).hasMessageContaining("nothing to back up");
        assertThat(file()).doesNotExist();

        fill(store("a"), Migrations.LATEST, 1);
        Files.writeString(file(), "notes");
        assertThatThrownBy(() -> backups(store("a")).backUp(file(), NOW)).hasMessageContaining("is not a backup");
        assertThat(file()).hasContent("notes");
    }

    Path file() {
        return folder.resolve("store.backup");
    }

    Backups backups(Map<String, String> store) {
        return new Backups(store, folder, message -> message);
    }

    Database open(Map<String, String> store) {
        return new Database(store, folder, message -> message);
    }

    void execute(Map<String, String> store, String... statements) {
        try (Database database = open(store)) {
            database.asItIs(connection -> {
                for (String statement : statements) {
                    Sql.execute(connection, statement);
                }
                return true;
            });
        }
    }

    /** Row n has the same value in every column of one type, so that each reference finds its row. */
    void fill(Map<String, String> store, int version, int rows) {
        try (Database database = open(store)) {
            database.asItIs(connection -> {
                database.dialect().prepare(connection);
                Sql.transaction(connection, () -> {
                    Migrations.upgrade(connection, database.dialect(), version);
                    for (Blueprint.Table table : Blueprint.of(version).tables()) {
                        String marks = "?" + ", ?".repeat(table.columns().size() - 1);
                        for (int row = 0; row < rows && table.seeded() == 0; row++) {
                            List<?> values = values(connection, table, row);
                            Sql.batch(
                                    connection,
                                    "insert into " + table.name() + " values (" + marks + ")",
                                    List.of(1),
                                    unused -> values);
                        }
                    }
                    if (rows > 0 && version > 1) {
                        Sql.execute(connection, "update cadastre_revision set revision = " + (Long.MAX_VALUE - rows));
                    }
                });
                return true;
            });
        }
    }

    private static List<?> values(Connection connection, Blueprint.Table table, int row) throws SQLException {
        List<Object> values = new ArrayList<>();
        try (ResultSet column = connection.getMetaData().getColumns(null, connection.getSchema(), table.name(), null)) {
            while (column.next()) {
                String type = column.getString("TYPE_NAME").toLowerCase(Locale.ROOT);
                if (type.equals("text")) {
                    // SQLite calls a text key nullable, and a key is a table's first column.
                    boolean blank = row == 1
                            && !values.isEmpty()
                            && column.getString("IS_NULLABLE").equals("YES");
                    values.add(blank ? null : TEXTS.get(row));
                } else if (type.matches("int[48]|integer|bigint")) {
                    values.add((long) row + 1);
                } else {
                    assertThat(type).as("A type that backups have a form for").matches("float8|double precision");
                    values.add(DOUBLES.get(row));
                }
            }
        }
        return values;
    }

    /** Every table that the database itself lists. */
    Map<String, List<String>> contents(Map<String, String> store) {
        try (Database database = open(store)) {
            return database.asItIs(connection -> {
                Map<String, List<String>> tables = new TreeMap<>();
                try (ResultSet table = connection
                        .getMetaData()
                        .getTables(null, connection.getSchema(), null, new String[] {"TABLE"})) {
                    while (table.next()) {
                        String name = table.getString("TABLE_NAME");
                        tables.put(
                                name,
                                Sql.list(connection, "select * from " + name, BackupContract::line).stream()
                                        .sorted()
                                        .toList());
                    }
                }
                return tables;
            });
        }
    }

    private static String line(ResultSet row) throws SQLException {
        List<Object> values = new ArrayList<>();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            Object value = row.getObject(column);
            values.add(value instanceof String text ? "'" + text + "'" : value);
        }
        return values.toString();
    }

    private void assertRefused(byte[] content, String message) throws IOException {
        Files.write(file(), content);
        assertThatThrownBy(() -> backups(store("b")).restore(file(), true))
                .isInstanceOf(CadastreException.class)
                .hasMessageContaining(message);
    }

    private static byte[] zip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
