package dev.cadastre.core.project;

import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.yaml.Node;

/** What cadastre.yaml says about the server. */
public record ServeSettings() {
    static final Struct SERVE = new Struct();
    static final Struct AUTH = new Struct();

    static ServeSettings bind(Node.Mapping file) {
        return new ServeSettings();
    }
}
