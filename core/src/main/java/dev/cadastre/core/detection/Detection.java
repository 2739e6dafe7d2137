package dev.cadastre.core.detection;

import dev.cadastre.core.governance.Classification;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One kind of value that a column seems to hold.
 *
 * @param confidence from 0 to 1
 * @param share of the sampled values that hold one; null when no value was looked at
 * @param reason a sentence with no value in it
 */
public record Detection(
        String valueClass,
        Classification level,
        double confidence,
        @Nullable Double share,
        String reason) {
    public static final Comparator<Detection> MOST_CONFIDENT_FIRST =
            Comparator.comparing(Detection::confidence).reversed().thenComparing(Detection::valueClass);
}
