package dev.cadastre.core.observed;

import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.project.Project;
import org.jspecify.annotations.Nullable;

/** Follows the store's events in memory. Any thread may use it. */
public final class ObservedLineage {
    private record Naming(Project project, KnownDatasets known, Resolver resolver) {}

    private final ObservedGraph graph;
    private @Nullable Naming naming;

    /** The store must stay open while this, or what it gives, is in use. */
    public ObservedLineage(EventStore store) {
        this.graph = new ObservedGraph(store);
    }

    /**
     * The lineage of at least every event that was committed, by any process, before this call. It is cheap while the
     * project and the known datasets are the same objects as in the call before.
     */
    @SuppressWarnings("ReferenceEquality")
    public synchronized ObservedGraph current(Project project, KnownDatasets known) {
        Naming before = naming;
        Naming now = before != null && before.project() == project && before.known() == known
                ? before
                : new Naming(project, known, new Resolver(project, known));
        naming = now;
        graph.catchUp(known, now.resolver(), now != before);
        return graph;
    }
}
