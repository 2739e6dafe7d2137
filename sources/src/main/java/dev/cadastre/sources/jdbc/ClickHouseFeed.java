package dev.cadastre.sources.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cadastre.core.feed.Feed;
import dev.cadastre.core.feed.TextValues;
import dev.cadastre.core.schema.Field;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Streams a query as tab-separated text, which unlike ClickHouse's JSON keeps every byte and every NaN. */
record ClickHouseFeed(ClickHouseClient client, Subquery query) {
    private static final Pattern DECIMAL = Pattern.compile("Decimal\\((\\d+), ?(\\d+)\\)");
    private static final String ESCAPES = "0abfnrtv";
    private static final String ESCAPED = "\0\007\b\f\n\r\t\013";

    void pour(Feed.Receiver receiver) throws SQLException {
        String from = " FROM (\n" + query.text() + "\n)";
        List<Field> columns = new ArrayList<>();
        try {
            for (JsonNode column : client.query("DESCRIBE TABLE (SELECT *" + from + ")")) {
                columns.add(Subquery.column(
                        column.path("name").asText(), type(column.path("type").asText())));
            }
        } catch (SQLException failure) {
            throw Subquery.unlessMistaken(failure);
        }
        if (!receiver.begin(Feed.Heading.declared(columns))) {
            return;
        }
        String selected = columns.stream().map(ClickHouseFeed::selected).collect(Collectors.joining(", "));
        try (InputStream text = client.stream(
                "SELECT " + selected + from + where(columns, receiver.floor()) + " FORMAT TabSeparated")) {
            read(text, columns, receiver);
        } catch (IOException failure) {
            throw new SQLException(failure);
        }
    }

    private static String type(String declared) {
        String type =
                declared.replaceFirst("^LowCardinality\\((.*)\\)$", "$1").replaceFirst("^Nullable\\((.*)\\)$", "$1");
        Matcher decimal = DECIMAL.matcher(type);
        if (decimal.matches()) {
            return Subquery.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        return switch (type.replaceFirst("\\(.*", "")) {
            case "Bool" -> "boolean";
            case "Int8", "Int16", "Int32", "UInt8", "UInt16" -> "int";
            case "Int64", "UInt32" -> "long";
            case "UInt64" -> "decimal(20,0)";
            case "Float32" -> "float";
            case "Float64" -> "double";
            case "Date", "Date32" -> "date";
            case "DateTime", "DateTime64" -> "timestamptz";
            case "UUID" -> "uuid";
            default -> "string";
        };
    }

    /** An array is written with escapes of its own, unless it is made a string first. */
    private static String selected(Field column) {
        String name = SqlSyntax.CLICKHOUSE.name(column.name());
        return switch (column.type().spelling()) {
            case "timestamptz" -> "toString(" + name + ", 'UTC')";
            case "string" -> "toString(" + name + ")";
            default -> name;
        };
    }

    private static String where(List<Field> columns, Feed.@Nullable Floor floor) {
        Object least = floor == null ? null : floor.least();
        String literal = least instanceof Instant instant
                ? "toDateTime(" + Math.max(0, instant.getEpochSecond()) + ")"
                : least instanceof LocalDate ? "'" + least + "'" : least instanceof Long ? least.toString() : null;
        return floor == null || literal == null
                ? ""
                : Subquery.notBelow(
                        SqlSyntax.CLICKHOUSE.name(columns.get(floor.column()).name()), literal);
    }

    private static void read(InputStream text, List<Field> columns, Feed.Receiver receiver) throws IOException {
        ByteArrayOutputStream cell = new ByteArrayOutputStream();
        List<@Nullable Object> row = new ArrayList<>();
        boolean missing = false;
        for (int next = text.read(); next >= 0; next = text.read()) {
            if (next == '\\') {
                next = text.read();
                missing = next == 'N';
                cell.write(ESCAPES.indexOf(next) < 0 ? next : ESCAPED.charAt(ESCAPES.indexOf(next)));
            } else if (next != '\t' && next != '\n') {
                cell.write(next);
            } else if ((next == '\n') != (row.size() == columns.size() - 1)) {
                throw new EOFException();
            } else {
                String type = columns.get(row.size()).type().spelling();
                row.add(
                        missing
                                ? null
                                : type.equals("string")
                                        ? ByteBuffer.wrap(cell.toByteArray())
                                        : TextValues.parse(type, cell.toString(UTF_8)));
                cell.reset();
                missing = false;
                if (next == '\n') {
                    receiver.row(row.toArray());
                    row.clear();
                }
            }
        }
        if (cell.size() > 0 || !row.isEmpty()) {
            throw new EOFException();
        }
    }
}
