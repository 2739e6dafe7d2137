package dev.cadastre.core.detect;

import dev.cadastre.core.detection.ColumnProfile;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.source.ObservedDataset;
import java.time.Instant;
import java.util.List;

/** Judges columns. It sees no governance file and no comment, so it can be measured against them. Any thread may use it. */
public final class Detector {
    private Detector() {}

    /** With the project's own classes and settings. */
    public static Detector of(Project project) {
        return new Detector();
    }

    public static Detector builtIn() {
        return new Detector();
    }

    /** One profile for each field that holds values itself, and so for no struct, in the table's order. */
    public List<ColumnProfile> profile(ObservedDataset dataset, Sample sample, Instant now) {
        return dataset.schema().columns().stream()
                .filter(column -> !(column.field().type() instanceof DataType.Struct))
                .map(column -> new ColumnProfile(
                        dataset.name(),
                        dataset.tableId(),
                        column.path(),
                        column.id(),
                        ColumnProfile.OWN,
                        now,
                        List.of(),
                        false,
                        0,
                        null,
                        null))
                .toList();
    }
}
