package dev.cadastre.core.events;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cadastre.core.project.LineageSettings;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipException;

/** Records the events in files of any size, a group at a time. A bad event is reported, and the rest are kept. */
public final class EventLoad {
    private static final int MOST_REASONS = 1_000;
    private static final int GROUP_EVENTS = 2_000;
    private static final int GROUP_BYTES = 16 << 20;

    /** A bad event, by the line that it starts on. */
    public record Rejection(String file, int line, String reason) {}

    private final EventReader reader;
    private final EventStore store;
    private final List<LineageEvent> group = new ArrayList<>();
    private final List<Rejection> rejections = new ArrayList<>();
    private long groupBytes;
    private long accepted;
    private long rejected;

    public EventLoad(LineageSettings settings, EventStore store) {
        this.reader = new EventReader(settings);
        this.store = store;
    }

    /** Reads a stream to its end. The last events are stored only by {@link #finish}. */
    public void read(String file, InputStream content) throws IOException {
        int line = 1;
        try {
            EventFrames frames = new EventFrames(content);
            for (EventFrames.Frame frame = frames.next(); frame != null; frame = frames.next()) {
                take(file, frame);
                line = frames.line();
            }
            if (frames.inArray()) {
                reject(file, frames.line(), "The file ends before its array does, so events may be missing.");
            }
        } catch (ZipException | EOFException damaged) {
            reject(file, line, "The gzip data is damaged or cut short, so events may be missing.");
        }
    }

    public void finish() {
        store.append(group);
        accepted += group.size();
        group.clear();
        groupBytes = 0;
    }

    public long accepted() {
        return accepted;
    }

    public long rejected() {
        return rejected;
    }

    /** The first thousand. */
    public List<Rejection> rejections() {
        return rejections;
    }

    private void take(String file, EventFrames.Frame frame) {
        byte[] json = frame.json();
        if (json == null) {
            reject(file, frame.line(), "The event is larger than the limit of 64 MB.");
        } else if (json[0] != '{') {
            reject(file, frame.line(), notAnObject(new String(json, ISO_8859_1)));
        } else {
            try {
                group.add(reader.one(json, frame.line()));
                groupBytes += json.length;
            } catch (BadEventException bad) {
                reject(file, frame.line(), bad.problem());
            }
        }
        if (group.size() >= GROUP_EVENTS || groupBytes >= GROUP_BYTES) {
            finish();
        }
    }

    private static String notAnObject(String text) {
        if (!text.contains("eventTime") || !text.contains("{")) {
            return "This is not a JSON object.";
        }
        return text.startsWith("\"") && text.contains("\\\"eventTime")
                ? "This event was saved as a JSON string. Unquote it: jq -r . FILE | cadastre events load -"
                : "Other text stands before this event, as in a log. Cut it off: grep -o '{\".*' FILE | cadastre events load -";
    }

    private void reject(String file, int line, String reason) {
        if (rejected++ < MOST_REASONS) {
            rejections.add(new Rejection(file, line, reason));
        }
    }
}
