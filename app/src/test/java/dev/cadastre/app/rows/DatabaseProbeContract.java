package dev.cadastre.app.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.quality.RowProbe;
import dev.cadastre.core.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The contract on a database. */
abstract class DatabaseProbeContract extends ProbeContract {
    final String database =
            "rules_" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
    String user = "cadastre";

    abstract String url();

    /** What follows the table's name in CREATE TABLE. */
    abstract String definition();

    /** A query that takes far longer than a second. */
    abstract String slowQuery();

    /** Queries that would read the file, or write beside it. */
    abstract List<String> reaching(Path file);

    String password() {
        return DatabaseSamplerContract.setting("DATABASE_PASSWORD");
    }

    @Override
    String settings() {
        return Json.oneLine(Json.object()
                .with("kind", "jdbc")
                .with("url", url())
                .with("user", user)
                .with("password", password()));
    }

    void execute(String... statements) throws Exception {
        executeAt(url(), statements);
    }

    void executeAt(String url, String... statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, "cadastre", password());
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    @Override
    void write(String table, List<Order> orders) throws Exception {
        execute("CREATE TABLE " + table + " " + definition());
        for (Order order : orders) {
            execute("INSERT INTO %s VALUES (%s, %s, %s, %s, %s, %s)"
                    .formatted(
                            table,
                            order.id(),
                            text(order.tenant()),
                            text(order.status()),
                            order.amount(),
                            text(order.placed()),
                            text(order.due())));
        }
    }

    String text(@Nullable String text) {
        return text == null ? "NULL" : "'" + text.replace("'", "''") + "'";
    }

    @Test
    void judgesATableWithNoRows() throws Exception {
        write("orders", List.of());
        assertThat(results(
                        "{rule: unique, column: id}",
                        "{rule: row_count, min: 1}",
                        "{rule: row_count, min: 1, group_by: tenant}",
                        sql("SELECT id FROM {table}")))
                .containsExactly("KEPT 0", "BROKEN 0", "BROKEN 0", "KEPT 0");
        try (RowProbe probe = RowProbes.open(project(), Map.of())) {
            assertThat(probe.extremes(observe("orders"), ColumnPath.of("placed"), zone))
                    .isEqualTo(new RowProbe.Extremes(null, null));
        }
    }

    @Test
    void stopsASlowQuery() throws Exception {
        write("orders", ORDERS);
        assertThat(evidence(sql(slowQuery(), "timeout: 1s"), "{rule: not_null, column: id}"))
                .containsExactly(
                        "The rule could not be run. It was stopped after 1 second. Give the rule a longer timeout.",
                        "0 of 6 rows have a null in id.");
    }

    @Test
    void refusesAQueryThatReachesForAFile() throws Exception {
        write("orders", ORDERS);
        Path file = Files.writeString(folder.resolve("private.txt"), MARKER);
        assertThat(evidence(reaching(file).stream().map(ProbeContract::sql).toArray(String[]::new)))
                .isNotEmpty()
                .allMatch(evidence -> evidence.matches("The rule could not be run\\. It (calls|has) .*"));
    }
}
