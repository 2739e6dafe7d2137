package dev.cadastre.core.project;

import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.yaml.Node;

/** What cadastre.yaml says under {@code model} and {@code draft}. */
public record DraftSettings() {
    static final Struct MODEL = new Struct();
    static final Struct DRAFT = new Struct();

    static DraftSettings bind(Node.Mapping file) {
        return new DraftSettings();
    }
}
