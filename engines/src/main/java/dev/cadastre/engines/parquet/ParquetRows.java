package dev.cadastre.engines.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.FanoutDataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.StructLikeSet;

/** Writes rows into an Iceberg table as Parquet. */
public final class ParquetRows {
    /** Past either limit, the first row of a further partition closes the files that are open. */
    private static final int MOST_OPEN_FILES = 64;

    private static final long ROWS_BEFORE_CLOSING = 1_000_000;

    private ParquetRows() {}

    /** Adds the rows, in any order, as one snapshot. The table is unchanged when one of them cannot be written. */
    public static void append(Table table, Iterable<Record> rows) throws IOException {
        AppendFiles append = table.newAppend();
        write(table, rows).forEach(append::appendFile);
        append.commit();
    }

    /** Writes data files, and commits nothing. Rows that come partition by partition take little memory. */
    public static List<DataFile> write(Table table, Iterable<Record> rows) throws IOException {
        PartitionKey partition = new PartitionKey(table.spec(), table.schema());
        // Partition transforms take dates and times as numbers.
        InternalRecordWrapper internal =
                new InternalRecordWrapper(table.schema().asStruct());
        List<DataFile> files = new ArrayList<>();
        Iterator<Record> remaining = rows.iterator();
        Record row = remaining.hasNext() ? remaining.next() : null;
        while (row != null) {
            FanoutDataWriter<Record> writer = writer(table);
            try (writer) {
                Set<StructLike> open = StructLikeSet.create(table.spec().partitionType());
                for (long written = 0; row != null; written++) {
                    partition.partition(internal.wrap(row));
                    if (!open.contains(partition)) {
                        if (written >= ROWS_BEFORE_CLOSING || (open.size() >= MOST_OPEN_FILES && isClustered(table))) {
                            break;
                        }
                        open.add(partition.copy());
                    }
                    writer.write(row, table.spec(), table.spec().isPartitioned() ? partition : null);
                    row = remaining.hasNext() ? remaining.next() : null;
                }
            }
            files.addAll(writer.result().dataFiles());
        }
        return files;
    }

    /** No order of the rows keeps a bucket's together, so closing early would only make many small files. */
    private static boolean isClustered(Table table) {
        return table.spec().fields().stream()
                .allMatch(field -> field.transform().preservesOrder());
    }

    private static FanoutDataWriter<Record> writer(Table table) {
        return new FanoutDataWriter<>(
                new GenericFileWriterFactory.Builder(table)
                        .dataFileFormat(FileFormat.PARQUET)
                        .build(),
                OutputFileFactory.builderFor(table, 0, 0)
                        .format(FileFormat.PARQUET)
                        .build(),
                table.io(),
                PropertyUtil.propertyAsLong(
                        table.properties(),
                        TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
                        TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT));
    }
}
