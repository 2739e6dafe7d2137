package dev.cadastre.core.detect;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.cadastre.core.text.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A column's JSON, taken apart so that each key can be judged as a column of its own. */
final class JsonValues {
    /** Past these, keys are data, such as IDs, and their values are pooled under no name. */
    private static final int MOST_KEYS = 500;

    private static final int DEEPEST = 30;
    private static final Set<String> LABELS = Set.of("name", "key", "type", "field", "label", "system");

    /** One key, wherever it stands at one path. Lists are seen through. */
    static final class Key {
        final Map<String, Key> members = new LinkedHashMap<>();
        final List<String> texts = new ArrayList<>();
    }

    /** Its own texts are the values that are no JSON, and the items of a plain list. */
    final Key root = new Key();
    /** Every key as a text, since a map may be keyed by email addresses. */
    final List<String> keys = new ArrayList<>();

    private int known;

    JsonValues(List<String> texts) {
        texts.forEach(text -> add(text, root, 0));
    }

    private void add(String text, Key key, int depth) {
        String bare = text.strip();
        if (depth > DEEPEST || !(bare.startsWith("{") || bare.startsWith("[")) || !parse(bare, key, depth)) {
            key.texts.add(text);
        }
    }

    /** False for what is cut short or no JSON. What was read up to there is kept. */
    private boolean parse(String json, Key key, int depth) {
        try (JsonParser parser = Tree.PARSERS.createParser(json)) {
            parser.enable(JsonParser.Feature.ALLOW_SINGLE_QUOTES);
            while (parser.nextToken() != null) {
                read(parser, key, depth + 1);
            }
            return true;
        } catch (IOException notJson) {
            return false;
        }
    }

    private void read(JsonParser parser, Key key, int depth) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isStructStart() && depth > DEEPEST) {
            throw new IOException("It is nested too deep to be read as anything but text.");
        } else if (token == JsonToken.START_OBJECT) {
            readMembers(parser, key, depth);
        } else if (token == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                read(parser, key, depth + 1);
            }
        } else if (token != JsonToken.VALUE_NULL) {
            add(parser.getText(), key, depth);
        }
    }

    /** In {"name": "ssn", "value": ...} the first member is the key of the second. */
    private void readMembers(JsonParser parser, Key key, int depth) throws IOException {
        String label = null;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            keys.add(name);
            if (parser.nextToken() == JsonToken.VALUE_STRING && LABELS.contains(name)) {
                label = parser.getText();
            }
            Key member = member(key, name);
            if (label != null && name.equals("value") && parser.currentToken().isScalarValue()) {
                read(parser, member(key, label), depth + 1);
            }
            read(parser, member, depth + 1);
        }
    }

    private Key member(Key key, String name) {
        return key.members.computeIfAbsent(known < MOST_KEYS || key.members.containsKey(name) ? name : "", unused -> {
            known++;
            return new Key();
        });
    }
}
