package dev.cadastre.core.events;

/** Where a run stands. Of two events at one time, that with the later constant counts. */
public enum RunState {
    OTHER,
    START,
    RUNNING,
    COMPLETE,
    ABORT,
    FAIL;

    public boolean hasEnded() {
        return compareTo(COMPLETE) >= 0;
    }
}
