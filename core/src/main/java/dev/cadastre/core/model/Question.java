package dev.cadastre.core.model;

import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.text.Hashes;
import dev.cadastre.core.text.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a model is told of one column.
 *
 * @param facts by the key under which an answer may cite them, in the order in which they are shown
 * @param samples row values; none unless they were asked for
 */
public record Question(ColumnRef column, Map<String, Object> facts, List<String> samples) {
    private static final String SAMPLES = "samples";

    Map<String, Object> shown() {
        Map<String, Object> shown = new LinkedHashMap<>(facts);
        if (!samples.isEmpty()) {
            shown.put(SAMPLES, samples);
        }
        return shown;
    }

    /** It leaves the samples out, since a short value can be found again from its hash. */
    String hash() {
        return Hashes.shortHex(Json.oneLine(List.of(column, facts, samples.isEmpty())));
    }

    /** The same, fit to print. */
    public Question withSamplesHidden() {
        return new Question(column, facts, Collections.nCopies(samples.size(), "(a row value)"));
    }

    @Override
    public String toString() {
        return column.toString();
    }
}
