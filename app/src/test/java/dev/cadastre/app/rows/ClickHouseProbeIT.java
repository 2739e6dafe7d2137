package dev.cadastre.app.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClickHouseProbeIT extends DatabaseProbeContract {
    @BeforeEach
    void createDatabase() throws Exception {
        ClickHouseSamplerIT.post("system", "CREATE DATABASE " + database);
    }

    @Override
    String url() {
        return "jdbc:clickhouse://" + DatabaseSamplerContract.setting("CLICKHOUSE_ADDRESS") + "/" + database;
    }

    @Override
    void execute(String... statements) throws Exception {
        for (String sql : statements) {
            ClickHouseSamplerIT.post(database, sql);
        }
    }

    @Override
    String text(@Nullable String text) {
        return text == null ? "NULL" : "'" + text.replace("'", "\\'") + "'";
    }

    @Override
    String definition() {
        return "(id Int64, tenant String, status Nullable(String), amount Nullable(Float64), placed DateTime, due Date) ENGINE = MergeTree ORDER BY id";
    }

    @Override
    String failingOnStatus() {
        return "SELECT toInt32(assumeNotNull(status))";
    }

    @Override
    String slowQuery() {
        return "SELECT number FROM system.numbers WHERE toString(number) = 'none'";
    }

    @Override
    List<String> reaching(Path file) {
        return List.of(
                "SELECT * FROM file('" + file + "', 'CSV', 'line String')", "SELECT 1 SETTINGS max_execution_time = 0");
    }

    @Test
    void comparesEachTypeAsAUserWhoMaySetNothing() throws Exception {
        execute(
                "CREATE TABLE orders (price Decimal(9, 2), tags Array(String), pair Tuple(who String, age Int8), kind Enum8('x' = 1, 'y' = 2)) ENGINE = Memory",
                "INSERT INTO orders VALUES (1.25, ['a', 'b'], ('Ann', 3), 'y')");
        user = "reader";
        assertThat(results(
                        "{rule: range, column: price, min: 1, max: 1.25}",
                        "{rule: accepted_values, column: price, values: [1.25, 2]}",
                        "{rule: accepted_values, column: tags, values: [a]}",
                        "{rule: range, column: pair.age, min: 18}",
                        "{rule: accepted_values, column: kind, values: [y, z]}"))
                .containsExactly("KEPT 0", "KEPT 0", "BROKEN 1", "BROKEN 1", "KEPT 0");
    }
}
