package dev.cadastre.core.detect;

import dev.cadastre.core.detection.ColumnProfile;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.Values;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.source.ObservedDataset;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A table and its sample, built up a column at a time. */
final class Table {
    private static final Detector DETECTOR = Detector.builtIn();

    private final String name;
    private final List<Field> fields = new ArrayList<>();
    private final Map<ColumnPath, Values> values = new HashMap<>();

    Table(String name, String... emptyColumns) {
        this.name = name;
        Arrays.stream(emptyColumns).forEach(column -> with(column, "string", List.of()));
    }

    Table with(String column, String type, List<String> texts) {
        values.put(ColumnPath.of(column), new Values(texts, 0, 0));
        return with(column, new DataType.Primitive(type));
    }

    Table with(String column, String type, IntFunction<Object> value) {
        return with(
                column,
                type,
                IntStream.range(0, 1_000)
                        .mapToObj(row -> value.apply(row).toString())
                        .toList());
    }

    Table with(String column, DataType type) {
        fields.add(new Field(null, column, type, false, "An email address, which the detector must not read."));
        return this;
    }

    Table sampled(String path, Values sampled) {
        values.put(ColumnPath.parse(path), sampled);
        return this;
    }

    List<ColumnProfile> profiles() {
        ObservedDataset dataset = new ObservedDataset(
                DatasetName.of("lake", name), ObservedDataset.Kind.TABLE, null, new Schema(fields), null, null, null);
        return DETECTOR.profile(dataset, new Sample(1_000, null, "", values), Instant.EPOCH);
    }

    /** Each detection as {@code column class}. */
    List<String> found() {
        return profiles().stream()
                .flatMap(
                        profile -> profile.classes().stream().map(found -> profile.column() + " " + found.valueClass()))
                .toList();
    }
}
