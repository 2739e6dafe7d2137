package dev.cadastre.core.support;

import org.jspecify.annotations.Nullable;

/** Gives one instance for equal values. Files and events repeat their names, and a server holds them all. */
public final class Recent<T> {
    // Threads share it without a lock. The values never change, and losing a race costs only a copy.
    private final @Nullable Object[] values = new Object[1 << 16];

    @SuppressWarnings("unchecked")
    public T shared(T value) {
        int slot = value.hashCode() & (values.length - 1);
        Object known = values[slot];
        if (known != null && known.equals(value)) {
            return (T) known;
        }
        values[slot] = value;
        return value;
    }
}
