package dev.cadastre.app.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.source.ObservedDataset;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PostgresSamplerIT extends DatabaseSamplerContract {
    private final String server = "jdbc:postgresql://"
            + URI.create(setting("POSTGRES_URL")).getAuthority().replaceFirst(".*@", "") + "/";

    @BeforeEach
    void createDatabase() throws SQLException {
        try (Connection connection = DriverManager.getConnection(server + "postgres", user, password());
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + database);
        }
    }

    @Override
    String url() {
        return server + database;
    }

    @Override
    String password() {
        return setting("POSTGRES_PASSWORD");
    }

    @Override
    List<String> create(String table, Set<String> parts) {
        return Stream.concat(
                        Stream.of("CREATE TABLE " + table
                                + " (id bigint, part text, note text) PARTITION BY LIST (part)"),
                        parts.stream()
                                .map(part ->
                                        "CREATE TABLE \"%1$s_%2$s\" PARTITION OF %1$s FOR VALUES IN ('%2$s') WITH (autovacuum_enabled = off)"
                                                .formatted(table, part)))
                .toList();
    }

    private void useReader(String grant) throws Exception {
        execute("CREATE USER " + database + " PASSWORD '" + password() + "'", "GRANT " + grant + " TO " + database);
        user = database;
    }

    @Test
    void spellsEachType() throws Exception {
        execute("CREATE TYPE place AS (city text, zip int)", """
                CREATE TABLE "Odd ""name?" AS SELECT ARRAY[['a', NULL], ['b', 'c']] AS "a'b", '{"k": "\\u0000"}'::json AS item,
                    timestamptz '2026-01-02 03:04:05+01' AS at, 4.111111111111111e15::float8 AS big, 'é'::bytea AS bytes,
                    '\\xff'::bytea AS noise, '10.0.0.1'::inet AS ip, ARRAY[ROW('Oslo', 1)::place] AS places, NULL::int[] AS none
                """);

        assertThat(shown("Odd \"name?"))
                .containsExactly(
                        "a'b=[a, b, c]",
                        "item=[{\"k\": \"\\u0000\"}]",
                        "at=[2026-01-02T02:04:05+00:00]",
                        "big=[4111111111111111]",
                        "bytes=[é]",
                        "noise=[]",
                        "ip=[10.0.0.1]",
                        "places=[{\"zip\": 1, \"city\": \"Oslo\"}]",
                        "none=[]");
    }

    @Test
    void readsFewPagesOfATableThatWasNeverAnalysed() throws Exception {
        execute(
                "CREATE TABLE big WITH (autovacuum_enabled = off) AS SELECT id, repeat('x', 200) FROM generate_series(1, 200000) id");

        Sample sample = sample("big", 200, 1);

        assertThat(texts(sample, "id").stream().map(id -> Long.parseLong(id) / 50_001))
                .hasSize(200)
                .containsOnly(0L, 1L, 2L, 3L);
        assertThat(sample.extent()).isEqualTo("random pages");
    }

    @Test
    void findsASmallPartitionThroughItsParent() throws Exception {
        write(
                "late",
                Stream.concat(lines(0, 30_000, "a").stream(), lines(30_000, 30_005, "z").stream())
                        .toList());
        useReader("SELECT ON late");

        assertThat(texts(sample("late", 100, 1), "part")).hasSize(100).contains("z");
    }

    @Test
    void leavesOutAColumnThatMayNotBeRead() throws Exception {
        write("guarded", lines(0, 5, "a"));
        write("closed", lines(0, 5, "a"));
        useReader("SELECT (id, note) ON guarded");

        Sample sample = sample("guarded", 10, 1);

        assertThat(sample.columns()).containsOnlyKeys(ColumnPath.of("id"), ColumnPath.of("note"));
        assertThat(sample.rows()).isEqualTo(5);
        assertThat(sample.extent()).endsWith("1 column could not be read");
        assertThatThrownBy(() -> sample("closed", 10, 1))
                .hasMessageContaining("does not let this user read the rows of");
    }

    @Test
    void passesOnNoValueFromTheServersError() throws Exception {
        write("base", List.of(new Line(1, "a", MARKER)));
        execute("CREATE VIEW broken AS SELECT note::int FROM base");

        assertThatThrownBy(() -> sample("broken", 10, 1))
                .hasMessageContaining("22P02")
                .hasMessageNotContaining(MARKER)
                .hasNoCause();
    }

    @Test
    void neitherWritesNorWaitsForAView() throws Exception {
        execute(
                "CREATE SEQUENCE counter",
                "CREATE VIEW writing AS SELECT nextval('counter')",
                "CREATE VIEW slow AS SELECT pg_sleep(60)::text");
        ObservedDataset slow = observe("slow");

        assertThatThrownBy(() -> sample("writing", 10, 1)).hasMessageContaining("25006");
        timeoutSeconds = 2;
        assertThatThrownBy(() -> sample(slow, 10, 1)).hasMessageContaining("did not answer within 2 seconds");
    }
}
