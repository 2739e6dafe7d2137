package dev.cadastre.engines.iceberg;

import dev.cadastre.engines.duckdb.DuckDb;
import dev.cadastre.engines.duckdb.DuckSql;
import dev.cadastre.sources.iceberg.LocalFileIO;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.PropertyUtil;

/** DuckDB's own Parquet files as a table's data files, which is several times quicker than writing them again. */
record DirectFiles(Table table) {
    private static final Set<Type.TypeID> PLAIN_TYPES = Set.of(
            Type.TypeID.BOOLEAN,
            Type.TypeID.INTEGER,
            Type.TypeID.LONG,
            Type.TypeID.FLOAT,
            Type.TypeID.DOUBLE,
            Type.TypeID.DECIMAL,
            Type.TypeID.STRING,
            Type.TypeID.DATE,
            Type.TypeID.TIMESTAMP);
    private static final Set<String> CODECS = Set.of("zstd", "gzip", "snappy", "uncompressed");

    /** Whether the table asks for nothing that only Iceberg's writer does, and no row needs {@link RowFit}. */
    boolean canHold(DuckDb database, String query) {
        String infinite = table.schema().columns().stream()
                .filter(field -> field.type().typeId() == Type.TypeID.DATE
                        || field.type().typeId() == Type.TypeID.TIMESTAMP)
                .map(field -> " OR isinf(" + DuckSql.name(field.name()) + ")")
                .collect(Collectors.joining());
        return table.spec().fields().isEmpty()
                && CODECS.contains(codec())
                && table.properties().keySet().stream()
                        .noneMatch(key ->
                                key.startsWith("write.parquet.") && !key.equals(TableProperties.PARQUET_COMPRESSION))
                && table.schema().columns().stream()
                        .allMatch(field -> field.isOptional()
                                && PLAIN_TYPES.contains(field.type().typeId()))
                && database.count("(" + query + ") WHERE false" + infinite) == 0;
    }

    /** The options of a COPY that writes a folder of such files. */
    String options() {
        return "COMPRESSION " + codec() + ", FILE_SIZE_BYTES "
                + PropertyUtil.propertyAsLong(
                        table.properties(),
                        TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
                        TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
    }

    List<DataFile> adopt(Path folder) throws IOException {
        OutputFileFactory names = OutputFileFactory.builderFor(table, 0, 0)
                .format(FileFormat.PARQUET)
                .build();
        List<DataFile> adopted = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                Metrics metrics = ParquetUtil.fileMetrics(
                        new LocalFileIO().newInputFile(file.toString()), MetricsConfig.forTable(table));
                if (metrics.recordCount() > 0) {
                    OutputFile target = names.newOutputFile().encryptingOutputFile();
                    try (OutputStream out = target.create()) {
                        Files.copy(file, out);
                    }
                    adopted.add(DataFiles.builder(table.spec())
                            .withPath(target.location())
                            .withFormat(FileFormat.PARQUET)
                            .withFileSizeInBytes(Files.size(file))
                            .withMetrics(metrics)
                            .build());
                }
            }
        }
        return adopted;
    }

    private String codec() {
        return table.properties()
                .getOrDefault(TableProperties.PARQUET_COMPRESSION, "gzip")
                .toLowerCase(Locale.ROOT);
    }
}
