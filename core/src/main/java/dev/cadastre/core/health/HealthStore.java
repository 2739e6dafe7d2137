package dev.cadastre.core.health;

import dev.cadastre.core.name.DatasetName;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The readings that {@code monitor} has taken. Any thread may use it. */
public interface HealthStore extends AutoCloseable {
    /** In one transaction, each dataset's readings become its latest, and join its history. */
    void record(Map<DatasetName, List<Reading>> readings);

    /** What the last monitoring of each dataset found. */
    Map<DatasetName, List<Reading>> latest();

    /** The newest first. */
    List<Reading> history(DatasetName dataset, int limit);

    /** Forgets older history, and keeps the latest readings. */
    void prune(Instant before);

    @Override
    void close();
}
