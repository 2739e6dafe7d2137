package dev.cadastre.engines.parquet;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** A file that is fetched in blocks, of which the latest few are kept: storage charges for each request. */
public final class RangedFile implements InputFile {
    private static final int BLOCK = 256 << 10;
    private static final int MOST_BLOCKS = 8;

    /** Gives exactly those bytes. */
    public interface Ranges {
        byte[] read(long offset, int length) throws IOException;
    }

    private final Map<Long, byte[]> blocks = new LinkedHashMap<>(MOST_BLOCKS, 1, true);
    private final long length;
    private final Ranges ranges;

    public RangedFile(long length, Ranges ranges) {
        this.length = length;
        this.ranges = ranges;
    }

    public static RangedFile of(byte[] content) {
        return new RangedFile(
                content.length, (offset, length) -> Arrays.copyOfRange(content, (int) offset, (int) offset + length));
    }

    @Override
    public long getLength() {
        return length;
    }

    @Override
    public SeekableInputStream newStream() {
        Cursor cursor = new Cursor();
        return new DelegatingSeekableInputStream(cursor) {
            @Override
            public long getPos() {
                return cursor.position;
            }

            @Override
            public void seek(long target) {
                cursor.position = target;
            }
        };
    }

    public InputStream newInput() {
        return new Cursor();
    }

    private byte[] block(long start) throws IOException {
        byte[] block = blocks.get(start);
        if (block == null) {
            if (blocks.size() == MOST_BLOCKS) {
                blocks.remove(blocks.keySet().iterator().next());
            }
            block = ranges.read(start, (int) Math.min(BLOCK, length - start));
            blocks.put(start, block);
        }
        return block;
    }

    private final class Cursor extends InputStream {
        private long position;

        /** A gzip stream asks this to learn whether another member follows. */
        @Override
        public int available() {
            return (int) Math.min(BLOCK, Math.max(0, length - position));
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int wanted) throws IOException {
            if (position >= length) {
                return wanted == 0 ? 0 : -1;
            }
            boolean large = wanted > BLOCK;
            int start = large ? 0 : (int) (position % BLOCK);
            byte[] bytes =
                    large ? ranges.read(position, (int) Math.min(wanted, length - position)) : block(position - start);
            int count = Math.min(wanted, bytes.length - start);
            if (count <= 0 && wanted > 0) {
                throw new EOFException();
            }
            System.arraycopy(bytes, start, target, offset, count);
            position += count;
            return count;
        }
    }
}
