package dev.cadastre.core.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A JSON value, or the lack of one. Asking it for what it does not have gives nothing, and never fails. */
public record Tree(@Nullable Object value) {
    public static final int LONGEST_TOKEN = 64 << 20;
    public static final int MAX_DEPTH = 10_000;

    public static final JsonFactory PARSERS = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(LONGEST_TOKEN)
                    .maxNameLength(LONGEST_TOKEN)
                    .maxNumberLength(LONGEST_TOKEN)
                    .maxNestingDepth(MAX_DEPTH)
                    .build())
            .build();

    private static final int DEEPEST_KEPT = 200;

    /** Chooses the members to build. The others are passed over. */
    @FunctionalInterface
    public interface Keys {
        /** The choice inside that member; null to leave it out. */
        @Nullable
        Keys under(String key);

        static Keys all() {
            return key -> all();
        }
    }

    /** Reads the first value of a text, and throws {@link UncheckedIOException} when that is not JSON. */
    public static Tree parse(String json) {
        try (JsonParser parser = PARSERS.createParser(json)) {
            return parser.nextToken() == null ? new Tree(null) : read(parser, Keys.all());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads the value that the parser stands at. */
    public static Tree read(JsonParser parser, Keys keys) throws IOException {
        return new Tree(read(parser, 0, keys));
    }

    private static @Nullable Object read(JsonParser parser, int depth, Keys keys) throws IOException {
        if (depth > DEEPEST_KEPT) {
            parser.skipChildren();
            return null;
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> readObject(parser, depth, keys);
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser, depth + 1, keys));
                }
                yield items;
            }
            case VALUE_STRING -> parser.getText();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> readNumber(parser);
            default -> null;
        };
    }

    private static Object readObject(JsonParser parser, int depth, Keys keys) throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            Keys inner = keys.under(key);
            if (inner != null) {
                members.put(key, read(parser, depth + 1, inner));
            } else {
                parser.skipChildren();
            }
        }
        return members;
    }

    private static @Nullable Object readNumber(JsonParser parser) throws IOException {
        if (parser.getTextLength() > 100) {
            return null;
        }
        if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return parser.getLongValue();
        }
        double number = parser.getDoubleValue();
        return Double.isFinite(number) ? number : null;
    }

    public Tree get(String key) {
        return new Tree(value instanceof Map<?, ?> members ? members.get(key) : null);
    }

    public Tree at(int index) {
        return new Tree(value instanceof List<?> items && index < items.size() ? items.get(index) : null);
    }

    /** This, or the other when this is missing. */
    public Tree or(Tree other) {
        return isPresent() ? this : other;
    }

    public int size() {
        return value instanceof List<?> items ? items.size() : 0;
    }

    public List<Tree> items() {
        if (!(value instanceof List<?> items)) {
            return List.of();
        }
        List<Tree> trees = new ArrayList<>(items.size());
        items.forEach(item -> trees.add(new Tree(item)));
        return trees;
    }

    public void forEachMember(BiConsumer<String, Tree> action) {
        if (value instanceof Map<?, ?> members) {
            members.forEach((key, member) -> action.accept((String) key, new Tree(member)));
        }
    }

    public boolean isPresent() {
        return value != null;
    }

    public boolean isObject() {
        return value instanceof Map;
    }

    public boolean isArray() {
        return value instanceof List;
    }

    public boolean isTrue() {
        return value instanceof Boolean flag && flag;
    }

    public @Nullable String text() {
        return value instanceof String text ? text : null;
    }

    /** The text, which is empty when there is none. */
    public String string() {
        return value instanceof String text ? text : "";
    }

    public @Nullable Long count() {
        return value instanceof Number number ? number.longValue() : null;
    }

    public @Nullable Double number() {
        return value instanceof Number number ? number.doubleValue() : null;
    }

    public @Nullable Integer whole() {
        return value instanceof Number number ? number.intValue() : null;
    }
}
