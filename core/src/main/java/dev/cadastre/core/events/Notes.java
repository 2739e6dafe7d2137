package dev.cadastre.core.events;

import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Tree;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Values by key, of which the newest counts. A tie goes by the value, so the order of arrival never matters. */
public final class Notes {
    /** What stands before the name of an unknown facet. */
    static final String FACET = "facet:";

    private record Note(Instant time, @Nullable Object value) {
        boolean beats(Note other) {
            int order = time.compareTo(other.time);
            return order != 0 ? order > 0 : json().compareTo(other.json()) > 0;
        }

        private String json() {
            return value == null ? "" : Json.oneLine(value);
        }
    }

    private final Map<String, Note> notes = new TreeMap<>();

    /** A null value deletes what is older. */
    void put(String key, Instant time, @Nullable Object value) {
        notes.merge(key, new Note(time, value), (old, offered) -> offered.beats(old) ? offered : old);
    }

    void putAll(Map<String, ? extends @Nullable Object> values, Instant time) {
        values.forEach((key, value) -> put(key, time, value));
    }

    public @Nullable Object get(String key) {
        Note note = notes.get(key);
        return note == null ? null : note.value();
    }

    @Nullable
    Instant timeOf(String key) {
        Note note = notes.get(key);
        return note == null ? null : note.time();
    }

    Set<String> keys() {
        return notes.keySet();
    }

    /** Adds each value to a JSON object, and unknown facets under {@code facets}. */
    Json.Members addTo(Json.Members json) {
        Map<String, Object> facets = new TreeMap<>();
        notes.forEach((key, note) -> {
            if (key.startsWith(FACET) && note.value() != null) {
                facets.put(key.substring(FACET.length()), note.value());
            } else {
                json.withAny(key, note.value());
            }
        });
        return json.withAny("facets", facets.isEmpty() ? null : facets);
    }

    Object encode() {
        Json.Members json = Json.object();
        notes.forEach((key, note) -> json.with(key, Arrays.asList(EventTimes.encode(note.time()), note.value())));
        return json;
    }

    void decode(Tree stored) {
        stored.forEachMember((key, note) -> notes.put(
                key, new Note(EventTimes.decode(note.at(0)), note.at(1).value())));
    }
}
