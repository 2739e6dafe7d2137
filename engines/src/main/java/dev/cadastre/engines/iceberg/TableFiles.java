package dev.cadastre.engines.iceberg;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.engines.duckdb.DuckSql;
import dev.cadastre.engines.duckdb.Scratch;
import dev.cadastre.sources.iceberg.LocalFileIO;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericDeleteFilter;
import org.apache.iceberg.data.IdentityPartitionConverters;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.formats.ReadBuilder;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.util.PartitionUtil;
import org.apache.parquet.schema.MessageType;

/**
 * Turns a table's data files into plain ones. A file is taken as it is only when nothing is deleted from it and its
 * IDs, types and nested names are the table's, in order. Any other goes through Iceberg's reader.
 */
record TableFiles(DatasetName name, Table table, Scratch scratch) {

    private static final int ROW_GROUP_BYTES = 16 << 20;

    List<Path> gather() throws IOException {
        MessageType expected = ParquetSchemaUtil.convert(table.schema(), "table");
        List<Path> files = new ArrayList<>();
        try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
            for (FileScanTask task : tasks) {
                FileFormat format = task.file().format();
                requireReadable(name, format);
                Path local = local(table.io().newInputFile(task.file().location()));
                if (format == FileFormat.PARQUET && task.deletes().isEmpty() && ParquetShape.isPlain(local, expected)) {
                    files.add(local);
                } else {
                    rewrite(task, local, table.schema()).ifPresent(files::add);
                    if (local.startsWith(scratch.folder())) {
                        Files.delete(local);
                    }
                }
            }
        }
        return files;
    }

    /** As {@link #gather()} for some columns, so that a change to the others makes no file go through the reader. */
    List<Relation> gather(List<FileScanTask> tasks, Schema columns) throws IOException {
        MessageType expected = ParquetSchemaUtil.convert(columns, "table");
        // A Parquet file cannot have rows without a column.
        Schema written = columns.columns().isEmpty()
                ? new Schema(table.schema().columns().get(0))
                : columns;
        Map<List<Integer>, List<Path>> layouts = new LinkedHashMap<>();
        for (FileScanTask task : tasks) {
            requireReadable(name, task.file().format());
            Path local = local(table.io().newInputFile(task.file().location()));
            Optional<List<Integer>> positions =
                    task.file().format() == FileFormat.PARQUET && task.deletes().isEmpty()
                            ? ParquetShape.positions(local, expected)
                            : Optional.empty();
            Optional<Path> plain = positions.isPresent() ? Optional.of(local) : rewrite(task, local, written);
            plain.ifPresent(file -> layouts.computeIfAbsent(
                            positions.orElseGet(() -> new Relation(columns, List.of()).positions()),
                            unused -> new ArrayList<>())
                    .add(file));
            if (positions.isEmpty() && local.startsWith(scratch.folder())) {
                Files.delete(local);
            }
        }
        return layouts.entrySet().stream()
                .map(layout -> new Relation(columns, layout.getValue(), layout.getKey()))
                .toList();
    }

    static void requireReadable(DatasetName name, FileFormat format) {
        if (format != FileFormat.PARQUET && format != FileFormat.AVRO) {
            throw new CadastreException(
                    ErrorCode.SOURCE_UNREADABLE,
                    name + " has " + format + " files, and Cadastre reads rows only from Parquet and Avro.",
                    "Rewrite its data files as Parquet, or use another engine for it.");
        }
    }

    /** Reads a file as the task's data file, with the table's partition values and name mapping. */
    static ReadBuilder<Record, ?> reader(Table table, FileScanTask task, Schema schema, InputFile file) {
        ReadBuilder<Record, ?> reader =
                FormatModelRegistry.readBuilder(task.file().format(), Record.class, file);
        reader.project(schema)
                .idToConstant(PartitionUtil.constantsMap(task, IdentityPartitionConverters::convertConstant));
        String mapping = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
        if (mapping != null) {
            reader.withNameMapping(NameMappingParser.fromJson(mapping));
        }
        return reader;
    }

    private Path local(InputFile file) throws IOException {
        Path path = LocalFileIO.pathOf(file);
        if (path != null && DuckSql.isLiteral(path.toRealPath())) {
            return path.toRealPath();
        }
        Path copy = scratch.newParquetFile();
        try (InputStream content = file.newStream()) {
            Files.copy(content, copy);
        }
        return copy;
    }

    private Optional<Path> rewrite(FileScanTask task, Path local, Schema columns) throws IOException {
        GenericDeleteFilter deletes = new GenericDeleteFilter(table.io(), task, table.schema(), columns);
        ReadBuilder<Record, ?> reader =
                reader(table, task, deletes.requiredSchema(), new LocalFileIO().newInputFile(local.toString()));
        Path plain = scratch.newParquetFile();
        try (CloseableIterable<Record> rows = deletes.filter(reader.build());
                FileAppender<Record> out = Parquet.write(org.apache.iceberg.Files.localOutput(plain.toFile()))
                        .schema(columns)
                        .createWriterFunc(GenericParquetWriter::create)
                        .set(TableProperties.PARQUET_COMPRESSION, "zstd")
                        .set(TableProperties.PARQUET_COMPRESSION_LEVEL, "1")
                        .set(TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, String.valueOf(ROW_GROUP_BYTES))
                        .build()) {
            out.addAll(rows);
        }
        // Iceberg's writer makes no file for no rows.
        return Optional.of(plain).filter(Files::exists);
    }
}
