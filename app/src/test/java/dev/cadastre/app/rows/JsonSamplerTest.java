package dev.cadastre.app.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonSamplerTest extends FilesSamplerContract {
    @Override
    void write(String table, List<Line> lines) throws IOException {
        Files.write(
                file(table + ".jsonl"),
                lines.stream()
                        .map(line -> Json.oneLine(Json.object()
                                .with("id", line.id())
                                .with("part", line.part())
                                .with("note", line.note())))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n  "})
    void tellsRecordsFromTheObjectsInsideThem(String gap) throws IOException {
        String inner = gap.isEmpty() ? "" : gap + "  ";
        Files.writeString(
                file("array.json"),
                IntStream.range(0, 40_000)
                        .mapToObj(id -> gap + "{\"id\": " + id + ", \"price\": 1e3, \"items\": [" + inner
                                + "{\"id\": \"inner\"}]}")
                        .collect(Collectors.joining(",", "[", "]")));

        Sample sample = sample("array", 200, 1);

        assertThat(texts(sample, "id")).hasSize(200).contains("39999").doesNotContain("inner");
        assertThat(texts(sample, "items.id")).hasSize(200).containsOnly("inner");
        assertThat(texts(sample, "price")).containsOnly("1000");
    }
}
