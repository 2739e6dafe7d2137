package dev.cadastre.core.project;

import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.yaml.Node;

/** What cadastre.yaml says under {@code tiers}. */
public record TierSettings() {
    static final Struct KEYS = new Struct();

    static TierSettings bind(Node.Mapping file, Faults faults) {
        return new TierSettings();
    }
}
