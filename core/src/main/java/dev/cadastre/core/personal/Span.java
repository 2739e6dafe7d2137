package dev.cadastre.core.personal;

/**
 * A stretch of a text that holds a kind of value.
 *
 * @param end exclusive, in UTF-16 units
 * @param form what was recognised, for people, and never the value: "an IBAN with a valid checksum"
 */
public record Span(ValueClass valueClass, int start, int end, Strength strength, String form) {
    /** How much one span shows by itself, weakest first. */
    public enum Strength {
        /** Other things often look so: bare digits that pass a checksum. It takes a name, or most of a column. */
        POSSIBLE,
        /** Its form, or the words around it, make it more likely than not. */
        LIKELY,
        /** Hardly anything else looks so. */
        CERTAIN
    }
}
