package dev.cadastre.core.trust;

import java.util.List;

/** The evidence is whole sentences, of which there is at least one. */
public record Answer(Question question, Reply reply, List<String> evidence) {
    /** Best first. */
    public enum Reply {
        YES,
        /** Worth knowing, and no reason to stay away: silver, or personal data. */
        CAUTION,
        UNKNOWN,
        NO
    }
}
