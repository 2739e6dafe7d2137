package dev.cadastre.core.project;

import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.yaml.Node;

/** What cadastre.yaml says under {@code operating_model}. */
public record OperatingSettings() {
    static final Struct KEYS = new Struct();

    static OperatingSettings bind(Node.Mapping file, Faults faults) {
        return new OperatingSettings();
    }
}
