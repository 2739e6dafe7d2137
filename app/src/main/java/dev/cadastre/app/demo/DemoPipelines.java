package dev.cadastre.app.demo;

import dev.cadastre.app.rows.PipelineRunner;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.run.Run;
import dev.cadastre.core.run.RunPlan;
import dev.cadastre.sources.Sources;
import dev.cadastre.store.SqlEventStore;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** Builds the demo's derived tables as `run` does, so that it has runs and lineage from the start. */
final class DemoPipelines {
    private DemoPipelines() {}

    static void run(Path folder) {
        Project project = Project.open(folder);
        RunPlan plan;
        try (Connections connections = new Connections(project, new Sources(Map.of(), false))) {
            plan = RunPlan.of(connections, List.of());
        }
        Run.Report report = new PipelineRunner(
                        project,
                        Map.of(),
                        () -> new SqlEventStore(project.store(), folder, text -> text),
                        Clock.systemUTC())
                .run(plan, null, outcome -> {
                    if (outcome.failure() != null) {
                        throw outcome.failure();
                    }
                });
        if (report.unrecorded() != null) {
            throw report.unrecorded();
        }
    }
}
