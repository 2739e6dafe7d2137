package dev.cadastre.app.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.health.Reading;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;

class SqliteProbeTest extends DatabaseProbeContract {
    @Override
    String url() {
        return "jdbc:sqlite:" + folder.resolve("shop.db");
    }

    @Override
    String password() {
        return "unused-password";
    }

    @Override
    String definition() {
        return "(id INTEGER, tenant TEXT, status TEXT COLLATE NOCASE, amount NUMERIC(10,2), placed DATETIME, due DATE)";
    }

    @Override
    String failingOnStatus() {
        return "SELECT json_extract('{}', status)";
    }

    @Override
    String slowQuery() {
        return "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i < 0";
    }

    @Override
    List<String> reaching(Path file) {
        return Stream.of(
                        "SELECT load_extension('%s')",
                        "SELECT \"load_extension\" /* */ ('%s')", "SELECT [load_extension]('%s')")
                .map(query -> query.formatted(file))
                .toList();
    }

    @Test
    void takesUniquenessFromAGrainThatNamesColumns() throws Exception {
        write("orders", ORDERS);
        assertThat(promising("grain: id"))
                .extracting(Reading::rule, Reading::evidence)
                .containsExactly(Tuple.tuple("grain(id)", "2 of 6 rows repeat another's id."));
        assertThat(promising("grain: [id, tenant]")).map(ProbeContract::result).containsExactly("KEPT 0");
        assertThat(promising("grain: id, tenant")).map(ProbeContract::result).containsExactly("KEPT 0");
        assertThat(promising("grain: [id, tenant_id]"))
                .map(ProbeContract::result)
                .containsExactly("UNKNOWN");
        assertThat(promising("grain: One row for each order.")).isEmpty();
        assertThat(promising("grain: id\nquality: [{rule: unique, column: id}]"))
                .map(Reading::rule)
                .containsExactly("unique(id)");
    }

    @Test
    void readsTimesInEachOfItsForms() throws Exception {
        execute(
                "CREATE TABLE orders (placed DATETIME)",
                "INSERT INTO orders VALUES ('2026-11-10T12:30:00+01:00'), (unixepoch('2026-11-10 11:15')), ('2026-11-10 10:59')");
        assertThat(results("{rule: row_count, min: 1, window: {column: placed, last: 1h}}"))
                .containsExactly("KEPT 2");
    }

    @Test
    void takesTextAmongNumbersOrDatesForOutOfRange() throws Exception {
        execute(
                "CREATE TABLE orders (amount REAL, due DATE)",
                "INSERT INTO orders VALUES ('n/a', 'soon'), (1, '2026-01-01'), (NULL, NULL)");
        assertThat(results(
                        "{rule: range, column: amount, min: 0}",
                        "{rule: range, column: due, min: 2020-01-01}",
                        "{rule: row_count, min: 1, window: {column: due, last: 1d}}"))
                .containsExactly("BROKEN 1", "BROKEN 1", "BROKEN 0");
    }

    @Test
    void keepsNoRuleOfWhichAPartIsUntested() throws Exception {
        write("orders", ORDERS);
        assertThat(results(
                        "{rule: row_count, column: status, min: 1}",
                        "{rule: unique, column: status, columns: [status]}",
                        "{rule: range, column: id, columns: [id], min: 0}",
                        "{rule: range, column: id, columns: [amount], min: 0}",
                        "{rule: not_null, column: status, min: x}",
                        "{rule: sql, sql: 'SELECT $$;$$'}"))
                .containsExactly("KEPT 6", "KEPT 0", "KEPT 0", "UNKNOWN 0", "BROKEN 2", "UNKNOWN");
        assertThat(evidence("{rule: not_null, column: id, values: [1]}"))
                .singleElement()
                .asString()
                .contains("A not_null rule does not test values");
    }

    @Test
    void saysWhatKindOfSlipAQueryHas() throws Exception {
        write("orders", ORDERS);
        assertThat(evidence(sql("SELECT idd FROM {table}"), sql("SELECT 1 FROM ordres"), sql("SELECT FROM {table}")))
                .satisfiesExactly(
                        text -> assertThat(text).contains("a column is not there"),
                        text -> assertThat(text).contains("a table is not there"),
                        text -> assertThat(text).contains("the syntax is wrong"));
    }
}
