package dev.cadastre.engines.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.sample.Positions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds excerpts to what Parquet's own reader gives for the same rows. */
class ParquetExcerptsTest {
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
            message m { required int64 id; optional binary word (STRING); optional binary noise (STRING); optional boolean flag;
                repeated group items { optional double price; repeated int32 sizes; } }""");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "PARQUET_1_0,SNAPPY,true",
        "PARQUET_1_0,ZSTD,false",
        "PARQUET_2_0,GZIP,true",
        "PARQUET_2_0,UNCOMPRESSED,false",
        "PARQUET_2_0,SNAPPY,false"
    })
    void holdTheRowsThatWereAskedFor(
            ParquetProperties.WriterVersion version, CompressionCodecName codec, boolean indexed) throws IOException {
        byte[] written = write(version, codec, 5_000, 60_000, 97);
        byte[] content = indexed ? written : withoutIndex(written);
        List<Map<?, ?>> all = new ArrayList<>();
        PlainRows.BY_NAME.read(content, all::add);

        for (int wanted : List.of(1, 40, 900, 5_000)) {
            long[] positions = Positions.choose(5_000, wanted, wanted, position -> false);

            assertThat(cut(RangedFile.of(content), positions))
                    .hasSize(wanted)
                    .isEqualTo(Arrays.stream(positions)
                            .mapToObj(position -> all.get((int) position))
                            .toList());
        }
    }

    @Test
    void fetchLittleOfALargeRowGroup() throws IOException {
        byte[] content = write(
                ParquetProperties.WriterVersion.PARQUET_1_0,
                CompressionCodecName.UNCOMPRESSED,
                400_000,
                1 << 30,
                5_000);
        AtomicLong fetched = new AtomicLong();
        RangedFile file = new RangedFile(content.length, (offset, length) -> {
            fetched.addAndGet(length);
            return Arrays.copyOfRange(content, (int) offset, (int) offset + length);
        });

        assertThat(cut(file, Positions.choose(400_000, 50, 1, position -> false)))
                .hasSize(50);
        assertThat(fetched.get()).isLessThan(content.length / 4);
    }

    private static List<Map<?, ?>> cut(RangedFile file, long[] positions) throws IOException {
        List<Map<?, ?>> rows = new ArrayList<>();
        try (ParquetExcerpts excerpts = new ParquetExcerpts(file)) {
            excerpts.cut(positions, excerpt -> PlainRows.BY_NAME.read(excerpt, rows::add));
        }
        return rows;
    }

    private byte[] write(
            ParquetProperties.WriterVersion version,
            CompressionCodecName codec,
            int rows,
            long groupBytes,
            int pageRows)
            throws IOException {
        Path file = folder.resolve("rows.parquet");
        Random random = new Random(1);
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(SCHEMA)
                .withWriterVersion(version)
                .withCompressionCodec(codec)
                .withRowGroupSize(groupBytes)
                .withPageRowCountLimit(pageRows)
                .build()) {
            for (long id = 0; id < rows; id++) {
                Group row = new SimpleGroup(SCHEMA)
                        .append("id", id)
                        .append("noise", Long.toHexString(random.nextLong()).repeat(6));
                if (id % 1_000 > 300) {
                    row.append("word", "w" + random.nextInt(9)).append("flag", random.nextBoolean());
                }
                for (int items = random.nextInt(3); items > 0; items--) {
                    Group item = row.addGroup("items").append("price", (double) random.nextInt(50));
                    random.ints(random.nextInt(3), 0, 9).forEach(size -> item.append("sizes", size));
                }
                writer.write(row);
            }
        }
        return Files.readAllBytes(file);
    }

    /** As PyArrow writes by default. */
    private static byte[] withoutIndex(byte[] content) throws IOException {
        int length = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN).getInt(content.length - 8);
        int start = content.length - 8 - length;
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(content, start, length));
        footer.getRow_groups()
                .forEach(group -> group.getColumns().forEach(column -> {
                    column.unsetOffset_index_offset();
                    column.unsetOffset_index_length();
                }));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(content, 0, start);
        Util.writeFileMetaData(footer, out);
        out.write(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(out.size() - start)
                .array());
        out.write(content, content.length - 4, 4);
        return out.toByteArray();
    }
}
