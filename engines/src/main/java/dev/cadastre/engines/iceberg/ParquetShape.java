package dev.cadastre.engines.iceberg;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Tells whether DuckDB, which goes by position and name, reads a Parquet file just as Iceberg does by ID. */
final class ParquetShape {
    private ParquetShape() {}

    /** The names of the top-level columns do not count, since those are taken by position. Nor does being required. */
    static boolean isPlain(Path file, MessageType expected) throws IOException {
        return sameFields(schemaOf(file), expected, false);
    }

    /** Where the file has each of these top-level columns, if it has them all and DuckDB reads them as Iceberg does. */
    static Optional<List<Integer>> positions(Path file, MessageType expected) throws IOException {
        List<Type> found = schemaOf(file).getFields();
        List<Integer> positions = expected.getFields().stream()
                .flatMap(column -> IntStream.range(0, found.size())
                        .filter(index -> same(found.get(index), column))
                        .limit(1)
                        .boxed())
                .toList();
        return positions.size() == expected.getFieldCount() ? Optional.of(positions) : Optional.empty();
    }

    private static MessageType schemaOf(Path file) throws IOException {
        ParquetReadOptions options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withMetadataFilter(ParquetMetadataConverter.SKIP_ROW_GROUPS)
                .build();
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
            return reader.getFileMetaData().getSchema();
        }
    }

    private static boolean sameFields(GroupType found, GroupType expected, boolean byName) {
        return found.getFieldCount() == expected.getFieldCount()
                && IntStream.range(0, found.getFieldCount())
                        .allMatch(index -> same(found.getType(index), expected.getType(index))
                                && (!byName || found.getFieldName(index).equals(expected.getFieldName(index))));
    }

    private static boolean same(Type found, Type expected) {
        if (!Objects.equals(found.getId(), expected.getId())
                || found.isRepetition(Type.Repetition.REPEATED) != expected.isRepetition(Type.Repetition.REPEATED)
                || found.isPrimitive() != expected.isPrimitive()
                || !Objects.equals(meaning(found), meaning(expected))) {
            return false;
        }
        if (!found.isPrimitive()) {
            return sameFields(found.asGroupType(), expected.asGroupType(), true);
        }
        // Parquet has several ways to store one decimal.
        return meaning(found) instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation
                || found.asPrimitiveType().getPrimitiveTypeName()
                        == expected.asPrimitiveType().getPrimitiveTypeName();
    }

    /** Some writers mark a signed integer as one, and others take that for granted. */
    private static @Nullable LogicalTypeAnnotation meaning(Type type) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        return meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation integer && integer.isSigned()
                ? null
                : meaning;
    }
}
