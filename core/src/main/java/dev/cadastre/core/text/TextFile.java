package dev.cadastre.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A file's text, with what it takes to write it back in the same encoding. */
public record TextFile(String text, Charset charset, boolean byteOrderMark) {
    private static final String SAVE_AS_UTF_8 = "Save the file as UTF-8.";
    private static final String MARK = "\uFEFF";

    /** A channel reads through a native buffer of the size that it is asked for, and keeps that buffer. */
    private static final int LARGEST_READ = 1 << 20;

    public static TextFile of(String text) {
        return new TextFile(text, UTF_8, false);
    }

    /** Reads UTF-8, UTF-16 or UTF-32. Any other encoding would be a guess, so it is a {@link BadTextException}. */
    public static TextFile read(Path file, int maxBytes) throws IOException {
        return decode(readBytes(file, maxBytes));
    }

    /** As {@link #read(Path, int)}, for what has no size beforehand, such as a pipe. */
    public static TextFile read(InputStream in, int maxBytes) throws IOException {
        byte[] bytes = in.readNBytes(maxBytes + 1);
        if (bytes.length > maxBytes) {
            throw tooLarge(maxBytes);
        }
        return decode(bytes);
    }

    public static byte[] readBytes(Path file, int maxBytes) throws IOException {
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            long size = channel.size();
            if (size > maxBytes) {
                throw tooLarge(maxBytes);
            }
            ByteBuffer content = ByteBuffer.allocate((int) size);
            while (content.position() < size) {
                content.limit((int) Math.min(size, (long) content.position() + LARGEST_READ));
                if (channel.read(content) < 0) {
                    return Arrays.copyOf(content.array(), content.position());
                }
            }
            return content.array();
        }
    }

    public static TextFile decode(byte[] bytes) {
        Charset charset = detect(bytes);
        // Decoded with the rest, the mark would make a string of ASCII twice as large.
        int skipped = lengthOfMark(bytes, charset);
        String text = new String(bytes, skipped, bytes.length - skipped, charset);
        if (text.indexOf('\uFFFD') >= 0) {
            requireWellFormed(bytes, charset);
        }
        return new TextFile(text, charset, skipped > 0);
    }

    public TextFile withText(String changed) {
        return new TextFile(changed, charset, byteOrderMark);
    }

    public byte[] bytes() {
        return (byteOrderMark ? MARK + text : text).getBytes(charset);
    }

    /** The line, counted from 1, that an offset lies on. */
    public static int lineAt(CharSequence text, int offset) {
        int line = 1;
        for (int index = 0; index < offset; index++) {
            char character = text.charAt(index);
            boolean beforeFeed = index + 1 < text.length() && text.charAt(index + 1) == '\n';
            if (character == '\n' || (character == '\r' && !beforeFeed)) {
                line++;
            }
        }
        return line;
    }

    private static BadTextException tooLarge(int maxBytes) {
        return new BadTextException(
                1,
                "The file is larger than the limit of " + (maxBytes >> 20) + " MiB.",
                "Make it smaller, or move it away if it does not belong here.");
    }

    private static int lengthOfMark(byte[] bytes, Charset charset) {
        byte[] mark = MARK.getBytes(charset);
        int length = mark.length;
        return bytes.length >= length && Arrays.equals(bytes, 0, length, mark, 0, length) ? length : 0;
    }

    /** The encoding that the first four bytes point to. */
    public static Charset detect(byte[] bytes) {
        if (bytes.length < 4) {
            return UTF_8;
        }
        int first = bytes[0] & 0xFF;
        int second = bytes[1] & 0xFF;
        if (first == 0xFF && second == 0xFE) {
            return bytes[2] == 0 && bytes[3] == 0 ? Charset.forName("UTF-32LE") : StandardCharsets.UTF_16LE;
        }
        if (first == 0 && second == 0) {
            return (bytes[2] & 0xFF) == 0xFE ? Charset.forName("UTF-32BE") : UTF_8;
        }
        if ((first == 0xFE && second == 0xFF) || (first == 0 && bytes[2] == 0)) {
            return StandardCharsets.UTF_16BE;
        }
        return second == 0 && bytes[3] == 0 ? StandardCharsets.UTF_16LE : UTF_8;
    }

    private static void requireWellFormed(byte[] bytes, Charset charset) {
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        if (charset.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError()) {
            decoded.flip();
            throw new BadTextException(
                    lineAt(decoded, decoded.length()),
                    "This line is not valid " + charset.name()
                            + ": the file may be in Windows-1252 or another older encoding.",
                    SAVE_AS_UTF_8);
        }
    }
}
