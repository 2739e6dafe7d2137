package dev.cadastre.core.events;

import java.time.Instant;
import java.util.List;

/** The events in the store. Any thread may use it, and other processes may write to it. */
public interface EventStore extends AutoCloseable {
    /** Records all of them in one durable transaction, or throws {@link CadastreException} and records none. */
    void append(List<LineageEvent> events);

    /** Forgets the runs whose last event is older, and says how many. Edges and their last-seen times stay. */
    int prune(Instant before);

    @Override
    void close();
}
