package dev.cadastre.core.health;

import dev.cadastre.core.name.DatasetName;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The readings that {@code monitor} has taken. Any thread may use it. */
public interface HealthStore extends AutoCloseable {
    /** In one transaction, each dataset's readings join its history, and become its latest unless newer ones came first. */
    void record(Map<DatasetName, List<Reading>> readings);

    /** What the last monitoring of each dataset found. */
    Map<DatasetName, List<Reading>> latest();

    /** The same for a few datasets, at a cost that does not grow with the estate. */
    Map<DatasetName, List<Reading>> latest(Collection<DatasetName> datasets);

    /** One rule's readings, the newest first. */
    List<Reading> history(DatasetName dataset, String rule, int limit);

    /** The newest first. */
    List<Reading> history(DatasetName dataset, int limit);

    /** Forgets older history, and keeps the latest readings. */
    void prune(Instant before);

    /** Forgets the older readings that only repeat a state which the same day has already shown. */
    void thin(Instant before);

    /** To be called before the readings that show these columns' values are recorded. */
    void noteShown(Collection<Shown> columns);

    Set<Shown> shown();

    /** Erases the evidence and the figures of those rules, in the history too, and the values in every alert that waits. The states stay. */
    void purge(Collection<Shown> columns);

    @Override
    void close();
}
