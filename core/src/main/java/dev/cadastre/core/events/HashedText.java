package dev.cadastre.core.events;

import dev.cadastre.core.text.Hashes;
import dev.cadastre.core.text.Json;
import java.util.Arrays;
import java.util.Base64;

/** A schema, a column facet or a query, as JSON. It is stored once, however many events repeat it. */
public record HashedText(String hash, String json) {
    static HashedText of(Object value) {
        String json = Json.oneLine(value);
        return new HashedText(hashOf(json), json);
    }

    static String hashOf(String text) {
        return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(Hashes.of(text), 15));
    }
}
