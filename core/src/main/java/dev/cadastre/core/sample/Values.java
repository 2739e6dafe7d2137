package dev.cadastre.core.sample;

import java.util.List;

/**
 * What one field held in a sample.
 *
 * @param texts one for each value, and for each item of a list. Dates and times are ISO 8601, numbers have no exponent,
 *     a map of plain values or a variant is JSON, and bytes are their text when they are UTF-8. A long one is cut
 * @param nulls how many more were null
 * @param cut how many of the texts were cut
 */
public record Values(List<String> texts, int nulls, int cut) {
    /** Counts alone, so that no message can come to hold a value. */
    @Override
    public String toString() {
        return texts.size() + " values and " + nulls + " nulls";
    }
}
