package dev.cadastre.core.model;

import org.jspecify.annotations.Nullable;

/**
 * How one question ended.
 *
 * @param problem why there is no answer, and empty when there is one
 * @param recorded whether it was taken from a recording
 */
public record Reply(State state, @Nullable Answer answer, String problem, String remedy, boolean recorded) {
    /** A refusal is the model's doing, and a failure the server's. */
    public enum State {
        ANSWERED,
        REFUSED,
        FAILED
    }

    static Reply of(Answer answer, boolean recorded) {
        return new Reply(State.ANSWERED, answer, "", "", recorded);
    }

    static Reply refused(String problem, boolean recorded) {
        return new Reply(State.REFUSED, null, problem, "Describe the column by hand, or try another model.", recorded);
    }

    static Reply failed(String problem, String remedy) {
        return new Reply(State.FAILED, null, problem, remedy, false);
    }
}
