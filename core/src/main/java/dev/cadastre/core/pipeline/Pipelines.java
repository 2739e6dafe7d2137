package dev.cadastre.core.pipeline;

import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.project.Project;
import java.util.List;

/**
 * A project's pipelines.
 *
 * @param all those that write something, by name. One that could not be parsed is among them
 * @param faults a {@code file-invalid} for each file that is no pipeline
 */
public record Pipelines(List<Pipeline> all, List<Finding> faults) {
    public static Pipelines read(Project project) {
        throw new UnsupportedOperationException();
    }
}
