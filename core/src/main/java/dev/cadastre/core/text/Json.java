package dev.cadastre.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes maps, iterables, text, numbers and booleans as JSON. Anything else is written as its text. */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    private Json() {}

    /** An object that keeps its keys in order. */
    public static final class Members {
        private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

        public Members with(String key, @Nullable Object value) {
            values.put(key, value);
            return this;
        }

        /** Leaves the key out when there is no value. */
        public Members withAny(String key, @Nullable Object value) {
            return value == null ? this : with(key, value);
        }

        public Members without(String key) {
            values.remove(key);
            return this;
        }
    }

    public static Members object() {
        return new Members();
    }

    /** An array whose items are made one at a time while it is written. */
    public static <T> Iterable<Object> array(Collection<T> items, Function<T, Object> toJson) {
        return () -> items.stream().map(toJson).iterator();
    }

    public static void print(Object value, Writer out) {
        try (JsonGenerator generator = FACTORY.createGenerator(out)) {
            DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
            generator.setPrettyPrinter(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                            .withArrayEmptySeparator("")
                            .withObjectEmptySeparator(""))
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter));
            write(value, generator);
            generator.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String oneLine(Object value) {
        StringWriter out = new StringWriter();
        writeLine(value, "", out);
        return out.toString();
    }

    /** {@link #oneLine} and a line feed, in UTF-8. It is collected in pieces, so that a long one is copied only once. */
    public static byte[] lineOfBytes(Object value) {
        ByteArrayBuilder pieces = new ByteArrayBuilder();
        writeLine(value, "\n", new OutputStreamWriter(pieces, UTF_8));
        return pieces.toByteArray();
    }

    private static void writeLine(Object value, String end, Writer out) {
        try (JsonGenerator generator = FACTORY.createGenerator(out)) {
            write(value, generator);
            generator.writeRaw(end);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A parser that allows what editing by hand leaves behind: a trailing comma, and comments. */
    public static JsonParser parser(String text) throws IOException {
        return FACTORY.createParser(text);
    }

    private static void write(@Nullable Object value, JsonGenerator generator) throws IOException {
        // The commonest come first, because ruling out an interface is slow.
        if (value instanceof String text) {
            generator.writeString(text);
        } else if (value instanceof Long || value instanceof Integer) {
            generator.writeNumber(((Number) value).longValue());
        } else if (value instanceof Members members) {
            write(members.values, generator);
        } else if (value instanceof Map<?, ?> map) {
            generator.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                generator.writeFieldName(entry.getKey().toString());
                write(entry.getValue(), generator);
            }
            generator.writeEndObject();
        } else if (value instanceof Iterable<?> items && !(value instanceof Path)) {
            generator.writeStartArray();
            for (Object item : items) {
                write(item, generator);
            }
            generator.writeEndArray();
        } else if (value instanceof Number number) {
            generator.writeNumber(number.toString());
        } else if (value instanceof Boolean flag) {
            generator.writeBoolean(flag);
        } else if (value instanceof Enum<?> constant) {
            generator.writeString(Words.spelling(constant));
        } else if (value == null) {
            generator.writeNull();
        } else {
            generator.writeString(value.toString());
        }
    }
}
