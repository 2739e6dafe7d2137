package dev.cadastre.core.events;

import dev.cadastre.core.project.LineageSettings;
import java.util.List;

/** Reads OpenLineage's JSON. Any thread may use it. */
public final class EventReader {
    /** The largest body or event, after unzipping. */
    public static final int MAX_BYTES = 64 << 20;

    /** The sound events of a batch, and what is wrong with each of the others. */
    public record Batch(List<LineageEvent> events, List<Rejection> rejections) {}

    /** A bad event, by its index in its batch, counted from 0. */
    public record Rejection(int index, String reason) {}

    public EventReader(LineageSettings settings) {}

    /** Reads one event, or throws {@link BadEventException}. */
    public LineageEvent one(byte[] json) {
        throw new UnsupportedOperationException();
    }

    /** Reads an array of events. It throws {@link BadEventException} only when there is no array to read. */
    public Batch batch(byte[] json) {
        throw new UnsupportedOperationException();
    }
}
