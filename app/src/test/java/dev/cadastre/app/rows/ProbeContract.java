package dev.cadastre.app.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.governance.Promises;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.quality.QualityRules;
import dev.cadastre.core.quality.RowProbe;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.SourceKind;
import dev.cadastre.core.text.Json;
import dev.cadastre.engines.files.FilesSource;
import dev.cadastre.sources.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What quality rules must come to on every source with rows. */
abstract class ProbeContract {
    static final String MARKER = "marker-7f3a91";
    static final Instant NOW = Instant.parse("2026-11-10T12:00:00Z");

    /** The columns are id, tenant, status, amount, placed (in UTC) and due, the date of placed. */
    record Order(
            long id,
            String tenant,
            @Nullable String status,
            @Nullable String amount,
            String placed) {
        String due() {
            return placed.substring(0, 10);
        }
    }

    /** Today, initech has none. */
    static final List<Order> ORDERS = List.of(
            new Order(1, "acme", "paid", "10.50", "2026-11-09 08:00:00"),
            new Order(2, "globex", "Paid", "-1.00", "2026-11-09 09:00:00"),
            new Order(3, "initech", null, null, "2026-11-09 10:00:00"),
            new Order(4, "acme", "it's", "100.00", "2026-11-10 08:00:00"),
            new Order(4, "globex", MARKER, "100.01", "2026-11-10 09:00:00"),
            new Order(3, "acme", null, "0.10", "2026-11-10 10:30:00"));

    @TempDir
    Path folder;

    ZoneId zone = ZoneOffset.UTC;
    Instant now = NOW;
    boolean showable = true;

    /** The source's settings, in YAML's flow style. */
    abstract String settings();

    abstract void write(String table, List<Order> orders) throws Exception;

    @Test
    void countsWhatOffendsEachRule() throws Exception {
        write("orders", ORDERS);
        assertThat(results(
                        "{rule: not_null, column: id}",
                        "{rule: not_null, column: status}",
                        "{rule: unique, column: id}",
                        "{rule: unique, column: status}",
                        "{rule: unique, columns: [id, tenant]}",
                        "{rule: unique, columns: [id, status]}",
                        "{rule: accepted_values, column: status, values: [paid, \"it's\"]}",
                        "{rule: accepted_values, column: id, values: [1, 2, 3, 4]}",
                        "{rule: range, column: amount, min: 0.1, max: 100}",
                        "{rule: range, column: placed, min: 2026-11-09T09:00, max: now}",
                        "{rule: range, column: due, min: 1900-01-01, max: 2026-11-09}",
                        "{rule: row_count, min: 6, max: 6}",
                        "{rule: row_count, min: 1_000}"))
                .containsExactly(
                        "KEPT 0",
                        "BROKEN 2",
                        "BROKEN 2",
                        "KEPT 0",
                        "KEPT 0",
                        "BROKEN 1",
                        "BROKEN 2",
                        "KEPT 0",
                        "BROKEN 2",
                        "BROKEN 1",
                        "BROKEN 3",
                        "KEPT 6",
                        "BROKEN 6");
    }

    @Test
    void showsTheTenantWithNoRecentRows() throws Exception {
        write("orders", ORDERS);
        assertThat(evidence(
                        "{rule: row_count, min: 1, group_by: tenant}",
                        "{rule: row_count, min: 1, group_by: tenant, window: {column: placed, last: 1d}}",
                        "{rule: row_count, min: 1, group_by: tenant, window: {column: due, last: 1d}}",
                        "{rule: row_count, min: 1, group_by: tenant, groups: [acme, hooli]}",
                        "{rule: not_null, column: status, group_by: due}",
                        "{rule: unique, column: id, group_by: tenant}",
                        "{rule: unique, column: status, window: {column: placed, last: 1d}}",
                        "{rule: not_null, column: amount}"))
                .containsExactly(
                        "The rows must number at least 1 for each tenant, and do in 3 groups.",
                        "The rows in the last 1d of placed must number at least 1 for each tenant, and do not in 1 of 3 groups: \"initech\" with 0 rows.",
                        "The rows in the last 1d of due must number at least 1 for each tenant, and do not in 1 of 3 groups: \"initech\" with 0 rows.",
                        "The rows must number at least 1 for each tenant, and do not in 1 of 2 groups: \"hooli\" with 0 rows.",
                        "2 of 6 rows have a null in status, in 2 of 2 groups by due: \"2026-11-09\" with 1 row, \"2026-11-10\" with 1 row.",
                        "0 of 6 rows repeat another's id.",
                        "0 of 3 rows in the last 1d of placed repeat another's status.",
                        "1 of 6 rows has a null in amount.");
    }

    @Test
    void countsNoRowOfTheFutureAsRecent() throws Exception {
        write("orders", List.of(ORDERS.get(0), new Order(2, "acme", null, "1.00", "2030-01-01 00:00:00")));
        assertThat(results(
                        "{rule: row_count, min: 1, window: {column: placed, last: 1d}}",
                        "{rule: row_count, min: 1, window: {column: due, last: 1d}}",
                        "{rule: row_count, min: 1, window: {column: placed, last: 7d}}",
                        "{rule: not_null, column: status, window: {column: placed, last: 1d}}"))
                .containsExactly("BROKEN 0", "BROKEN 0", "KEPT 1", "BROKEN 1");
    }

    @Test
    void namesNoGroupOfAColumnThatMayNotBeShown() throws Exception {
        write("orders", ORDERS);
        showable = false;
        assertThat(evidence("{rule: range, column: amount, max: 100, group_by: status}"))
                .containsExactly(
                        "1 of 6 rows has a value of amount that is not at most 100, in 1 of 5 groups by status: one with 1 row (only values reviewed as public or internal are named).");
    }

    @Test
    void takesGroupsFromAnotherTableAndKeepsItsValuesIn() throws Exception {
        write("orders", ORDERS);
        write("tenants", List.of(ORDERS.get(0), new Order(9, MARKER, "x", "1.00", "2026-11-09 08:00:00")));
        assertThat(evidence("{rule: row_count, min: 1, group_by: tenant, groups_from: {dataset: '"
                        + observe("tenants").name() + "', column: tenant}}"))
                .singleElement()
                .asString()
                .endsWith(
                        "do not in 1 of 2 groups: one with 0 rows (only values reviewed as public or internal are named).");
    }

    @Test
    void runsTheOthersBesideARuleThatCannotRun() throws Exception {
        write("orders", ORDERS);
        List<Reading> readings = test(
                "{rule: not_null, column: stauts}",
                "{rule: range, column: amount, min: soon}",
                "{rule: range, column: status, min: 0}",
                "{rule: sql, sql: 'SELECT nothing_here FROM {table}'}",
                "{rule: not_null, column: status}");
        assertThat(readings)
                .map(ProbeContract::result)
                .containsExactly("UNKNOWN", "UNKNOWN", "UNKNOWN", "UNKNOWN", "BROKEN 2");
        assertThat(readings.get(0).evidence()).endsWith("Did you mean status?");
        assertThat(readings).map(reading -> reading.place().line()).containsExactly(3, 4, 5, 6, 7);
    }

    @Test
    void runsAQueryOfTheUsers() throws Exception {
        write("orders", ORDERS);
        write("tenants", ORDERS.subList(0, 2));
        assertThat(results(
                        "{rule: sql, sql: 'SELECT id FROM {table} WHERE amount < 0; -- refunds'}",
                        "{rule: sql, sql: \"SELECT id FROM orders WHERE lower(status) = 'a;{table}'\"}",
                        "{rule: sql, sql: 'SELECT id FROM {table} WHERE tenant NOT IN (SELECT tenant FROM tenants)'}",
                        "{rule: sql, sql: 'SELECT max(id) FROM {table}', max: 4}",
                        "{rule: sql, sql: 'SELECT max(id) FROM {table}', max: 3.5}"))
                .containsExactly("BROKEN 1", "KEPT 0", "BROKEN 1", "KEPT", "BROKEN");
    }

    @Test
    void quotesNoValueInAFailure() throws Exception {
        write("orders", ORDERS);
        String marked = " FROM {table} WHERE id = 4 AND tenant = 'globex'";
        List<Reading> readings =
                test(sql("SELECT status" + marked, "max: 1"), sql(failingOnStatus() + marked, "max: 1"));
        assertThat(readings).map(ProbeContract::result).containsExactly("UNKNOWN", "UNKNOWN");
        assertThat(readings.toString()).doesNotContain(MARKER);
    }

    /** The start of a query whose error would quote the status. */
    String failingOnStatus() {
        return "SELECT CAST(status AS integer)";
    }

    @Test
    void findsTheOldestAndNewest() throws Exception {
        write("orders", ORDERS);
        try (RowProbe probe = RowProbes.open(project(), Map.of())) {
            assertThat(probe.extremes(observe("orders"), ColumnPath.of("placed"), ZoneOffset.UTC))
                    .isEqualTo(new RowProbe.Extremes(
                            Instant.parse("2026-11-09T08:00:00Z"), Instant.parse("2026-11-10T10:30:00Z")));
            assertThat(probe.extremes(observe("orders"), ColumnPath.of("due"), ZoneId.of("Europe/Paris"))
                            .greatest())
                    .isEqualTo("2026-11-09T23:00:00Z");
            assertThatThrownBy(() -> probe.extremes(observe("orders"), ColumnPath.of("id"), ZoneOffset.UTC))
                    .hasMessageContaining("oldest and newest id");
        }
    }

    static String sql(String query, String... keys) {
        return "{rule: sql, sql: " + Json.oneLine(query)
                + Stream.of(keys).map(key -> ", " + key).collect(Collectors.joining()) + "}";
    }

    List<String> results(String... rules) throws IOException {
        return test(rules).stream().map(ProbeContract::result).toList();
    }

    List<String> evidence(String... rules) throws IOException {
        return test(rules).stream().map(Reading::evidence).toList();
    }

    static String result(Reading reading) {
        return reading.state()
                + (reading.observed() == null ? "" : " " + reading.observed().longValue());
    }

    List<Reading> test(String... rules) throws IOException {
        return promising("quality:\n  - " + String.join("\n  - ", rules));
    }

    /** The readings of the table orders, under a file with these keys. */
    List<Reading> promising(String keys) throws IOException {
        ObservedDataset dataset = observe("orders");
        Path file = folder.resolve(
                "governance/data/" + String.join("/", dataset.name().path()) + ".yaml");
        Files.createDirectories(file.getParent());
        Files.writeString(file, "version: 1\n" + keys + "\n");
        Promises promises = requireNonNull(survey().governance().files().get(dataset.name()), keys)
                .settings()
                .promises();
        try (RowProbe probe = RowProbes.open(project(), Map.of())) {
            return probe.test(dataset, QualityRules.of(promises, dataset.schema()), column -> showable, zone, now);
        }
    }

    ObservedDataset observe(String table) {
        return survey().observed().values().stream()
                .filter(dataset -> dataset.name().table().equals(table))
                .findFirst()
                .orElseThrow();
    }

    Project project() {
        return Project.parse(folder, ("version: 1\nsources:\n  data: " + settings() + "\n").getBytes(UTF_8));
    }

    private Estate survey() {
        Sources sources = new Sources(Map.of(), false, Map.of(SourceKind.FILES, FilesSource::open));
        try (Connections connections = new Connections(project(), sources)) {
            return Estate.survey(connections, Selection.EVERYTHING, Progress.SILENT);
        }
    }
}
