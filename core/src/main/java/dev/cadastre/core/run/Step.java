package dev.cadastre.core.run;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.pipeline.Pipeline;
import java.util.List;

/**
 * A pipeline, with its names resolved.
 *
 * @param reads the target is among them only when its own rows are read
 */
public record Step(Pipeline pipeline, Action action, Mention target, List<Mention> reads) {
    /** What a statement does to its table. */
    public enum Action {
        CREATE,
        CREATE_IF_MISSING,
        REPLACE,
        APPEND,
        /** MERGE, UPDATE or DELETE. */
        CHANGE;

        public boolean makesTable() {
            return this == CREATE || this == CREATE_IF_MISSING || this == REPLACE;
        }
    }

    /** A table, and the parts of its name as the statement writes them. */
    public record Mention(DatasetName dataset, List<String> written) {}

    public String name() {
        return pipeline.name();
    }

    public boolean reads(DatasetName dataset) {
        return reads.stream().anyMatch(read -> read.dataset().equals(dataset));
    }

    public CadastreException targetExists() {
        return new CadastreException(
                ErrorCode.USAGE,
                pipeline.place() + ": " + target.dataset() + " exists already.",
                "Write CREATE OR REPLACE TABLE to replace its rows on every run.");
    }
}
