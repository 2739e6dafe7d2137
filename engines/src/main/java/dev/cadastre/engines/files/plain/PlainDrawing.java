package dev.cadastre.engines.files.plain;

import dev.cadastre.core.sample.Candidate;
import dev.cadastre.core.sample.FilePicker;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.engines.files.dataset.Drawing;
import dev.cadastre.engines.files.format.CsvRecords;
import dev.cadastre.engines.files.format.JsonRecords;
import dev.cadastre.engines.files.format.ParquetFile;
import dev.cadastre.engines.files.format.RowFile;
import dev.cadastre.engines.files.format.TextRows;
import dev.cadastre.engines.files.format.TextSample;
import dev.cadastre.engines.files.storage.FileStore;
import dev.cadastre.engines.files.storage.StoredFile;
import dev.cadastre.engines.parquet.PlainRows;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Draws rows from files of one format, with the values that their folders give. */
record PlainDrawing(Format format, PlainDataset.Reading reading) {
    Sample draw(List<StoredFile> files, Schema schema, int rows, long seed) throws IOException {
        FilePicker<StoredFile> picker = new FilePicker<>(seed);
        for (StoredFile file : files) {
            Map<String, @Nullable String> partition = HivePartitions.of(file);
            picker.offer(new Candidate<>(
                    file,
                    file.path(),
                    partition.isEmpty() ? "" : partition.toString(),
                    file.size(),
                    file.modified().toEpochMilli()));
        }
        return new Drawing<>(picker, this::open, HivePartitions::of).draw(schema, rows, seed);
    }

    RowFile open(StoredFile file) throws IOException {
        FileStore store = reading.store();
        int bytes = reading.sampling().bytes();
        return switch (format) {
            case PARQUET -> new ParquetFile(store, file, ParquetFile.Deletions.NONE, PlainRows.BY_NAME);
            case CSV ->
                new TextRows(
                        store,
                        file,
                        () -> TextSample.read(store, file, bytes, reading.csv().encoding()),
                        start -> new CsvRecords(start, reading.csv()));
            case JSON_LINES ->
                new TextRows(store, file, () -> TextSample.read(store, file, bytes, null), JsonRecords::new);
            case UNSUPPORTED -> throw Format.unsupported();
        };
    }
}
