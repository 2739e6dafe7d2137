package dev.cadastre.core.project;

import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.yaml.Node;

/** What cadastre.yaml says under {@code monitor}. */
public record MonitorSettings() {
    static final Struct KEYS = new Struct();

    static MonitorSettings bind(Node.Mapping file, Faults faults) {
        return new MonitorSettings();
    }
}
