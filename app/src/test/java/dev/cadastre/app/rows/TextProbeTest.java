package dev.cadastre.app.rows;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.health.Reading;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class TextProbeTest extends FilesProbeContract {
    @Override
    void write(String table, List<Order> orders) throws IOException {
        for (Map.Entry<String, List<Order>> part : byTenant(orders).entrySet()) {
            Files.writeString(
                    file(table + "/tenant=" + part.getKey() + "/a.csv"),
                    part.getValue().stream()
                            .map(order -> "%s,%s,%s,%s,%s\n"
                                    .formatted(
                                            order.id(),
                                            requireNonNullElse(order.status(), ""),
                                            requireNonNullElse(order.amount(), "NULL"),
                                            order.placed(),
                                            order.due()))
                            .collect(Collectors.joining("", "id,status,amount,placed,due\n", "")));
        }
    }

    @Test
    void readsASpreadsheetsExportAsTheCrawlerDoes() throws IOException {
        Files.writeString(
                file("orders.csv"),
                "\uFEFFsep=;\r\nOrders in November\r\n\r\nid;country;amount;due\r\n1;NA;1.234,50 €;9.11.2026\r\n2;\"D\r\nE\";(3,5);10.11.2026\r\n3;;n/a;\r\nTotal;;1.231,00;\r\n",
                UTF_16LE);
        assertThat(results(
                        "{rule: row_count, max: 3}",
                        "{rule: not_null, column: country}",
                        "{rule: not_null, column: amount}",
                        "{rule: accepted_values, column: amount, values: [1234.5, -3.5]}",
                        "{rule: range, column: due, min: 2026-11-10}"))
                .containsExactly("KEPT 3", "BROKEN 1", "BROKEN 1", "KEPT 0", "BROKEN 1");
    }

    @Test
    void guessesNoValueThatDoesNotFitItsColumn() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file("orders.csv.gz")))) {
            out.write(IntStream.range(0, 5_000)
                    .mapToObj(id -> id + ",1,01/02/2026\n")
                    .collect(Collectors.joining("", "id,amount,due\n", "5000," + MARKER + ",\n"))
                    .getBytes(UTF_8));
        }
        List<Reading> readings = test(
                "{rule: range, column: amount, min: 0}",
                "{rule: range, column: due, min: 2026-01-15}",
                "{rule: not_null, column: due}",
                "{rule: unique, column: id}",
                sql("FROM {table} WHERE strptime(due, '%d/%m/%Y') < DATE '2026-01-15'"));
        assertThat(readings)
                .map(ProbeContract::result)
                .containsExactly("UNKNOWN", "UNKNOWN", "BROKEN 1", "KEPT 0", "KEPT 0");
        assertThat(readings.get(0).evidence())
                .contains("amount has 1 value that cannot be read")
                .doesNotContain(MARKER);
    }

    @Test
    void readsJsonWithNestedFieldsAndTimesInText() throws IOException {
        Files.writeString(file("orders.jsonl"), """
                {"id": 1, "at": "2026-11-10T11:30:00Z", "to": {"city": "Oslo"}, "items": [{"count": 1}, {"count": 0}]}
                {"id": 2, "at": "2026-11-10 12:30:00", "to": {"city": null}, "items": []}
                {"id": 3, "at": "2026-11-10T11:30:00", "to": {"city": "Oslo"}}
                """);
        zone = ZoneId.of("Europe/Paris");
        assertThat(results(
                        "{rule: not_null, column: to.city}",
                        "{rule: range, column: items.count, min: 1}",
                        "{rule: row_count, min: 1, window: {column: at, last: 1h}}"))
                .containsExactly("BROKEN 1", "BROKEN 1", "KEPT 2");
    }

    @Test
    void failsOnAFileThatIsDamagedPastItsStart() throws IOException {
        Files.writeString(file("orders.jsonl"), "{\"id\": 1}\n".repeat(1_000) + "{\"id\": " + MARKER);
        assertThatThrownBy(() -> test("{rule: row_count, min: 1}"))
                .hasMessageContaining("not valid JSON near line 1001")
                .hasMessageNotContaining("marker")
                .hasNoCause();
    }
}
