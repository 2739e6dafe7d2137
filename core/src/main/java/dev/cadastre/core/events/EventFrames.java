package dev.cadastre.core.events;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.text.TextFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into its events without parsing them, whether they stand in an array, on lines, or one after another.
 * A parser stops at the first fault, and here a broken event costs only itself.
 */
final class EventFrames {
    /** The text of one event, which is null when it is past the limit. */
    @SuppressWarnings("ArrayRecordComponent")
    record Frame(int line, byte @Nullable [] json) {}

    /** Marquez exports its events in an object, beside their count. */
    private static final Pattern EXPORT_START =
            Pattern.compile("\\{\\s*(?:\"totalCount\"\\s*:\\s*\\d+\\s*,\\s*)?\"events\"\\s*:\\s*\\[");

    private static final Pattern EXPORT_END = Pattern.compile("\\s*(?:,\\s*\"totalCount\"\\s*:\\s*\\d+\\s*)?\\}");

    private final Reader text;
    /** What turns the characters back into UTF-8. UTF-8 itself passes through as bytes, for the parser to judge. */
    private final Charset toUtf8;

    private final char[] buffer = new char[1 << 16];
    private int position;
    private int end;
    private int line = 1;
    private boolean inArray;
    private boolean inExport;
    private boolean oneOnEachLine;

    /** Takes gzip too, and UTF-16 and UTF-32. */
    EventFrames(InputStream stream) throws IOException {
        InputStream content = new BufferedInputStream(stream);
        byte[] start = peek(content);
        if (start[0] == 0x1f && start[1] == (byte) 0x8b) {
            content = new BufferedInputStream(new GZIPInputStream(content, 1 << 16));
            start = peek(content);
        }
        if (start[0] == (byte) 0xEF && start[1] == (byte) 0xBB) {
            content.skipNBytes(3);
        }
        Charset charset = TextFile.detect(start);
        this.toUtf8 = charset.equals(UTF_8) ? ISO_8859_1 : UTF_8;
        this.text = new InputStreamReader(content, charset.equals(UTF_8) ? toUtf8 : charset);
    }

    private static byte[] peek(InputStream content) throws IOException {
        byte[] start = {' ', ' ', ' ', ' '};
        content.mark(start.length);
        content.readNBytes(start, 0, start.length);
        content.reset();
        return start;
    }

    int line() {
        return line;
    }

    /** Whether the stream has opened an array and not closed it. */
    boolean inArray() {
        return inArray;
    }

    /** Null at the end. */
    @Nullable
    Frame next() throws IOException {
        for (int next = peek(); next >= 0; next = peek()) {
            if (next == '{' && !inArray && skip(EXPORT_START)) {
                inArray = true;
                inExport = true;
            } else if (next == '[' || next == ']') {
                inArray = take() == '[';
                inExport = inExport && (inArray || !skip(EXPORT_END));
            } else if (isBlank(next) || next == ',') {
                take();
            } else {
                return frame(next == '{');
            }
        }
        return null;
    }

    private Frame frame(boolean isObject) throws IOException {
        int firstLine = line;
        StringBuilder json = new StringBuilder();
        int depth = 0;
        int arrays = 0;
        boolean quoted = false;
        boolean escaped = false;
        char lastMark = ' ';
        boolean whole = false;
        while (!whole && peek() >= 0) {
            if (quoted && !escaped) {
                takePlainText(json);
            } else if (isObject && !quoted && peek() == '{' && depth == 1 && arrays == 0 && lastMark == ',') {
                // Only a key can stand here, so this event lacks its last brace and the next one begins.
                break;
            }
            char character = take();
            if (json.length() <= EventReader.MAX_BYTES) {
                json.append(character);
            }
            if (character == '\n') {
                boolean expectsValue = lastMark == '[' || lastMark == ',' || lastMark == ':';
                if ((!isObject && depth == 0)
                        || startsEvent(quoted || !expectsValue, oneOnEachLine && line == firstLine + 1)) {
                    break;
                }
                quoted = false;
            } else if (quoted) {
                quoted = escaped || character != '"';
                escaped = !escaped && character == '\\';
            } else if (character > ' ') {
                lastMark = character;
                quoted = character == '"';
                depth += character == '{' ? 1 : character == '}' ? -1 : 0;
                arrays += character == '[' ? 1 : character == ']' ? -1 : 0;
                whole = depth == 0 && (isObject || (inArray && character == ','));
            }
            whole |= !isObject && inArray && !quoted && depth == 0 && peek() == ']';
        }
        oneOnEachLine = whole ? !inArray && line == firstLine : oneOnEachLine;
        return new Frame(
                firstLine,
                json.length() > EventReader.MAX_BYTES ? null : json.toString().getBytes(toUtf8));
    }

    /** Whether the line ahead begins another event, although this one has not ended. */
    private boolean startsEvent(boolean cannotGoOn, boolean linesSoFar) throws IOException {
        int offset = 0;
        while (isBlank(ahead(offset)) && ahead(offset) != '\n') {
            offset++;
        }
        if (ahead(offset) != '{') {
            return false;
        }
        if (offset == 0 && (cannotGoOn || linesSoFar)) {
            return true;
        }
        // An indented object may be a part of this event, but no part has an event's time.
        StringBuilder next = new StringBuilder();
        for (; ahead(offset) >= 0 && ahead(offset) != '\n'; offset++) {
            next.append((char) ahead(offset));
        }
        return next.indexOf("\"eventTime\"") >= 0
                && (cannotGoOn || next.indexOf("\"job\"") >= 0 || next.indexOf("\"dataset\"") >= 0);
    }

    /** Files that were joined each bring their byte order mark, which in UTF-8 is three characters here. */
    private static boolean isBlank(int character) {
        return (character >= 0 && character <= ' ')
                || character == 0xFEFF
                || character == 0xEF
                || character == 0xBB
                || character == 0xBF;
    }

    private boolean skip(Pattern wanted) throws IOException {
        int length = 0;
        while (length < 200 && ahead(length) >= 0) {
            length++;
        }
        Matcher found = wanted.matcher(CharBuffer.wrap(buffer, position, length));
        if (!found.lookingAt()) {
            return false;
        }
        for (int left = found.end(); left > 0; left--) {
            take();
        }
        return true;
    }

    /** The character so far ahead; -1 past the end, and past what the buffer holds. */
    private int ahead(int offset) throws IOException {
        while (position + offset >= end && offset < buffer.length) {
            System.arraycopy(buffer, position, buffer, 0, end - position);
            end -= position;
            position = 0;
            int count = text.read(buffer, end, buffer.length - end);
            if (count < 0) {
                break;
            }
            end += count;
        }
        return position + offset < end ? buffer[position + offset] : -1;
    }

    /** Most of an event is inside strings. It leaves at least one character in the buffer. */
    private void takePlainText(StringBuilder json) {
        int start = position;
        while (position < end - 1 && buffer[position] != '"' && buffer[position] != '\\' && buffer[position] != '\n') {
            position++;
        }
        if (json.length() <= EventReader.MAX_BYTES) {
            json.append(buffer, start, position - start);
        }
    }

    private int peek() throws IOException {
        return position < end ? buffer[position] : ahead(0);
    }

    private char take() {
        char character = buffer[position++];
        line += character == '\n' ? 1 : 0;
        return character;
    }
}
