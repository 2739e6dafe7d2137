package dev.cadastre.core.events;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.text.TextFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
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

    private final Reader text;
    /** What turns the characters back into UTF-8. UTF-8 itself passes through as bytes, for the parser to judge. */
    private final Charset toUtf8;

    private final char[] buffer = new char[1 << 16];
    private int position;
    private int end;
    private int line = 1;
    private boolean inArray;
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
            if (next == '[' || next == ']') {
                inArray = next == '[';
            } else if (next > ' ' && next != ',' && next != '\uFEFF') {
                return frame(next == '{');
            }
            take();
        }
        return null;
    }

    private Frame frame(boolean isObject) throws IOException {
        int firstLine = line;
        StringBuilder json = new StringBuilder();
        int depth = 0;
        boolean quoted = false;
        boolean escaped = false;
        char lastMark = ' ';
        boolean whole = false;
        while (!whole && peek() >= 0) {
            if (quoted && !escaped) {
                takePlainText(json);
            }
            char character = take();
            if (json.length() <= EventReader.MAX_BYTES) {
                json.append(character);
            }
            if (character == '\n') {
                boolean expectsValue = lastMark == '[' || lastMark == ',' || lastMark == ':';
                boolean cutShort = quoted || !expectsValue || (oneOnEachLine && line == firstLine + 1);
                if ((!isObject && depth == 0) || (peek() == '{' && cutShort)) {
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
                whole = depth == 0 && (isObject || (inArray && character == ','));
            }
            whole |= !isObject && inArray && !quoted && depth == 0 && peek() == ']';
        }
        oneOnEachLine = whole ? !inArray && line == firstLine : oneOnEachLine;
        return new Frame(
                firstLine,
                json.length() > EventReader.MAX_BYTES ? null : json.toString().getBytes(toUtf8));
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
        if (position == end) {
            position = 0;
            end = Math.max(0, text.read(buffer));
        }
        return position < end ? buffer[position] : -1;
    }

    private char take() {
        char character = buffer[position++];
        line += character == '\n' ? 1 : 0;
        return character;
    }
}
