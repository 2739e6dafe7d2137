package dev.cadastre.core.sql;

/** Ends the reading of a statement, which is then guessed at. Its message is a clause that quotes none of the text. */
final class Unreadable extends RuntimeException {
    private final int offset;

    Unreadable(String reason, int offset) {
        super(reason, null, false, false);
        this.offset = offset;
    }

    String sentence() {
        return "The SQL is not understood: " + getMessage() + ".";
    }

    int offset() {
        return offset;
    }
}
