package dev.cadastre.engines.parquet;

import dev.cadastre.core.sample.Texts;
import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.plain.BooleanPlainValuesWriter;
import org.apache.parquet.column.values.plain.FixedLenByteArrayPlainValuesWriter;
import org.apache.parquet.column.values.plain.PlainValuesWriter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/** Copies some rows of one column into a single plain page. */
final class ColumnCopy {
    private static final ParquetProperties LEVELS = ParquetProperties.builder().build();
    private static final int FIRST_BYTES = 1 << 10;
    private static final int PAGE_BYTES = 1 << 20;

    private final ColumnDescriptor column;
    private final ValuesWriter repetitions;
    private final ValuesWriter definitions;
    private final ValuesWriter values;
    private int count;

    ColumnCopy(ColumnDescriptor column) {
        this.column = column;
        repetitions = LEVELS.newRepetitionLevelWriter(column);
        definitions = LEVELS.newDefinitionLevelWriter(column);
        // Parquet's factory of writers is shared by the process, and follows whichever settings were made last.
        values = switch (column.getPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> new BooleanPlainValuesWriter();
            case INT96 -> new FixedLenByteArrayPlainValuesWriter(12, FIRST_BYTES, PAGE_BYTES, LEVELS.getAllocator());
            case FIXED_LEN_BYTE_ARRAY ->
                new FixedLenByteArrayPlainValuesWriter(
                        column.getPrimitiveType().getTypeLength(), FIRST_BYTES, PAGE_BYTES, LEVELS.getAllocator());
            default -> new PlainValuesWriter(FIRST_BYTES, PAGE_BYTES, LEVELS.getAllocator());
        };
    }

    /** The rows ascend, and count from the start of the row group. */
    void take(long[] rows, PageWalk pages, @Nullable OffsetIndex index, long ofRows) throws IOException {
        PageWalk.Page page = null;
        for (int next = 0; next < rows.length; ) {
            page = pages.find(rows[next], page, index, column.getMaxRepetitionLevel() > 0, ofRows);
            pages.moveTo(page, ofRows);
            ColumnReader reader = new ColumnReaderImpl(column, pages, new PrimitiveConverter() {}, null);
            for (long row = page.firstRow(); next < rows.length && rows[next] < page.endRow(); row++) {
                boolean wanted = row == rows[next];
                do {
                    if (wanted) {
                        copy(reader);
                    } else if (reader.getCurrentDefinitionLevel() == column.getMaxDefinitionLevel()) {
                        reader.skip();
                    }
                    reader.consume();
                } while (reader.getCurrentRepetitionLevel() > 0);
                next += wanted ? 1 : 0;
            }
        }
    }

    void writeTo(ParquetFileWriter file, int rows) throws IOException {
        BytesInput page = BytesInput.concat(repetitions.getBytes(), definitions.getBytes(), values.getBytes());
        file.startColumn(column, count, CompressionCodecName.UNCOMPRESSED);
        file.writeDataPage(
                count,
                (int) page.size(),
                page,
                Statistics.getBuilderForReading(column.getPrimitiveType()).build(),
                rows,
                repetitions.getEncoding(),
                definitions.getEncoding(),
                values.getEncoding());
        file.endColumn();
    }

    private void copy(ColumnReader reader) {
        count++;
        repetitions.writeInteger(reader.getCurrentRepetitionLevel());
        definitions.writeInteger(reader.getCurrentDefinitionLevel());
        if (reader.getCurrentDefinitionLevel() < column.getMaxDefinitionLevel()) {
            return;
        }
        switch (column.getPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> values.writeBoolean(reader.getBoolean());
            case INT32 -> values.writeInteger(reader.getInteger());
            case INT64 -> values.writeLong(reader.getLong());
            case FLOAT -> values.writeFloat(reader.getFloat());
            case DOUBLE -> values.writeDouble(reader.getDouble());
            case BINARY -> values.writeBytes(shortened(reader.getBinary()));
            case INT96, FIXED_LEN_BYTE_ARRAY -> values.writeBytes(reader.getBinary());
        }
    }

    /** Bytes inside a group may be half of a variant, which must stay whole. */
    private Binary shortened(Binary value) {
        boolean mayCut =
                column.getPath().length == 1 || column.getPrimitiveType().getLogicalTypeAnnotation() != null;
        return mayCut && value.length() > Texts.LONGEST_BYTES ? value.slice(0, Texts.LONGEST_BYTES) : value;
    }
}
