package dev.cadastre.engines.iceberg;

import dev.cadastre.core.sample.Positions;
import dev.cadastre.core.sample.Reservoir;
import dev.cadastre.engines.parquet.ParquetExcerpts;
import dev.cadastre.engines.parquet.RangedFile;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericDeleteFilter;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.formats.ReadBuilder;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.RangeReadable;
import org.apache.iceberg.io.SeekableInputStream;

/** Draws live rows from one data file. Iceberg's own reader interprets them. */
final class FileDraw {
    /** Which rows an equality delete removes is known only once they are read. */
    private static final int SPARE_FOR_DELETES = 4;

    private static final int AVRO_WINDOWS = 8;
    private static final long AVRO_WINDOW_BYTES = 1 << 20;

    private final Table table;
    private final FileScanTask task;
    private final GenericDeleteFilter deletes;

    FileDraw(Table table, FileScanTask task) {
        this.table = table;
        this.task = task;
        deletes = new GenericDeleteFilter(table.io(), task, table.schema(), table.schema());
    }

    void draw(int wanted, long seed, Consumer<Record> taker) throws IOException {
        InputFile file = table.io().newInputFile(task.file().location());
        Reservoir<Record> some = new Reservoir<>(wanted, seed);
        Consumer<Record> offer = row -> some.offer(() -> row);
        if (task.file().format() == FileFormat.AVRO) {
            fromAvro(file, seed, offer);
        } else if (deletes.hasEqDeletes()) {
            fromParquet(file, Math.max(wanted, 64) * SPARE_FOR_DELETES, seed, offer);
        } else {
            fromParquet(file, wanted, seed, taker);
        }
        some.kept().forEach(taker);
    }

    private void fromParquet(InputFile file, int wanted, long seed, Consumer<Record> taker) throws IOException {
        PositionDeleteIndex gone = deletes.deletedRowPositions();
        LongPredicate deleted = position -> gone != null && gone.isDeleted(position);
        Predicate<Record> live = deletes.eqDeletedRowFilter();
        try (SeekableInputStream stream = file.newStream();
                ParquetExcerpts excerpts = new ParquetExcerpts(new RangedFile(
                        task.file().fileSizeInBytes(), (offset, length) -> range(stream, offset, length)))) {
            excerpts.cut(Positions.choose(excerpts.rows(), wanted, seed, deleted), excerpt -> {
                try (CloseableIterable<Record> rows =
                        reader(new InMemoryInputFile(excerpt)).build()) {
                    CloseableIterable.filter(rows, live).forEach(taker);
                }
            });
        }
    }

    private void fromAvro(InputFile file, long seed, Consumer<Record> taker) throws IOException {
        long size = task.file().fileSizeInBytes();
        int windows = size <= AVRO_WINDOWS * AVRO_WINDOW_BYTES ? 1 : AVRO_WINDOWS;
        long length = windows == 1 ? size : AVRO_WINDOW_BYTES;
        SplittableRandom random = new SplittableRandom(seed);
        for (int window = 0; window < windows; window++) {
            long start = size / windows * window + random.nextLong(size / windows - length + 1);
            try (CloseableIterable<Record> rows =
                    deletes.filter(reader(file).split(start, length).build())) {
                rows.forEach(taker);
            }
        }
    }

    private ReadBuilder<Record, ?> reader(InputFile file) {
        return TableFiles.reader(table, task, deletes.requiredSchema(), file);
    }

    /** A request without an end would have to be broken off, and its connection with it. */
    private static byte[] range(SeekableInputStream stream, long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        if (stream instanceof RangeReadable ranges) {
            ranges.readFully(offset, bytes);
        } else {
            stream.seek(offset);
            new DataInputStream(stream).readFully(bytes);
        }
        return bytes;
    }
}
