package dev.cadastre.core.yaml;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of a YAML file. Every scalar stays text, so {@code no} and {@code 1.10} are read as they were typed. */
public sealed interface Node {
    /** Counted from 1. */
    int line();

    /** Whether this is YAML's way to say "no value", or only white space. */
    default boolean isBlank() {
        return false;
    }

    /**
     * Text.
     *
     * @param plain whether it stood without quotes
     */
    record Scalar(String text, boolean plain, int line) implements Node {
        @Override
        public boolean isBlank() {
            return text.isBlank() || (plain && (text.equals("~") || text.equalsIgnoreCase("null")));
        }
    }

    record Sequence(List<Node> items, int line) implements Node {}

    record Entry(Scalar key, Node value) {}

    /** Keys in the order of the file, repeated ones included. Look-ups ignore the key's case. */
    record Mapping(List<Entry> entries, int line) implements Node {
        public @Nullable Entry entry(String key) {
            for (int index = 0; index < entries.size(); index++) {
                Entry entry = entries.get(index);
                if (entry.key.text.length() == key.length()
                        && (entry.key.text.equals(key) || entry.key.text.equalsIgnoreCase(key))) {
                    return entry;
                }
            }
            return null;
        }

        /** The value under a key, or null when it is absent or blank. */
        public @Nullable Node get(String key) {
            Entry entry = entry(key);
            return entry == null || entry.value.isBlank() ? null : entry.value;
        }

        public @Nullable String text(String key) {
            return get(key) instanceof Scalar scalar ? scalar.text.strip() : null;
        }

        public Mapping mapping(String key) {
            return get(key) instanceof Mapping mapping ? mapping : new Mapping(List.of(), line);
        }

        /** The items under a key. A lone scalar counts as a list of one. */
        public List<Node> items(String key) {
            Node value = get(key);
            if (value instanceof Sequence sequence) {
                return sequence.items;
            }
            return value instanceof Scalar ? List.of(value) : List.of();
        }

        /** The stripped texts of {@link #items}, for a key that its format allows only scalars. */
        public List<String> texts(String key) {
            return items(key).stream()
                    .map(item -> ((Scalar) item).text().strip())
                    .toList();
        }

        /** The line of a key, or of this mapping when it is absent. */
        public int lineOf(String key) {
            Entry entry = entry(key);
            return entry == null ? line : entry.key.line;
        }
    }
}
