package dev.cadastre.app.server.state;

import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.project.InvalidProjectException;
import dev.cadastre.core.project.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows cadastre.yaml alone. It is silent about faults, which {@link LiveProject} reports. */
public final class SettingsWatch {
    private final Path folder;
    private final FileWatch file;

    private record Reading(@Nullable Project project, List<Finding> faults) {}

    public SettingsWatch(Path folder) {
        this.folder = folder;
        this.file = new FileWatch(folder, Project.FILE_NAMES);
    }

    /** The settings, if they have changed and are valid. */
    public Optional<Project> changed() throws InterruptedException {
        return file.readIfChanged(
                        this::read, reading -> reading.faults().stream().anyMatch(Finding::isUnreadableFile))
                .map(Reading::project);
    }

    private Reading read() {
        try {
            return new Reading(Project.open(folder), List.of());
        } catch (InvalidProjectException invalid) {
            return new Reading(null, invalid.findings());
        }
    }
}
