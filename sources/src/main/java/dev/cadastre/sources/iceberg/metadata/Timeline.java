package dev.cadastre.sources.iceberg.metadata;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table's snapshots, and the log of which was the head of the main branch from when. */
final class Timeline {
    private final Map<Long, Snapshot> snapshots = new HashMap<>();
    private final List<Head> log = new ArrayList<>();
    /** Remembered, since a stream that commits nothing for months leaves a long line of empty snapshots. */
    private final Map<Long, Snapshot> origins = new HashMap<>();

    private record Head(long snapshotId, long sinceMillis) {}

    void readSnapshots(JsonParser parser) throws IOException {
        Json.array(parser);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Snapshot snapshot = Snapshot.read(parser);
            snapshots.put(snapshot.id(), snapshot);
        }
    }

    void readLog(JsonParser parser) throws IOException {
        Json.array(parser);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Json.object(parser);
            Long id = null;
            Long since = null;
            for (String key = Json.nextKey(parser); key != null; key = Json.nextKey(parser)) {
                switch (key) {
                    case "snapshot-id" -> id = Json.longInteger(parser);
                    case "timestamp-ms" -> since = Json.longInteger(parser);
                    default -> parser.skipChildren();
                }
            }
            log.add(new Head(
                    Json.required(id, "a log entry", "snapshot-id"),
                    Json.required(since, "a log entry", "timestamp-ms")));
        }
    }

    Map<Long, Snapshot> snapshots() {
        return snapshots;
    }

    /** The latest moment at which the rows can have changed, which is known even when that snapshot has expired. */
    Instant unchangedSince(Snapshot current) {
        Instant changed = lastDataChange(current);
        return changed != null ? changed : originOfRows(current).takenAt();
    }

    Snapshot current(long id) {
        Snapshot snapshot = snapshots.get(id);
        if (snapshot == null) {
            throw new InvalidMetadataException("its current snapshot " + id + " is not among its snapshots");
        }
        return snapshot;
    }

    long publishedMillis(Snapshot current) {
        return isLogged(current) ? log.get(log.size() - 1).sinceMillis() : current.timestampMillis();
    }

    /**
     * When readers of the main branch last came to see other rows. So a rollback, or the publishing of a branch, counts
     * at the moment when it was done. Null if no rows were ever written, or the snapshot that did so has expired.
     */
    @Nullable
    Instant lastDataChange(Snapshot current) {
        Snapshot head = current;
        long since = publishedMillis(current);
        for (int index = isLogged(current) ? log.size() - 2 : -1; index >= 0; index--) {
            Snapshot earlier = snapshots.get(log.get(index).snapshotId());
            if (earlier == null) {
                break;
            }
            if (originOfRows(earlier).id() != originOfRows(head).id()) {
                return Instant.ofEpochMilli(since);
            }
            head = earlier;
            since = log.get(index).sinceMillis();
        }
        Snapshot origin = originOfRows(head);
        return changesRows(origin)
                ? Instant.ofEpochMilli(origin.id() == head.id() ? since : origin.timestampMillis())
                : null;
    }

    /** The nearest ancestor that changed rows, or else the oldest that is left. */
    private Snapshot originOfRows(Snapshot start) {
        List<Snapshot> passed = new ArrayList<>();
        Snapshot snapshot = start;
        // Bounded, since damaged metadata may make a snapshot its own ancestor.
        while (passed.size() < snapshots.size() && !origins.containsKey(snapshot.id()) && !changesRows(snapshot)) {
            Snapshot parent = parentOf(snapshot);
            if (parent == null) {
                break;
            }
            passed.add(snapshot);
            snapshot = parent;
        }
        Snapshot origin = origins.getOrDefault(snapshot.id(), snapshot);
        for (Snapshot descendant : passed) {
            origins.put(descendant.id(), origin);
        }
        return origin;
    }

    private boolean changesRows(Snapshot snapshot) {
        if (snapshot.addsOrRemoves() || snapshot.isCompaction()) {
            return snapshot.addsOrRemoves();
        }
        // Its summary counts no change. That is believed unless its total tells otherwise.
        Snapshot parent = parentOf(snapshot);
        if (parent == null) {
            return snapshot.parentId() == null && !"0".equals(snapshot.totalRecords());
        }
        return !Objects.equals(parent.totalRecords(), snapshot.totalRecords());
    }

    private @Nullable Snapshot parentOf(Snapshot snapshot) {
        return snapshot.parentId() == null ? null : snapshots.get(snapshot.parentId());
    }

    private boolean isLogged(Snapshot current) {
        return !log.isEmpty() && log.get(log.size() - 1).snapshotId() == current.id();
    }
}
