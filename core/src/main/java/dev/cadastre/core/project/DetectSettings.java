package dev.cadastre.core.project;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.yaml.Node;

/** What cadastre.yaml says under {@code detect}. */
public record DetectSettings(int sampleRows) {
    static final Struct DETECT = new Struct()
            .optional(
                    "sample_rows",
                    Scalars.whole(1, 100_000),
                    "How many rows of each dataset to look at; 1000 by default.");

    static DetectSettings bind(Node.Mapping file) {
        return new DetectSettings(
                requireNonNullElse(Scalars.asWhole(file.mapping("detect").text("sample_rows")), 1_000));
    }
}
