package dev.cadastre.core.governance;

import dev.cadastre.core.text.Words;

/** Where a description came from. */
public enum Provenance {
    HUMAN,
    IMPORTED,
    INHERITED,
    MODEL_DRAFTED_HUMAN_APPROVED;

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
