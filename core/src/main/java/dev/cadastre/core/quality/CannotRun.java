package dev.cadastre.core.quality;

import dev.cadastre.core.text.Words;
import java.time.Duration;

/** Stops one rule, or one query, and leaves the others. Its message is a sentence or two with no row value. */
public final class CannotRun extends RuntimeException {
    private final boolean late;

    public CannotRun(String reason) {
        this(reason, false);
    }

    private CannotRun(String reason, boolean late) {
        super(reason);
        this.late = late;
    }

    public static CannotRun after(Duration limit) {
        return new CannotRun(
                "It was stopped after " + Words.count(limit.toSeconds(), "second")
                        + ". Give the rule a longer timeout.",
                true);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    boolean isLate() {
        return late;
    }
}
