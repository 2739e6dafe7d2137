package dev.cadastre.core.lineage;

/** How an input column bears on an output column, closest first. */
public enum Flow {
    /** The value as it is, perhaps under another name. */
    COPY,
    /** The value goes into the result: a function, a cast, a hash, or an aggregate such as max. */
    TRANSFORM,
    /** The values are only counted. This is direct use, but no value gets through. */
    COUNT,
    /** It decides which value is taken, and is not in it: a condition, a window's key, a join or a filter. */
    INDIRECT;

    public boolean isDirect() {
        return this != INDIRECT;
    }

    public boolean carriesValue() {
        return this == COPY || this == TRANSFORM;
    }

    /** The flow along two steps, one after the other. */
    public Flow then(Flow next) {
        return compareTo(next) >= 0 ? this : next;
    }
}
