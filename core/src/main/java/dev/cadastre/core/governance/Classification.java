package dev.cadastre.core.governance;

import dev.cadastre.core.text.Words;
import org.jspecify.annotations.Nullable;

/** How carefully a column must be handled, least strict first. */
public enum Classification {
    PUBLIC,
    INTERNAL,
    PERSONAL,
    SENSITIVE;

    public boolean isStricterThan(Classification other) {
        return compareTo(other) > 0;
    }

    /** Null when both are. */
    public static @Nullable Classification strictest(@Nullable Classification one, @Nullable Classification other) {
        return one == null || (other != null && other.isStricterThan(one)) ? other : one;
    }

    /** Whether values such as those of partitions may be stored and shown. */
    public boolean letsValuesOut() {
        return !isStricterThan(INTERNAL);
    }

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
