package dev.cadastre.engines.files.format;

import dev.cadastre.engines.files.storage.FileStore;
import dev.cadastre.engines.files.storage.StoredFile;
import dev.cadastre.engines.parquet.RangedFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** A text file's bytes, unpacked, to be read in pieces from front to back. */
final class Pieces implements AutoCloseable {
    /** Nothing in a gzip file can be reached without unpacking all that lies before it. */
    private static final long MOST_UNPACKED = 64 << 20;

    private final FileStore store;
    private final StoredFile file;
    private final long size;
    private final @Nullable InputStream unpacked;
    private long position;

    Pieces(FileStore store, StoredFile file, boolean packed) throws IOException {
        this.store = store;
        this.file = file;
        size = packed ? measure() : file.size();
        unpacked = packed ? unpack() : null;
    }

    /** As far as it is read. */
    long size() {
        return size;
    }

    boolean reachesTheEnd() {
        return unpacked == null || size < MOST_UNPACKED;
    }

    byte[] read(long offset, int length) throws IOException {
        if (unpacked == null) {
            return store.read(file, offset, length);
        }
        unpacked.skipNBytes(offset - position);
        position = offset + length;
        return unpacked.readNBytes(length);
    }

    @Override
    public void close() throws IOException {
        if (unpacked != null) {
            unpacked.close();
        }
    }

    private long measure() throws IOException {
        try (InputStream content = unpack()) {
            byte[] buffer = new byte[64 << 10];
            long total = 0;
            for (int count = 0; count >= 0 && total < MOST_UNPACKED; count = content.read(buffer)) {
                total += count;
            }
            return total;
        }
    }

    private InputStream unpack() throws IOException {
        RangedFile stored = new RangedFile(file.size(), (offset, length) -> store.read(file, offset, length));
        return new GZIPInputStream(stored.newInput(), 64 << 10);
    }
}
