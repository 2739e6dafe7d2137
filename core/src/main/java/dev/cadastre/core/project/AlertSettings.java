package dev.cadastre.core.project;

import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.yaml.Node;

/** What cadastre.yaml says under {@code alerts}. */
public record AlertSettings() {
    static final Struct KEYS = new Struct();

    static AlertSettings bind(Node.Mapping file, Faults faults) {
        return new AlertSettings();
    }
}
