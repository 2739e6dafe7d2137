package dev.cadastre.app.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.sample.Sample;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvSamplerTest extends FilesSamplerContract {
    @Override
    void write(String table, List<Line> lines) throws IOException {
        Files.writeString(file(table + ".csv"), csv(lines, ","));
    }

    private static String csv(List<Line> lines, String delimiter) {
        StringBuilder text = new StringBuilder(String.join(delimiter, "id", "part", "note")).append("\r\n");
        for (Line line : lines) {
            String note = line.note() == null ? "" : '"' + line.note().replace("\"", "\"\"") + '"';
            text.append(String.join(delimiter, String.valueOf(line.id()), line.part(), note))
                    .append("\r\n");
        }
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "X-UTF-32LE-BOM", "windows-1252"})
    void readsTheEndAsItDoesTheStart(String encoding) throws IOException {
        List<Line> lines = new ArrayList<>(lines(0, 30_000, "a"));
        lines.add(new Line(30_000, "z", "Zoë; Müller"));
        Files.write(file("saved.csv"), ("Export of May\r\n\r\n" + csv(lines, ";")).getBytes(Charset.forName(encoding)));

        Sample sample = sample("saved", 200, 1);

        assertThat(sample.rows()).isEqualTo(200);
        assertThat(texts(sample, "id")).allMatch(id -> id.matches("\\d+"));
        assertThat(texts(sample, "note")).contains("Zoë; Müller");
    }

    @Test
    void reachesTheEndOfAGzipFileOfSeveralMembers() throws IOException {
        Path file = file("packed.csv.gz");
        for (List<Line> lines : List.of(lines(0, 40_000, "a"), lines(40_000, 40_010, "z"))) {
            try (OutputStream out = new GZIPOutputStream(
                    Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND))) {
                out.write(csv(lines, ",").getBytes(UTF_8));
            }
        }

        Sample sample = sample("packed", 200, 1);

        assertThat(texts(sample, "part")).hasSize(200).containsOnly("a", "z");
        assertThat(sample.extent()).isEqualTo("1 of 1 file");
    }

    @Test
    void saysWhenOnlyTheStartOfAGzipFileIsRead() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file("huge.csv.gz")))) {
            out.write("id,note\n".getBytes(UTF_8));
            byte[] rows = ("1," + "a".repeat(1_000) + "\n").repeat(1_000).getBytes(UTF_8);
            for (int block = 0; block < 70; block++) {
                out.write(rows);
            }
        }

        assertThat(sample("huge", 50, 1).extent()).endsWith("only the first rows of 1 gzip file");
    }

    @Test
    void saysThatAGzipFileIsUnfinished() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(csv(lines(0, 60_000, "a"), ",").getBytes(UTF_8));
        }
        Files.write(file("half.csv.gz"), Arrays.copyOf(packed.toByteArray(), packed.size() / 2));

        assertThatThrownBy(() -> sample("half", 10, 1)).hasMessageContaining("damaged or unfinished");
    }

    @Test
    void namesColumnsAsTheCrawlerDoes() throws IOException {
        Files.writeString(file("odd/day=2026-01-01/a.csv"), "id,,name,name\n1,,Ann,Lee\n2,,NULL,Wu\nTotal,,,\n");
        Files.writeString(file("odd/day=2026-01-02/a.csv"), "name,id\nBo,3\n");

        Sample sample = sample("odd", 10, 1);

        assertThat(texts(sample, "name")).containsExactlyInAnyOrder("Ann", "Bo");
        assertThat(texts(sample, "name_2")).containsExactlyInAnyOrder("Lee", "Wu");
        assertThat(texts(sample, "day")).containsExactlyInAnyOrder("2026-01-01", "2026-01-01", "2026-01-02");
        assertThat(sample.extent()).isEqualTo("2 of 2 files in 2 of 2 partitions");
    }
}
