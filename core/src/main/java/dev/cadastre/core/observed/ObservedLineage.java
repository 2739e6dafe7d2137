package dev.cadastre.core.observed;

import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.project.Project;

/** Follows the store's events in memory. Any thread may use it. */
public final class ObservedLineage {
    public ObservedLineage(EventStore store) {}

    /**
     * The lineage of at least every event that was committed, by any process, before this call. It is cheap while the
     * project and the known datasets are the same objects as in the call before.
     */
    public Lineage current(Project project, KnownDatasets known) {
        throw new UnsupportedOperationException();
    }
}
