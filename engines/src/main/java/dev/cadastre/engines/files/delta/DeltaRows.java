package dev.cadastre.engines.files.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.sample.Candidate;
import dev.cadastre.engines.files.format.ParquetFile;
import dev.cadastre.engines.files.format.RowFile;
import dev.cadastre.engines.files.storage.FileStore;
import dev.cadastre.engines.files.storage.StoredFile;
import dev.cadastre.engines.parquet.PlainRows;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.deletionvectors.RoaringBitmapArray;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.VariantType;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Opens a Delta table's data files, whose columns may have other names and whose rows may be deleted.
 *
 * @param byId whether columns are found by their field IDs, and not by their physical names
 */
record DeltaRows(DatasetName name, FileStore store, StructType type, DeltaSchema schema, boolean byId) {
    /** The length before a deletion vector, and the checksum after it. */
    private static final int FRAME = 8;

    /** What the log says of a file, without the batch that it was read in. */
    record Added(
            String path,
            long size,
            @Nullable DeletionVectorDescriptor vector,
            Map<String, @Nullable String> partition) {}

    static Candidate<Added> candidate(Row row, Map<String, @Nullable String> partition) {
        AddFile file = new AddFile(row.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
        Added added = new Added(
                file.getPath(), file.getSize(), file.getDeletionVector().orElse(null), partition);
        return new Candidate<>(
                added,
                added.path(),
                partition.isEmpty() ? "" : partition.toString(),
                added.size(),
                file.getModificationTime());
    }

    StoredFile fileOf(Added added) {
        // The log holds a URI, in which a plus is a plus.
        String path = URLDecoder.decode(added.path().replace("+", "%2B"), UTF_8);
        return stored(added.path().matches("[a-zA-Z][\\w+.-]*:/.*") ? relative(path) : path, added.size());
    }

    RowFile open(Added added) throws IOException {
        DeletionVectorDescriptor vector = added.vector();
        ParquetFile file = new ParquetFile(
                store,
                fileOf(added),
                vector == null
                        ? ParquetFile.Deletions.NONE
                        : new ParquetFile.Deletions(vector.getCardinality(), () -> deleted(vector)),
                byId ? new PlainRows((stored, id) -> id == null ? stored : "#" + id) : PlainRows.BY_NAME);
        return new RowFile() {
            @Override
            public long rows() {
                return file.rows();
            }

            @Override
            public boolean exact() {
                return true;
            }

            @Override
            public boolean draw(int wanted, long seed, Consumer<Map<?, ?>> taker) throws IOException {
                return file.draw(wanted, seed, row -> taker.accept(renamed(type, row)));
            }

            @Override
            public void forEach(Consumer<Map<?, ?>> taker) throws IOException {
                file.forEach(row -> taker.accept(renamed(type, row)));
            }
        };
    }

    private LongPredicate deleted(DeletionVectorDescriptor vector) {
        List<StoredFile> files = new ArrayList<>();
        if (vector.isOnDisk()) {
            String path = vector.getAbsolutePath(LogFiles.TABLE);
            if (!path.startsWith(LogFiles.TABLE + "/")) {
                throw outside();
            }
            files.add(stored(
                    path.substring(LogFiles.TABLE.length() + 1),
                    (long) vector.getOffset().orElse(0) + vector.getSizeInBytes() + FRAME));
        }
        Engine engine = new DefaultEngine(new LogFiles(store, name.table(), files)) {};
        RoaringBitmapArray positions = DeletionVectorUtils.loadNewDvAndBitmap(engine, LogFiles.TABLE, vector)._2;
        return positions::contains;
    }

    private String relative(String location) {
        String folder = store.location(name.table()) + "/";
        String plain = location.replaceFirst("^file:/+", "/").replaceFirst("^s3[an]:", "s3:");
        if (!plain.startsWith(folder)) {
            throw outside();
        }
        return plain.substring(folder.length());
    }

    private StoredFile stored(String path, long size) {
        if (path.startsWith("/") || List.of(path.split("[/\\\\]", -1)).contains("..")) {
            throw outside();
        }
        return new StoredFile(name.table() + "/" + path, size, Instant.EPOCH, "");
    }

    private CadastreException outside() {
        return new CadastreException(
                ErrorCode.SOURCE_UNREADABLE,
                "The Delta log of " + name + " names files outside its folder, as a shallow clone's does.",
                "Use the table that it was cloned from, or make a deep clone.");
    }

    private Map<String, @Nullable Object> renamed(StructType struct, Map<?, ?> stored) {
        Map<String, @Nullable Object> members = new HashMap<>();
        for (StructField field : struct.fields()) {
            Object value = stored.get(
                    byId ? "#" + field.getMetadata().get("delta.columnMapping.id") : schema.physicalName(field));
            members.put(field.getName(), renamedInside(field.getDataType(), value));
        }
        return members;
    }

    private @Nullable Object renamedInside(DataType of, @Nullable Object value) {
        if (of instanceof StructType struct && value instanceof Map<?, ?> members) {
            return renamed(struct, members);
        } else if (of instanceof ArrayType array && value instanceof List<?> items) {
            List<@Nullable Object> renamed = new ArrayList<>();
            items.forEach(item -> renamed.add(renamedInside(array.getElementType(), item)));
            return renamed;
        } else if (of instanceof MapType map && value instanceof Map<?, ?> entries) {
            Map<@Nullable Object, @Nullable Object> renamed = new LinkedHashMap<>();
            entries.forEach((key, each) ->
                    renamed.put(renamedInside(map.getKeyType(), key), renamedInside(map.getValueType(), each)));
            return renamed;
        }
        // Some writers store a variant as a bare struct.
        return of instanceof VariantType
                        && value instanceof Map<?, ?> parts
                        && parts.get("metadata") instanceof ByteBuffer
                ? PlainRows.variant(parts)
                : value;
    }
}
