package dev.cadastre.core.project;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.yaml.Node;

/** What cadastre.yaml says under {@code detect}. */
public record DetectSettings(int sampleRows, long seed) {
    public static final DetectSettings DEFAULT = new DetectSettings(1_000, 0);

    static final Struct DETECT = new Struct()
            .optional(
                    "sample_rows",
                    Scalars.whole(1, 100_000),
                    "How many rows of each dataset to look at; 1000 by default.")
            .optional(
                    "seed",
                    Scalars.whole(0, Integer.MAX_VALUE),
                    "Chooses the sample: the same seed and data give the same rows.");

    static DetectSettings bind(Node.Mapping file) {
        Node.Mapping detect = file.mapping("detect");
        return new DetectSettings(
                requireNonNullElse(Scalars.asWhole(detect.text("sample_rows")), DEFAULT.sampleRows),
                requireNonNullElse(Scalars.asWhole(detect.text("seed")), 0));
    }
}
