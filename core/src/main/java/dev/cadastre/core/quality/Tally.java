package dev.cadastre.core.quality;

/** The rows of one group that are in a rule's window, and how many of them offend. */
record Tally(long rows, long offending) {
    static final Tally NONE = new Tally(0, 0);

    Tally plus(Tally other) {
        return new Tally(rows + other.rows, offending + other.offending);
    }
}
