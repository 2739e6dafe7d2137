package dev.cadastre.core.error;

/** The stable code of a failure, and the party at fault. */
public enum ErrorCode {
    USAGE(Party.USER),
    PROJECT_NOT_FOUND(Party.USER),
    FILE_INVALID(Party.USER),
    SETTING_INVALID(Party.USER),
    DATASET_NOT_FOUND(Party.USER),
    NOT_SCANNED(Party.USER),
    STORE_FAILED(Party.OUTSIDE),
    FILE_ACCESS(Party.OUTSIDE),
    GIT_FAILED(Party.OUTSIDE),
    SOURCE_UNREADABLE(Party.OUTSIDE),
    /** The source did not take a change. */
    COMMIT_FAILED(Party.OUTSIDE),
    /** The source may or may not have taken a change. */
    COMMIT_OUTCOME_UNKNOWN(Party.OUTSIDE),
    MODEL_FAILED(Party.OUTSIDE),
    /** What was to be approved has changed since it was proposed. */
    PROPOSAL_STALE(Party.USER),
    INTERNAL(Party.CADASTRE);

    /** Who has to act. */
    public enum Party {
        USER,
        OUTSIDE,
        CADASTRE
    }

    private final Party party;

    ErrorCode(Party party) {
        this.party = party;
    }

    public Party party() {
        return party;
    }
}
