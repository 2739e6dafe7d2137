package dev.cadastre.core.project;

/** What a caller may do on the server. */
public enum ServerRole {
    /** Reads the catalog, its lineage and the metrics. */
    READER,
    /** Sends lineage events, and reads nothing. */
    PRODUCER,
    /** Looks after the catalog, and so reads it too. */
    STEWARD,
    /** A query engine, which neither reads the catalog nor sends events. */
    ENGINE;

    public boolean covers(ServerRole needed) {
        return this == needed || (this == STEWARD && needed == READER);
    }
}
