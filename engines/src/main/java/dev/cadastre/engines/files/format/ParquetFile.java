package dev.cadastre.engines.files.format;

import dev.cadastre.core.sample.Positions;
import dev.cadastre.engines.files.storage.FileStore;
import dev.cadastre.engines.files.storage.StoredFile;
import dev.cadastre.engines.parquet.ParquetExcerpts;
import dev.cadastre.engines.parquet.PlainRows;
import dev.cadastre.engines.parquet.RangedFile;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/** A Parquet file to draw rows from. */
public final class ParquetFile implements RowFile {
    /** Rows that a table's log has taken out of the file. They are loaded only while it is read. */
    public record Deletions(long count, Supplier<LongPredicate> positions) {
        public static final Deletions NONE = new Deletions(0, () -> position -> false);
    }

    private final FileStore store;
    private final StoredFile file;
    private final Deletions deletions;
    private final PlainRows reader;
    private final long rows;

    public ParquetFile(FileStore store, StoredFile file, Deletions deletions, PlainRows reader) throws IOException {
        this.store = store;
        this.file = file;
        this.deletions = deletions;
        this.reader = reader;
        try (ParquetExcerpts excerpts = open()) {
            rows = excerpts.rows();
        }
    }

    @Override
    public long rows() {
        return Math.max(0, rows - deletions.count());
    }

    @Override
    public boolean exact() {
        return true;
    }

    @Override
    public boolean draw(int wanted, long seed, Consumer<Map<?, ?>> taker) throws IOException {
        try (ParquetExcerpts excerpts = open()) {
            excerpts.cut(
                    Positions.choose(rows, wanted, seed, deletions.positions().get()),
                    excerpt -> reader.read(excerpt, taker));
        }
        return true;
    }

    @Override
    public void forEach(Consumer<Map<?, ?>> taker) throws IOException {
        LongPredicate deleted = deletions.positions().get();
        AtomicLong position = new AtomicLong();
        reader.read(new RangedFile(file.size(), (offset, length) -> store.read(file, offset, length)), row -> {
            if (!deleted.test(position.getAndIncrement())) {
                taker.accept(row);
            }
        });
    }

    private ParquetExcerpts open() throws IOException {
        return new ParquetExcerpts(new RangedFile(file.size(), (offset, length) -> store.read(file, offset, length)));
    }
}
