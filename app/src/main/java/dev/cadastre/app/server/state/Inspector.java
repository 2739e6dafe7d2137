package dev.cadastre.app.server.state;

import dev.cadastre.core.check.CheckReport;
import dev.cadastre.core.monitor.MonitorReport;
import dev.cadastre.core.project.Project;

/** Does what the commands of these names do, for everything in a project. */
public interface Inspector {
    MonitorReport monitor(Project project);

    /** With the rules that need the store, and the project's baseline. */
    CheckReport check(Project project);
}
