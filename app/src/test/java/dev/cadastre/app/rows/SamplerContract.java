package dev.cadastre.app.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.Sampler;
import dev.cadastre.core.sample.Texts;
import dev.cadastre.core.sample.Values;
import dev.cadastre.core.source.Observation;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.Source;
import dev.cadastre.core.source.SourceKind;
import dev.cadastre.engines.files.FilesSource;
import dev.cadastre.sources.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every source with rows must do. */
abstract class SamplerContract {
    static final String MARKER = "marker-7f3a91";

    /** The columns of a table are {@code id}, {@code part} and {@code note}, and it is partitioned by part if it can be. */
    record Line(long id, String part, @Nullable String note) {}

    @TempDir
    Path folder;

    /** The source's settings, in YAML's flow style. */
    abstract String settings();

    abstract void write(String table, List<Line> lines) throws Exception;

    /** Makes the rows unreadable. */
    abstract void spoil(String table) throws Exception;

    @Test
    void takesAllOfASmallTable() throws Exception {
        write("small", List.of(new Line(1, "a", "Zoë, \"Z\"\n😀"), new Line(2, "a", null), new Line(3, "b", "it's")));

        Sample sample = sample("small", 100, 1);

        assertThat(sample.rows()).isEqualTo(3);
        assertThat(sample.ofRows()).isEqualTo(3);
        assertThat(texts(sample, "id")).containsExactlyInAnyOrder("1", "2", "3");
        assertThat(texts(sample, "part")).containsExactlyInAnyOrder("a", "a", "b");
        assertThat(texts(sample, "note")).containsExactlyInAnyOrder("Zoë, \"Z\"\n😀", "it's");
        assertThat(values(sample, "note").nulls()).isEqualTo(1);
    }

    @Test
    void drawsFromEveryQuarterAndAgainBySeed() throws Exception {
        write("large", lines(0, 60_000, "a"));

        Sample sample = sample("large", 400, 1);

        assertThat(sample.rows()).isBetween(300, 400);
        assertThat(texts(sample, "id")).hasSize(sample.rows()).doesNotHaveDuplicates();
        assertThat(texts(sample, "id").stream().map(id -> Long.parseLong(id) / 15_000))
                .contains(0L, 1L, 2L, 3L);
        assertThat(texts(sample, "note"))
                .containsExactlyElementsOf(
                        texts(sample, "id").stream().map(SamplerContract::note).toList());
        assertThat(sample("large", 400, 1)).isEqualTo(sample);
        assertThat(texts(sample("large", 400, 2), "id")).isNotEqualTo(texts(sample, "id"));
    }

    @Test
    void findsTheLatestFewRows() throws Exception {
        List<Line> lines = new ArrayList<>(lines(0, 30_000, "a"));
        lines.addAll(lines(30_000, 30_010, "z"));
        write("late", lines);

        Sample sample = sample("late", 300, 1);

        assertThat(texts(sample, "part")).contains("a", "z");
        assertThat(sample.extent()).isNotEmpty().doesNotContain("=");
    }

    @Test
    void cutsALongValueAndSaysSo() throws Exception {
        write("wordy", List.of(new Line(1, "a", "é".repeat(30_000)), new Line(2, "a", "short")));

        Values notes = values(sample("wordy", 10, 1), "note");

        assertThat(notes.texts()).containsExactlyInAnyOrder("é".repeat(Texts.LONGEST), "short");
        assertThat(notes.cut()).isEqualTo(1);
    }

    @Test
    void takesNoMoreThanItIsAskedFor() throws Exception {
        List<Line> lines = new ArrayList<>();
        IntStream.range(0, 5).forEach(part -> lines.addAll(lines(part * 10, part * 10 + 10, "p" + part)));
        write("few", lines);

        for (int rows : List.of(1, 2, 7, 49, 50)) {
            assertThat(sample("few", rows, 1).rows()).isEqualTo(rows);
        }
    }

    @Test
    void servesSeveralThreads() throws Exception {
        write("shared", lines(0, 2_000, "a"));
        ObservedDataset dataset = observe("shared");

        try (Sampler sampler = Samplers.open(project(), Map.of())) {
            List<CompletableFuture<Sample>> samples = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> sampler.sample(dataset, 100, 1), task -> new Thread(task).start()))
                    .limit(4)
                    .toList();

            assertThat(samples.stream().map(CompletableFuture::join)).containsOnly(sample("shared", 100, 1));
        }
    }

    @Test
    void failsWithoutAValue() throws Exception {
        write("spoilt", List.of(new Line(1, MARKER, MARKER), new Line(2, MARKER, MARKER)));
        ObservedDataset dataset = observe("spoilt");
        spoil("spoilt");

        assertThatThrownBy(() -> sample(dataset, 10, 1))
                .isInstanceOf(CadastreException.class)
                .hasMessageContaining("spoilt")
                .hasMessageNotContaining(MARKER)
                .hasNoCause();
    }

    static List<Line> lines(int from, int to, String part) {
        return IntStream.range(from, to)
                .mapToObj(id -> new Line(id, part, note(String.valueOf(id))))
                .toList();
    }

    private static String note(String id) {
        return "Note " + id + ",\nwith a second line and enough words to give the file some size.";
    }

    Project project() {
        return Project.parse(folder, ("version: 1\nsources:\n  data: " + settings() + "\n").getBytes(UTF_8));
    }

    ObservedDataset observe(String table) {
        Sources sources = new Sources(Map.of(), false, Map.of(SourceKind.FILES, FilesSource::open));
        try (Source source = sources.open(project().source("data"), folder)) {
            Observation seen = source.observe(project().source("data").scope(List.of()), Set.of(), Progress.SILENT);
            return seen.datasets().stream()
                    .filter(dataset -> dataset.name().table().equals(table))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(seen.failures()));
        }
    }

    Sample sample(String table, int rows, long seed) {
        return sample(observe(table), rows, seed);
    }

    Sample sample(ObservedDataset dataset, int rows, long seed) {
        try (Sampler sampler = Samplers.open(project(), Map.of())) {
            return sampler.sample(dataset, rows, seed);
        }
    }

    static Values values(Sample sample, String column) {
        return requireNonNull(sample.columns().get(ColumnPath.parse(column)), column);
    }

    static List<String> texts(Sample sample, String column) {
        return values(sample, column).texts();
    }
}
