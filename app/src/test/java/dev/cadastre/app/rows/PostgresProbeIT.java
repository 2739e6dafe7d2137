package dev.cadastre.app.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PostgresProbeIT extends DatabaseProbeContract {
    private final String server = "jdbc:postgresql://"
            + URI.create(DatabaseSamplerContract.setting("POSTGRES_URL"))
                    .getAuthority()
                    .replaceFirst(".*@", "") + "/";

    @BeforeEach
    void createDatabase() throws SQLException {
        executeAt(server + "postgres", "CREATE DATABASE " + database);
    }

    @Override
    String url() {
        return server + database;
    }

    @Override
    String password() {
        return DatabaseSamplerContract.setting("POSTGRES_PASSWORD");
    }

    @Override
    String definition() {
        return "(id bigint, tenant varchar(20), status text, amount numeric(10, 2), placed timestamp, due date)";
    }

    @Override
    String slowQuery() {
        return "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT i FROM n WHERE i < 0";
    }

    @Override
    List<String> reaching(Path file) {
        return Stream.of(
                        "SELECT pg_read_file('%s')",
                        "SELECT pg_catalog.\"pg_read_file\"('%s')",
                        "SELECT ('%s'::text).pg_read_file",
                        "SELECT query_to_xml('SELECT pg_read_file(''%s'')', true, true, '')",
                        "SELECT $$'$$, pg_read_file($$%s$$), $$'$$")
                .map(query -> query.formatted(file))
                .toList();
    }

    @Test
    void comparesEachType() throws Exception {
        execute("CREATE TYPE mood AS ENUM ('good', 'bad')", """
                CREATE TABLE orders AS SELECT 'bad'::mood AS "a ""b?", 0.1::real AS small, 'NaN'::float8 AS nan, true AS flag,
                    ARRAY[1, 7] AS items, timestamptz '2026-11-10 12:30+01' AS at, time '07:00' AS opens
                """);
        assertThat(results(
                        "{rule: accepted_values, column: '\"a \"\"b?\"', values: [good, other]}",
                        "{rule: range, column: small, max: 0.1}",
                        "{rule: range, column: nan, min: 0}",
                        "{rule: accepted_values, column: flag, values: [true], group_by: flag}",
                        "{rule: range, column: items, max: 5}",
                        "{rule: row_count, min: 1, group_by: at, groups: ['2026-11-10T11:30Z'], window: {column: at, last: 1h}}",
                        "{rule: range, column: opens, min: '08:00'}"))
                .containsExactly("BROKEN 1", "KEPT 0", "BROKEN 1", "KEPT 0", "BROKEN 1", "KEPT 1", "BROKEN 1");
    }

    @Test
    void writesNothingThroughAView() throws Exception {
        write("orders", ORDERS);
        execute("CREATE SEQUENCE counter", "CREATE VIEW writing AS SELECT nextval('counter') AS next");
        assertThat(results(
                        sql("SELECT next FROM writing", "min: 0"),
                        sql("WITH gone AS (DELETE FROM {table} RETURNING id) SELECT id FROM gone"),
                        "{rule: row_count, min: 6}"))
                .containsExactly("UNKNOWN", "UNKNOWN", "KEPT 6");
    }

    @Test
    void aTableThatIsDeniedOrPartlyHiddenIsUnreadable() throws Exception {
        write("orders", ORDERS);
        execute("CREATE USER " + database + " PASSWORD '" + password() + "'");
        user = database;
        assertThatThrownBy(() -> results("{rule: unique, column: id}")).hasMessageContaining("read every row");

        execute(
                "GRANT SELECT ON orders TO " + database,
                "ALTER TABLE orders ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY few ON orders USING (id = 1)");
        assertThatThrownBy(() -> results("{rule: unique, column: id}")).hasMessageContaining("read every row");

        execute("ALTER USER " + database + " BYPASSRLS");
        assertThat(results("{rule: unique, column: id}")).containsExactly("BROKEN 2");
    }

    @Test
    void losesOnlyTheRuleWhoseColumnMayNotBeRead() throws Exception {
        write("orders", ORDERS);
        execute(
                "CREATE USER " + database + " PASSWORD '" + password() + "'",
                "GRANT SELECT (id) ON orders TO " + database);
        user = database;
        assertThat(results("{rule: not_null, column: status}", "{rule: unique, column: id}"))
                .containsExactly("UNKNOWN", "BROKEN 2");
    }
}
