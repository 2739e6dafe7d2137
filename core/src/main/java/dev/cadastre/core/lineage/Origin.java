package dev.cadastre.core.lineage;

/** Who says that an edge exists. */
public enum Origin {
    /** An OpenLineage event, or the SQL in one. */
    OBSERVED,
    /** The SQL of a pipeline or a view. */
    PARSED,
    /** {@code upstream} in a governance file. */
    DECLARED
}
