package dev.cadastre.engines.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;

/**
 * Cuts chosen rows out of a Parquet file into small files in memory, with the same schema and field IDs, for any reader
 * to interpret. It fetches only the pages that hold them, and holds one at a time.
 */
public final class ParquetExcerpts implements AutoCloseable {
    private static final long BYTES_AN_EXCERPT = 8 << 20;
    private static final int ROWS_AN_EXCERPT = 512;

    /** Takes one small Parquet file after another. */
    public interface Reader {
        void read(byte[] excerpt) throws IOException;
    }

    private final CompressionCodecFactory codecs;
    private final ParquetFileReader footer;
    private final SeekableInputStream stream;

    public ParquetExcerpts(RangedFile file) throws IOException {
        ParquetReadOptions options = options();
        codecs = options.getCodecFactory();
        footer = ParquetFileReader.open(file, options);
        stream = file.newStream();
    }

    static ParquetReadOptions options() {
        return ParquetReadOptions.builder(new PlainParquetConfiguration()).build();
    }

    public long rows() {
        return footer.getRecordCount();
    }

    /** The positions ascend. */
    public void cut(long[] positions, Reader reader) throws IOException {
        long first = 0;
        for (BlockMetaData group : footer.getRowGroups()) {
            long start = first;
            first += group.getRowCount();
            long[] rows = LongStream.of(positions)
                    .map(position -> position - start)
                    .filter(row -> row >= 0 && row < group.getRowCount())
                    .toArray();
            long bytesARow = 1 + group.getTotalByteSize() / Math.max(1, group.getRowCount());
            int batch = (int) Math.max(1, Math.min(ROWS_AN_EXCERPT, BYTES_AN_EXCERPT / bytesARow));
            for (int from = 0; from < rows.length; from += batch) {
                reader.read(excerpt(group, Arrays.copyOfRange(rows, from, Math.min(rows.length, from + batch))));
            }
        }
    }

    @Override
    public void close() throws IOException {
        footer.close();
    }

    private byte[] excerpt(BlockMetaData group, long[] rows) throws IOException {
        MessageType schema = footer.getFileMetaData().getSchema();
        Memory memory = new Memory();
        try (ParquetFileWriter writer = new ParquetFileWriter(
                memory,
                schema,
                ParquetFileWriter.Mode.CREATE,
                0,
                0,
                null,
                ParquetProperties.builder().build())) {
            writer.start();
            writer.startBlock(rows.length);
            for (ColumnChunkMetaData chunk : group.getColumns()) {
                ColumnDescriptor column =
                        schema.getColumnDescription(chunk.getPath().toArray());
                ColumnCopy copy = new ColumnCopy(column);
                PageWalk pages = new PageWalk(stream, chunk, codecs.getDecompressor(chunk.getCodec()));
                copy.take(rows, pages, footer.readOffsetIndex(chunk), group.getRowCount());
                copy.writeTo(writer, rows.length);
            }
            writer.endBlock();
            writer.end(Map.of());
        }
        return memory.bytes.toByteArray();
    }

    private static final class Memory implements OutputFile {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        @Override
        public PositionOutputStream create(long blockSize) {
            return new DelegatingPositionOutputStream(bytes) {
                @Override
                public long getPos() {
                    return bytes.size();
                }
            };
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return create(blockSize);
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
