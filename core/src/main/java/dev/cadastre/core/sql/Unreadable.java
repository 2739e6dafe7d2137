package dev.cadastre.core.sql;

/** Ends the reading of a statement, which is then guessed at. Its message is a clause that quotes none of the text. */
final class Unreadable extends RuntimeException {
    /** Keeps the parser and the tracer, which both recurse, within about half of a thread's usual stack. */
    static final int DEPTH_LIMIT = 250;

    private final int offset;

    Unreadable(String reason, int offset) {
        super(reason, null, false, false);
        this.offset = offset;
    }

    static Unreadable tooDeep(int offset) {
        return new Unreadable("it is nested more than " + DEPTH_LIMIT + " levels deep", offset);
    }

    String sentence() {
        return "The SQL is not understood: " + getMessage() + ".";
    }

    int offset() {
        return offset;
    }
}
