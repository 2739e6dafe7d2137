package dev.cadastre.core.run;

import dev.cadastre.core.schema.Schema;

/** Executes statements. */
public interface PipelineEngine {
    /**
     * What a statement did.
     *
     * @param rows how many it wrote, changed or deleted
     * @param committed false when it left the table as it was
     * @param schema that of the table afterwards
     */
    record Written(long rows, boolean committed, Schema schema) {}

    /**
     * Commits the whole result at once, or nothing.
     *
     * @throws CadastreException with no row value in it
     */
    Written execute(Step step);
}
