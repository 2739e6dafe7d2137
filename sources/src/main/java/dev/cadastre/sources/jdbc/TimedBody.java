package dev.cadastre.sources.jdbc;

import dev.cadastre.sources.support.Deadline;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** An answer whose every stretch must come in time, since the JDK's client waits for a body without end. */
final class TimedBody extends InputStream {
    private static final int STRETCH = 1 << 16;

    private final InputStream body;
    private final int timeoutMillis;
    private byte[] stretch = new byte[0];
    private int position;

    TimedBody(InputStream body, int timeoutMillis) {
        this.body = body;
        this.timeoutMillis = timeoutMillis;
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? stretch[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length > 0 && !hasMore()) {
            return -1;
        }
        int count = Math.min(length, stretch.length - position);
        System.arraycopy(stretch, position, into, offset, count);
        position += count;
        return count;
    }

    /** This also ends a read that was left waiting. */
    @Override
    public void close() throws IOException {
        body.close();
    }

    private boolean hasMore() throws IOException {
        if (position == stretch.length) {
            try {
                stretch = Deadline.forBytes(STRETCH, timeoutMillis, this::nextStretch);
            } catch (UncheckedIOException failure) {
                throw new IOException(failure.getCause());
            }
            position = 0;
        }
        return position < stretch.length;
    }

    private byte[] nextStretch() {
        try {
            return body.readNBytes(STRETCH);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
