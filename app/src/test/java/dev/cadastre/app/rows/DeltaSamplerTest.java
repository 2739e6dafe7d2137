package dev.cadastre.app.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.text.Json;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

/** Tables with column mapping, whose log is written out here as the protocol gives it. */
class DeltaSamplerTest extends FilesSamplerContract {
    private static final int VECTOR_MAGIC = 1681511377;

    private String mode = "name";
    private String stored = "id AS \"col-1\", note AS \"col-3\"";
    private @Nullable Object vector;

    @Override
    void write(String table, List<Line> lines) throws Exception {
        List<String> features = List.of("columnMapping", "deletionVectors");
        List<Object> fields = List.of(field("id", "long", 1), field("part", "string", 2), field("note", "string", 3));
        List<Object> log = new ArrayList<>(List.of(
                Map.of(
                        "protocol",
                        Map.of(
                                "minReaderVersion",
                                3,
                                "minWriterVersion",
                                7,
                                "readerFeatures",
                                features,
                                "writerFeatures",
                                features)),
                Map.of(
                        "metaData",
                        Map.of(
                                "id", table,
                                "format", Map.of("provider", "parquet", "options", Map.of()),
                                "schemaString", Json.oneLine(Map.of("type", "struct", "fields", fields)),
                                "partitionColumns", List.of("part"),
                                "configuration", Map.of("delta.columnMapping.mode", mode)))));
        for (Map.Entry<String, List<Line>> part : byPart(lines).entrySet()) {
            Path file = file(table + "/a b+c/" + part.getKey() + ".parquet");
            writeLines(part.getValue(), file, stored, mode.equals("id") ? ", FIELD_IDS {x: 1, y: 3}" : "");
            log.add(Map.of(
                    "add",
                    Json.object()
                            .with("path", "a%20b+c/" + part.getKey() + ".parquet")
                            .with("partitionValues", Map.of("col-2", part.getKey()))
                            .with("size", Files.size(file))
                            .with("modificationTime", 0)
                            .with("dataChange", true)
                            .withAny("deletionVector", vector)));
        }
        Files.write(
                file(table + "/_delta_log/" + "0".repeat(20) + ".json"),
                log.stream().map(Json::oneLine).toList());
    }

    private static Object field(String name, String type, int id) {
        return Map.of(
                "name",
                name,
                "type",
                type,
                "nullable",
                true,
                "metadata",
                Map.of("delta.columnMapping.id", id, "delta.columnMapping.physicalName", "col-" + id));
    }

    @Test
    void findsColumnsByTheirIds() throws Exception {
        mode = "id";
        stored = "id AS x, note AS y";
        write("t", List.of(new Line(7, "a", "found")));

        assertThat(texts(sample("t", 10, 1), "note")).containsExactly("found");
    }

    @Test
    void givesNoRowThatAVectorDeletes() throws Exception {
        RoaringBitmap deleted = RoaringBitmap.bitmapOfRange(3, 1_000);
        ByteBuffer bitmap =
                ByteBuffer.allocate(16 + deleted.serializedSizeInBytes()).order(ByteOrder.LITTLE_ENDIAN);
        deleted.serialize(bitmap.putInt(VECTOR_MAGIC).putLong(1).putInt(0));
        CRC32 checksum = new CRC32();
        checksum.update(bitmap.array());
        UUID id = new UUID(1, 2);
        Files.write(
                file("t/deletion_vector_" + id + ".bin"),
                ByteBuffer.allocate(9 + bitmap.capacity())
                        .put((byte) 1)
                        .putInt(bitmap.capacity())
                        .put(bitmap.array())
                        .putInt((int) checksum.getValue())
                        .array());
        vector = Map.of(
                "storageType",
                "u",
                "pathOrInlineDv",
                Base85Codec.encodeUUID(id),
                "offset",
                1,
                "sizeInBytes",
                bitmap.capacity(),
                "cardinality",
                997);
        write("t", lines(0, 1_000, "a"));

        Sample sample = sample("t", 10, 1);

        assertThat(texts(sample, "id")).containsExactly("0", "1", "2");
        assertThat(sample.ofRows()).isEqualTo(3);
    }

    @Test
    void readsNoFileOutsideItsFolder() throws Exception {
        write("t", lines(0, 1, "a"));
        Path log = file("t/_delta_log/" + "0".repeat(20) + ".json");
        Files.writeString(log, Files.readString(log).replace("a%20b+c/", "%2E%2E/other/"));

        assertThatThrownBy(() -> sample("t", 10, 1)).hasMessageContaining("names files outside its folder");
    }
}
