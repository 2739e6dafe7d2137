package dev.cadastre.core.name;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Reads and writes dotted names. A part with a dot, colon, quote or space stands in double quotes. */
public final class NameSyntax {
    private NameSyntax() {}

    public static String quote(String part) {
        return needsQuotes(part) ? '"' + part.replace("\"", "\"\"") + '"' : part;
    }

    public static String join(List<String> parts) {
        if (parts.size() == 1) {
            return quote(parts.get(0));
        }
        StringJoiner joined = new StringJoiner(".");
        parts.forEach(part -> joined.add(quote(part)));
        return joined.toString();
    }

    /**
     * Splits at the dots outside quotes. Only a dot or a leading quote makes quoting necessary on input.
     *
     * @throws IllegalArgumentException with a clause that says what is wrong
     */
    public static List<String> split(String text) {
        if (!text.isEmpty() && text.indexOf('.') < 0 && text.charAt(0) != '"') {
            return List.of(text);
        }
        List<String> parts = new ArrayList<>();
        int position = 0;
        while (true) {
            position = text.startsWith("\"", position)
                    ? readQuoted(text, position, parts)
                    : readBare(text, position, parts);
            if (position == text.length()) {
                return List.copyOf(parts);
            }
            if (text.charAt(position++) != '.') {
                throw new IllegalArgumentException("a closing quote must be followed by a dot");
            }
        }
    }

    /** The index of the first colon outside quotes, or -1. */
    public static int sourceSeparator(String text) {
        boolean quoted = false;
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character == '"') {
                quoted = !quoted;
            } else if (character == ':' && !quoted) {
                return index;
            }
        }
        return -1;
    }

    static int compare(List<String> left, List<String> right) {
        for (int index = 0; index < Math.min(left.size(), right.size()); index++) {
            int order = left.get(index).compareTo(right.get(index));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }

    private static int readQuoted(String text, int start, List<String> parts) {
        StringBuilder part = new StringBuilder();
        int position = start + 1;
        while (position < text.length()) {
            char character = text.charAt(position++);
            if (character == '"') {
                if (!text.startsWith("\"", position)) {
                    parts.add(part.toString());
                    return position;
                }
                position++;
            }
            part.append(character);
        }
        throw new IllegalArgumentException("a quote is not closed");
    }

    private static int readBare(String text, int start, List<String> parts) {
        int dot = text.indexOf('.', start);
        int end = dot < 0 ? text.length() : dot;
        if (end == start) {
            throw new IllegalArgumentException("one of its parts is empty");
        }
        parts.add(text.substring(start, end));
        return end;
    }

    private static boolean needsQuotes(String part) {
        for (int index = 0; index < part.length(); index++) {
            char character = part.charAt(index);
            if (character == '.' || character == ':' || character == '"' || character <= ' ') {
                return true;
            }
            if (character > '~' && Character.isSpaceChar(character)) {
                return true;
            }
        }
        return part.isEmpty();
    }
}
