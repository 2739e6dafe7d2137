package dev.cadastre.core.graph;

import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.project.Project;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A project's lineage as its files and known datasets give it. It never changes, and any thread may use it. */
public final class Atlas {
    private Atlas() {}

    /** Reads pipelines/. The governance must hold every file. */
    public static Atlas of(Project project, Governance governance, KnownDatasets known) {
        throw new UnsupportedOperationException();
    }

    /** Every {@code file-invalid} in pipelines/. */
    public List<Finding> faults() {
        throw new UnsupportedOperationException();
    }

    /** Throws {@link CadastreException}, with DATASET_NOT_FOUND or USAGE, when the request fits nothing or several. */
    public Walk walk(Lineage observed, WalkRequest request) {
        throw new UnsupportedOperationException();
    }

    public Impact impact(Lineage observed, String dataset, @Nullable String column) {
        throw new UnsupportedOperationException();
    }
}
