package dev.cadastre.app.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.app.rows.Samplers;
import dev.cadastre.core.detect.Detector;
import dev.cadastre.core.detection.ColumnProfile;
import dev.cadastre.core.detection.Detection;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.personal.ValueClass;
import dev.cadastre.core.project.DetectSettings;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.sample.Sampler;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.Scope;
import dev.cadastre.core.source.Source;
import dev.cadastre.engines.duckdb.Scratch;
import dev.cadastre.engines.iceberg.RowFailures;
import dev.cadastre.engines.parquet.ParquetRows;
import dev.cadastre.sources.Sources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A scratch catalog with synthetic personal data, which the real sampler and detector are then set upon. */
public final class PlantedLake {
    public static final int ROWS = 3_010;

    private static final int ROWS_A_PARTITION = 1_000;
    private static final String SOURCE = "planted";
    private static final String SETTINGS = """
            version: 1
            sources:
              planted: {kind: iceberg, properties: {type: sql, uri: "sqlite:///catalog.db"}}
            """;

    /**
     * What the detector made of one column.
     *
     * @param planted its class; null for a harmless look-alike
     */
    public record Verdict(
            String shape,
            String what,
            ColumnPath column,
            @Nullable String planted,
            List<String> detected) {
        public boolean found() {
            return planted != null && detected.contains(planted);
        }

        public boolean missed() {
            return planted != null && !found();
        }

        public boolean falseAlarm() {
            return planted == null && !detected.isEmpty();
        }
    }

    private PlantedLake() {}

    /** The seed chooses the values. The catalog is gone afterwards. */
    public static List<Verdict> measure(Detector detector, DetectSettings settings, long seed) {
        try (Scratch scratch = new Scratch();
                JdbcCatalog catalog = DemoLake.open(scratch.folder())) {
            Project project = Project.parse(scratch.folder(), SETTINGS.getBytes(UTF_8));
            Map<String, List<Plant>> shapes = PlantedShapes.all();
            List<Verdict> verdicts = new ArrayList<>();
            Dice dice = new Dice(seed);
            int tables = 0;
            for (Map.Entry<String, List<Plant>> shape : shapes.entrySet()) {
                List<Plant> plants = named(shape.getValue());
                // The detector weighs a table's name, so it must say nothing.
                String table = "t" + ++tables;
                write(catalog, table, plants, shape.getKey().equals(PlantedShapes.EMPTY) ? 0 : ROWS, dice);
                List<ColumnProfile> profiles = profile(project, table, detector, settings);
                plants.forEach(plant -> verdicts.add(verdict(shape.getKey(), plant, profiles)));
            }
            return verdicts;
        } catch (IOException | UncheckedIOException failure) {
            throw RowFailures.explain("write the scratch catalog", ErrorCode.FILE_ACCESS, failure);
        }
    }

    private static List<Plant> named(List<Plant> plants) {
        return IntStream.range(0, plants.size())
                .mapToObj(index -> plants.get(index).name().isEmpty()
                        ? plants.get(index).named("c" + (index + 1))
                        : plants.get(index))
                .toList();
    }

    /** The rows after the last full partition make the small one. */
    private static void write(JdbcCatalog catalog, String name, List<Plant> plants, int count, Dice dice)
            throws IOException {
        AtomicInteger ids = new AtomicInteger();
        List<Types.NestedField> fields = new ArrayList<>();
        for (Plant plant : plants) {
            fields.add(Types.NestedField.optional(
                    ids.incrementAndGet(), plant.name(), TypeUtil.assignFreshIds(plant.type(), ids::incrementAndGet)));
        }
        fields.add(Types.NestedField.optional(ids.incrementAndGet(), "p", Types.IntegerType.get()));
        Schema schema = new Schema(fields);
        Table table = catalog.createTable(
                TableIdentifier.of("n", name),
                schema,
                PartitionSpec.builderFor(schema).identity("p").build());
        List<Record> rows = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            Record row = GenericRecord.create(table.schema());
            int partition = index / ROWS_A_PARTITION;
            for (int position = 0; position < plants.size(); position++) {
                row.set(position, plants.get(position).value().apply(dice, partition == count / ROWS_A_PARTITION));
            }
            row.set(plants.size(), partition);
            rows.add(row);
        }
        ParquetRows.append(table, rows);
    }

    private static List<ColumnProfile> profile(
            Project project, String table, Detector detector, DetectSettings settings) {
        DatasetName name = DatasetName.of(SOURCE, "n", table);
        try (Source source = new Sources(Map.of(), false).open(project.source(SOURCE), project.folder());
                Sampler sampler = Samplers.open(project, Map.of())) {
            ObservedDataset dataset =
                    source.observe(Scope.EVERYTHING, Set.of(name), Progress.SILENT).datasets().stream()
                            .filter(each -> each.name().equals(name))
                            .findFirst()
                            .orElseThrow();
            return detector.profile(
                    dataset, sampler.sample(dataset, settings.sampleRows(), settings.seed()), Instant.EPOCH);
        }
    }

    private static Verdict verdict(String shape, Plant plant, List<ColumnProfile> profiles) {
        ColumnPath column = new ColumnPath(
                Stream.concat(Stream.of(plant.name()), plant.inner().stream()).toList());
        ValueClass holds = plant.holds();
        return new Verdict(
                shape,
                plant.what(),
                column,
                holds == null ? null : holds.name(),
                profiles.stream()
                        .filter(profile -> profile.column().equals(column))
                        .flatMap(profile -> profile.classes().stream())
                        .map(Detection::valueClass)
                        .toList());
    }
}
