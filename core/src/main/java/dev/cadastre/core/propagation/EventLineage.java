package dev.cadastre.core.propagation;

import dev.cadastre.core.lineage.FixedLineage;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.source.ObservedDataset;
import java.util.Collection;

/** The way to the lineage that events show, which lies in the store. */
@FunctionalInterface
public interface EventLineage {
    /** For a check that reads only the project and the sources. */
    EventLineage NONE = tables -> FixedLineage.NONE;

    /** The lineage, with its names matched to these tables and to those that scans have recorded. */
    Lineage given(Collection<ObservedDataset> tables);
}
