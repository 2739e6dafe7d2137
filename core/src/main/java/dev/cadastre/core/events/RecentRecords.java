package dev.cadastre.core.events;

import java.util.HashMap;
import java.util.Map;

/**
 * The records that a writer merged last, so that the next event need not decode them. Each is kept under its whole
 * document, so neither another writer nor a failed commit can make one stale. One thread uses it at a time.
 */
public final class RecentRecords {
    private static final int MOST_CHARACTERS = 4 << 20;

    private final Map<String, LineageRecord> byDocument = new HashMap<>();
    private int characters;

    /** The record is the caller's to change. */
    LineageRecord take(String document) {
        LineageRecord kept = byDocument.remove(document);
        if (kept == null) {
            return LineageRecord.decode(document);
        }
        characters -= document.length();
        return kept;
    }

    void keep(String document, LineageRecord merged) {
        if (characters > MOST_CHARACTERS) {
            byDocument.clear();
            characters = 0;
        }
        characters += document.length();
        byDocument.put(document, merged);
    }
}
