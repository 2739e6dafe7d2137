package dev.cadastre.engines.parquet;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputDecompressor;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** One column of one row group, a page at a time. Parquet's own reader would hold the whole row group. */
final class PageWalk implements PageReader {
    private final SeekableInputStream file;
    private final ColumnChunkMetaData chunk;
    private final BytesInputDecompressor codec;
    private @Nullable DictionaryPage dictionary;
    private long offset;
    private long values;

    PageWalk(SeekableInputStream file, ColumnChunkMetaData chunk, BytesInputDecompressor codec) throws IOException {
        this.file = file;
        this.chunk = chunk;
        this.codec = codec;
        offset = chunk.getStartingPos();
        PageHeader first = header();
        if (first.isSetDictionary_page_header()) {
            dictionary = new DictionaryPage(
                    inflate(body(first), 0, first.getUncompressed_page_size()),
                    first.getDictionary_page_header().getNum_values(),
                    encoding(first.getDictionary_page_header().getEncoding()));
        } else {
            offset = chunk.getStartingPos();
        }
    }

    /** Where a page starts, in bytes of the file and in rows of the row group, and the row that follows its last. */
    record Page(long offset, long firstRow, long endRow) {}

    /**
     * The page with a row, at or after an earlier page. Without an index, the rows of a list's page are known only by
     * reading it, and so its pages count as one.
     */
    Page find(long row, @Nullable Page earlier, @Nullable OffsetIndex index, boolean repeated, long rows)
            throws IOException {
        if (index != null) {
            int page = 0;
            while (page + 1 < index.getPageCount() && index.getFirstRowIndex(page + 1) <= row) {
                page++;
            }
            return new Page(index.getOffset(page), index.getFirstRowIndex(page), index.getLastRowIndex(page, rows) + 1);
        }
        if (repeated) {
            return new Page(offset, 0, rows);
        }
        offset = earlier == null ? offset : earlier.offset();
        for (long first = earlier == null ? 0 : earlier.firstRow(); ; ) {
            long start = offset;
            PageHeader header = header();
            long end = first + values(header);
            if (end > row) {
                return new Page(start, first, end);
            }
            offset += header.getCompressed_page_size();
            first = end;
        }
    }

    /** From now on it is a reader of that page alone. */
    void moveTo(Page page, long rows) throws IOException {
        offset = page.offset();
        values = page.endRow() - page.firstRow() == rows ? chunk.getValueCount() : values(header());
        offset = page.offset();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        return dictionary;
    }

    @Override
    public long getTotalValueCount() {
        return values;
    }

    @Override
    public DataPage readPage() {
        try {
            while (true) {
                PageHeader header = header();
                byte[] body = body(header);
                if (values(header) > 0) {
                    return header.isSetData_page_header() ? first(header, body) : second(header, body);
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private DataPage first(PageHeader header, byte[] body) throws IOException {
        DataPageHeader page = header.getData_page_header();
        return new DataPageV1(
                inflate(body, 0, header.getUncompressed_page_size()),
                page.getNum_values(),
                header.getUncompressed_page_size(),
                null,
                encoding(page.getRepetition_level_encoding()),
                encoding(page.getDefinition_level_encoding()),
                encoding(page.getEncoding()));
    }

    private DataPage second(PageHeader header, byte[] body) throws IOException {
        DataPageHeaderV2 page = header.getData_page_header_v2();
        int repetitions = page.getRepetition_levels_byte_length();
        int levels = repetitions + page.getDefinition_levels_byte_length();
        return DataPageV2.uncompressed(
                page.getNum_rows(),
                page.getNum_nulls(),
                page.getNum_values(),
                BytesInput.from(body, 0, repetitions),
                BytesInput.from(body, repetitions, levels - repetitions),
                encoding(page.getEncoding()),
                page.isIs_compressed() && body.length > levels
                        ? inflate(body, levels, header.getUncompressed_page_size() - levels)
                        : BytesInput.from(body, levels, body.length - levels),
                null);
    }

    private PageHeader header() throws IOException {
        if (offset >= chunk.getStartingPos() + chunk.getTotalSize()) {
            throw new EOFException();
        }
        file.seek(offset);
        return Util.readPageHeader(new InputStream() {
            @Override
            public int read() throws IOException {
                offset++;
                return file.read();
            }

            @Override
            public int read(byte[] bytes, int from, int length) throws IOException {
                int count = file.read(bytes, from, length);
                offset += count;
                return count;
            }
        });
    }

    private byte[] body(PageHeader header) throws IOException {
        if (header.getCompressed_page_size() > chunk.getTotalSize()) {
            throw new EOFException();
        }
        byte[] body = new byte[header.getCompressed_page_size()];
        file.readFully(body);
        offset += body.length;
        return body;
    }

    private BytesInput inflate(byte[] body, int from, int size) throws IOException {
        byte[] plain = new byte[size];
        if (size > 0) {
            new DataInputStream(codec.decompress(BytesInput.from(body, from, body.length - from), size)
                            .toInputStream())
                    .readFully(plain);
        }
        return BytesInput.from(plain);
    }

    private static int values(PageHeader header) {
        if (header.isSetData_page_header_v2()) {
            return header.getData_page_header_v2().getNum_values();
        }
        return header.isSetData_page_header() ? header.getData_page_header().getNum_values() : 0;
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }
}
