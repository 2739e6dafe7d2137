package dev.cadastre.core.sample;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SamplingTest {
    private static final DataType TEXT = new DataType.Primitive("string");

    @Test
    void quotasFillTheSampleAndPassNoSize() {
        Random random = new Random(1);
        for (int round = 0; round < 5_000; round++) {
            long[] sizes = random.longs(1 + random.nextInt(12), 0, 1L << random.nextInt(1, 12))
                    .toArray();
            int rows = random.nextInt(300);

            int[] quotas = Quotas.of(rows, sizes);

            assertThat((long) Arrays.stream(quotas).sum())
                    .as("%s of %s", rows, Arrays.toString(sizes))
                    .isEqualTo(Math.min(rows, Arrays.stream(sizes).sum()));
            for (int index = 0; index < sizes.length; index++) {
                assertThat((long) quotas[index])
                        .isBetween(rows >= sizes.length ? Math.min(1, sizes[index]) : 0, sizes[index]);
            }
        }
    }

    @Test
    void picksTheNewestAndSmallestOfManyFilesInAnyOrder() {
        List<Candidate<String>> files = new ArrayList<>();
        IntStream.range(0, 20_000)
                .forEach(index -> files.add(new Candidate<>("usual", "f" + index, "p" + index, 1_000, index)));
        files.add(new Candidate<>("newest", "a", "p7", 1_000, 1_000_000));
        files.add(new Candidate<>("smallest", "b", "p8", 3, 5));
        FilePicker<String> picker = new FilePicker<>(1);
        files.forEach(picker::offer);
        Collections.shuffle(files, new Random(1));
        FilePicker<String> again = new FilePicker<>(1);
        files.forEach(again::offer);

        List<Candidate<String>> chosen = picker.chosen(1_000);

        assertThat(chosen)
                .isEqualTo(again.chosen(1_000))
                .hasSizeBetween(32, 63)
                .map(Candidate::file)
                .contains("newest", "smallest");
        assertThat(picker.extent(chosen, "file")).contains("of 20,002 files", "of over 10,000 partitions");
    }

    @Test
    void thinsTheHeaviestColumnEvenlyAndKeepsItsShareOfNulls() {
        SampleBuilder builder = new SampleBuilder(new Schema(List.of(field("id", TEXT), field("body", TEXT))), 1);
        String filler = "x".repeat(9_000);
        for (int row = 0; row < 20_000; row++) {
            builder.add(row % 2 == 0 ? Map.of("id", row) : Map.of("id", row, "body", row / 10_000 + filler));
        }

        Sample sample = builder.build(null, "");

        Values bodies = requireNonNull(sample.columns().get(ColumnPath.of("body")));
        assertThat(requireNonNull(sample.columns().get(ColumnPath.of("id"))).texts())
                .hasSize(20_000);
        assertThat(bodies.texts().stream().mapToLong(String::length).sum()).isLessThan(SampleBuilder.MOST_CHARACTERS);
        assertThat(bodies.texts()).hasSize(bodies.nulls()).hasSize(bodies.cut());
        assertThat(bodies.texts().stream().filter(text -> text.startsWith("0")).count() * 100 / bodies.cut())
                .isBetween(40L, 60L);
        assertThat(sample.extent()).isEqualTo("fewer values of the largest columns");
    }

    @Test
    void takesBothEndsOfAHugeList() {
        SampleBuilder builder = new SampleBuilder(new Schema(List.of(field("items", new DataType.ListOf(TEXT)))), 1);
        builder.add(Map.of("items", IntStream.range(0, 100_000).boxed().toList()));

        assertThat(builder.build(null, "").columns().values())
                .flatMap(Values::texts)
                .hasSize(SampleBuilder.MOST_ITEMS)
                .contains("0", "99999");
    }

    @Test
    void cutsBetweenCharacters() {
        assertThat(Texts.cut("a" + "😀".repeat(Texts.LONGEST)))
                .hasSize(Texts.LONGEST - 1)
                .endsWith("😀");
    }

    private static Field field(String name, DataType type) {
        return new Field(null, name, type, false, null);
    }
}
