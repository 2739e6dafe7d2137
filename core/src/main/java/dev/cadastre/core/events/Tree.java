package dev.cadastre.core.events;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A JSON value, or the lack of one. Asking it for what it does not have gives nothing, and never fails. */
record Tree(@Nullable Object value) {
    static final JsonFactory PARSERS = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(EventReader.MAX_BYTES)
                    .maxNameLength(EventReader.MAX_BYTES)
                    .maxNumberLength(EventReader.MAX_BYTES)
                    .maxNestingDepth(EventReader.MAX_DEPTH)
                    .build())
            .build();

    private static final int DEEPEST_KEPT = 200;
    /** Of the objects that hold facets, those of a dataset in a list lie deepest. */
    private static final int DEEPEST_FACETS = 3;

    private static final Set<String> FACET_HOLDERS = Set.of("facets", "inputFacets", "outputFacets");

    /** Reads what this package wrote. */
    static Tree parse(String json) {
        try (JsonParser parser = PARSERS.createParser(json)) {
            parser.nextToken();
            return read(parser, any -> true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads the value that the parser stands at. Facets that are not wanted are passed over without being built. */
    static Tree read(JsonParser parser, Predicate<String> facets) throws IOException {
        return new Tree(read(parser, 0, any -> true, facets));
    }

    private static @Nullable Object read(JsonParser parser, int depth, Predicate<String> keys, Predicate<String> facets)
            throws IOException {
        if (depth > DEEPEST_KEPT) {
            parser.skipChildren();
            return null;
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> readObject(parser, depth, keys, facets);
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser, depth + 1, any -> true, facets));
                }
                yield items;
            }
            case VALUE_STRING -> parser.getText();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> readNumber(parser);
            default -> null;
        };
    }

    private static Object readObject(JsonParser parser, int depth, Predicate<String> keys, Predicate<String> facets)
            throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            if (keys.test(key)) {
                boolean holdsFacets = depth < DEEPEST_FACETS && FACET_HOLDERS.contains(key);
                members.put(key, read(parser, depth + 1, holdsFacets ? facets : any -> true, facets));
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

    Tree get(String key) {
        return new Tree(value instanceof Map<?, ?> members ? members.get(key) : null);
    }

    Tree at(int index) {
        return new Tree(value instanceof List<?> items && index < items.size() ? items.get(index) : null);
    }

    /** This, or the other when this is missing. */
    Tree or(Tree other) {
        return isPresent() ? this : other;
    }

    int size() {
        return value instanceof List<?> items ? items.size() : 0;
    }

    List<Tree> items() {
        if (!(value instanceof List<?> items)) {
            return List.of();
        }
        List<Tree> trees = new ArrayList<>(items.size());
        items.forEach(item -> trees.add(new Tree(item)));
        return trees;
    }

    void forEachMember(BiConsumer<String, Tree> action) {
        if (value instanceof Map<?, ?> members) {
            members.forEach((key, member) -> action.accept((String) key, new Tree(member)));
        }
    }

    boolean isPresent() {
        return value != null;
    }

    boolean isObject() {
        return value instanceof Map;
    }

    boolean isArray() {
        return value instanceof List;
    }

    boolean isTrue() {
        return value instanceof Boolean flag && flag;
    }

    @Nullable
    String text() {
        return value instanceof String text ? text : null;
    }

    /** The text, which is empty when there is none. */
    String string() {
        return value instanceof String text ? text : "";
    }

    @Nullable
    Long count() {
        return value instanceof Number number ? number.longValue() : null;
    }

    /** A time that {@link EventTimes#encode} wrote. */
    Instant time() {
        return EventTimes.decode(requireNonNull(count()));
    }
}
