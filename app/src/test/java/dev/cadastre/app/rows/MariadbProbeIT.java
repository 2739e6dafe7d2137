package dev.cadastre.app.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MariadbProbeIT extends DatabaseProbeContract {
    String url(String name) {
        return "jdbc:mariadb://" + DatabaseSamplerContract.setting("MARIADB_ADDRESS") + "/" + name;
    }

    @BeforeEach
    void createDatabase() throws SQLException {
        executeAt(url(""), "CREATE DATABASE " + database + " CHARACTER SET utf8mb4");
    }

    @Override
    String url() {
        return url(database);
    }

    @Override
    String definition() {
        return "(id bigint, tenant varchar(20), status text, amount decimal(10, 2), placed datetime, due date)";
    }

    @Override
    String failingOnStatus() {
        return "SELECT 9223372036854775807 + length(status)";
    }

    @Override
    String slowQuery() {
        return IntStream.range(0, 16)
                .mapToObj(index -> "{table} AS t" + index)
                .collect(Collectors.joining(", ", "SELECT t0.id FROM ", " WHERE rand() < 0"));
    }

    @Override
    List<String> reaching(Path file) {
        return Stream.of(
                        "SELECT LOAD_FILE('%s')",
                        "SELECT 1 INTO OUTFILE '%s.out'", "SELECT '\\'', LOAD_FILE(\"%s\"), '\\''")
                .map(query -> query.formatted(file))
                .toList();
    }

    @Test
    void comparesEachType() throws Exception {
        execute(
                "CREATE TABLE orders (`a``b?` varchar(9) CHARACTER SET latin1, small float, at timestamp NULL, kind enum('x', 'y'))",
                "INSERT INTO orders VALUES ('é\\\\', 0.1, FROM_UNIXTIME(" + NOW.getEpochSecond() + "), 'y')");
        assertThat(results(
                        "{rule: accepted_values, column: 'a`b?', values: ['é\\']}",
                        "{rule: range, column: small, max: 0.1}",
                        "{rule: row_count, min: 1, group_by: 'a`b?', groups: ['é\\'], window: {column: at, last: 1m}}",
                        "{rule: accepted_values, column: kind, values: [x]}"))
                .containsExactly("KEPT 0", "KEPT 0", "KEPT 1", "BROKEN 1");
    }
}
