package dev.cadastre.core.graph;

import dev.cadastre.core.text.Json;

/** The JSON of lineage and impact, for the command line and the API alike. */
public final class GraphJson {
    private GraphJson() {}

    public static Json.Members of(Walk walk) {
        throw new UnsupportedOperationException();
    }

    public static Json.Members of(Impact impact) {
        throw new UnsupportedOperationException();
    }
}
