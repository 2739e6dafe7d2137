package dev.cadastre.core.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.text.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;

/** A schema, a column facet or a query, as JSON. It is stored once, however many events repeat it. */
public record HashedText(String hash, String json) {
    static HashedText of(Object value) {
        String json = Json.oneLine(value);
        return new HashedText(hashOf(json), json);
    }

    static String hashOf(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(digest, 15));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
