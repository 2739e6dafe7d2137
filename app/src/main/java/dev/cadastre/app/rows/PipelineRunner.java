package dev.cadastre.app.rows;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.run.Journal;
import dev.cadastre.core.run.Outcome;
import dev.cadastre.core.run.Run;
import dev.cadastre.core.run.RunPlan;
import dev.cadastre.engines.run.DuckDbEngine;
import dev.cadastre.sources.Sources;
import java.time.Clock;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a plan on DuckDB, over the project's Iceberg sources. */
public record PipelineRunner(
        Project project, Map<String, String> environment, Supplier<EventStore> store, Clock clock) {
    private static final long LEAST_MEBIBYTES = 512;

    /** The memory is DuckDB's, and null for as much as a third of Java's limit. */
    public Run.Report run(RunPlan plan, @Nullable String memory, Consumer<Outcome> listener) {
        Sources sources = new Sources(environment, false);
        String limit = requireNonNullElse(
                memory, Math.max(LEAST_MEBIBYTES, (Runtime.getRuntime().maxMemory() / 3) >> 20) + "MiB");
        try (DuckDbEngine engine = new DuckDbEngine(
                        source -> sources.openTables(project.source(source), project.folder()), limit);
                Journal journal = new Journal(project.lineage(), store)) {
            return Run.execute(plan, engine, journal, clock, listener);
        }
    }
}
