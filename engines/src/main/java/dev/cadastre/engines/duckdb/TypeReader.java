package dev.cadastre.engines.duckdb;

import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Reads a type as DuckDB prints it. A primitive keeps DuckDB's name, and a decimal its precision and scale. */
final class TypeReader {
    private final String text;
    private int position;

    private TypeReader(String text) {
        this.text = text;
    }

    static DataType read(String text) {
        return new TypeReader(text).type();
    }

    private DataType type() {
        DataType type = single();
        while (skip("[")) {
            until("]");
            skip("]");
            type = new DataType.ListOf(type);
        }
        return type;
    }

    private DataType single() {
        if (skip("STRUCT(")) {
            List<Field> fields = new ArrayList<>();
            do {
                String name = text.startsWith("\"", position) ? quoted() : until(" ");
                skip(" ");
                fields.add(new Field(null, name, type(), false, null));
            } while (skip(", "));
            skip(")");
            return new DataType.Struct(fields);
        }
        if (skip("MAP(")) {
            DataType key = type();
            skip(", ");
            DataType value = type();
            skip(")");
            return new DataType.MapOf(key, value);
        }
        int start = position;
        String name = until("(,)[").replace("\"", "").replaceFirst(" COLLATE .*", "");
        skipArguments();
        // The members of an enum may be row values.
        return new DataType.Primitive(name.equals("DECIMAL") ? text.substring(start, position) : name);
    }

    private void skipArguments() {
        for (int depth = skip("(") ? 1 : 0; depth > 0; ) {
            char next = text.charAt(position);
            if (next == '"' || next == '\'') {
                quoted();
            } else {
                depth += next == '(' ? 1 : next == ')' ? -1 : 0;
                position++;
            }
        }
    }

    private String quoted() {
        String quote = String.valueOf(text.charAt(position));
        StringJoiner content = new StringJoiner(quote);
        while (skip(quote)) {
            content.add(until(quote));
            skip(quote);
        }
        return content.toString();
    }

    private String until(String stops) {
        int start = position;
        while (position < text.length() && stops.indexOf(text.charAt(position)) < 0) {
            position++;
        }
        return text.substring(start, position);
    }

    private boolean skip(String expected) {
        boolean found = text.startsWith(expected, position);
        position += found ? expected.length() : 0;
        return found;
    }
}
