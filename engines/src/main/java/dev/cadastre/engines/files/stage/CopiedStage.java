package dev.cadastre.engines.files.stage;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.cadastre.core.quality.ValueType;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.text.Words;
import dev.cadastre.engines.duckdb.DuckSql;
import dev.cadastre.engines.duckdb.Scratch;
import dev.cadastre.engines.files.dataset.Part;
import dev.cadastre.engines.files.format.CsvValue;
import dev.cadastre.engines.quality.LocalTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads the files that DuckDB would read otherwise than the crawler does, and copies their rows as JSON Lines. A text
 * file's types come from its start, so a later value may not fit. Its column then stays text, and says why.
 */
public final class CopiedStage {
    private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator("\n");
    /** For a variant, whose dates are written as their text. */
    private static final ObjectMapper JSON_TEXT = new ObjectMapper()
            .registerModule(new SimpleModule().addSerializer(Temporal.class, ToStringSerializer.instance));

    private static final int MOST_DIGITS = 100;

    private final List<Field> fields;
    private final long[] unfit;
    private final Map<String, ValueType> types = new HashMap<>();
    private int column;

    public CopiedStage(List<Field> fields) {
        this.fields = fields;
        this.unfit = new long[fields.size()];
    }

    public LocalTable.Staged stage(List<Part> parts, Scratch scratch) throws IOException {
        Path copy = scratch.newFile("jsonl");
        try (JsonGenerator out = JSON.createGenerator(Files.newOutputStream(copy))) {
            for (Part part : parts) {
                part.opener().open(part.file()).forEach(row -> writeRow(row, part.partition(), out));
            }
        }
        Map<String, String> untyped = new HashMap<>();
        StringJoiner stored = new StringJoiner(", ", "{", "}").setEmptyValue("{none: 'VARCHAR'}");
        for (int index = 0; index < fields.size(); index++) {
            Field field = fields.get(index);
            stored.add("c" + index + (field.type() instanceof DataType.Primitive ? ": 'VARCHAR'" : ": 'JSON'"));
            if (unfit[index] > 0) {
                untyped.put(
                        field.name(),
                        Words.printable(field.name()) + " has " + Words.count(unfit[index], "value")
                                + " that cannot be read for sure as its type, "
                                + Words.printable(field.type().spelling())
                                + ". Write dates with the year first, set csv.decimal for numbers, or read it as text in a sql rule.");
            }
        }
        IntFunction<String> type = index -> unfit[index] > 0
                ? DuckTypes.TEXT
                : DuckTypes.of(fields.get(index).type());
        return new LocalTable.Staged(
                "SELECT " + DuckTypes.selectList(fields, index -> "stored.c" + index, type) + " FROM read_json("
                        + DuckSql.text(copy) + ", format = 'newline_delimited', records = true, columns = " + stored
                        + ") AS stored",
                "SELECT " + DuckTypes.selectList(fields, index -> "NULL", type) + " WHERE false",
                List.of(copy),
                untyped);
    }

    private void writeRow(Map<?, ?> row, Map<String, @Nullable String> partition, JsonGenerator out) {
        try {
            out.writeStartObject();
            for (column = 0; column < fields.size(); column++) {
                Field field = fields.get(column);
                Object own = row.get(field.name());
                out.writeFieldName("c" + column);
                write(field.type(), own == null ? partition.get(field.name()) : own, out);
            }
            out.writeEndObject();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void write(DataType type, @Nullable Object value, JsonGenerator out) throws IOException {
        if (value == null) {
            out.writeNull();
        } else if (type instanceof DataType.Struct struct && value instanceof Map<?, ?> members) {
            out.writeStartObject();
            for (Field field : struct.fields()) {
                out.writeFieldName(field.name());
                write(field.type(), members.get(field.name()), out);
            }
            out.writeEndObject();
        } else if (type instanceof DataType.ListOf list && value instanceof List<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                write(list.element(), item, out);
            }
            out.writeEndArray();
        } else if (type instanceof DataType.MapOf map && value instanceof Map<?, ?> entries) {
            out.writeStartObject();
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                out.writeFieldName(text(entry.getKey()));
                write(map.value(), entry.getValue(), out);
            }
            out.writeEndObject();
        } else if (type instanceof DataType.Primitive) {
            out.writeString(scalar(types.computeIfAbsent(type.spelling(), ValueType::of), value));
        } else {
            unfit[column]++;
            out.writeString(text(value));
        }
    }

    private @Nullable String scalar(ValueType type, Object value) {
        String text = value instanceof CsvValue cell ? cell.plain(type) : text(value);
        if (text == null
                || type == ValueType.TEXT
                || type == ValueType.OTHER
                || (type.isFloating() && text.matches("(?i)nan|[-+]?inf(inity)?"))) {
            return text;
        }
        Object parsed = type.parse(text, ZoneOffset.UTC);
        if (parsed == null) {
            unfit[column]++;
            return text;
        }
        return text(parsed);
    }

    private static String text(@Nullable Object value) {
        if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return HexFormat.of().formatHex(bytes);
        } else if (value instanceof Map<?, ?> || value instanceof List<?>) {
            return JSON_TEXT.valueToTree(value).toString();
        } else if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        }
        return value instanceof BigDecimal number && Math.abs(number.scale()) < MOST_DIGITS
                ? number.toPlainString()
                : String.valueOf(value);
    }
}
