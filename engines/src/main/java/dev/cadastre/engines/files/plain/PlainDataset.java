package dev.cadastre.engines.files.plain;

import static java.util.Objects.requireNonNullElseGet;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.source.Disagreement;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.text.Words;
import dev.cadastre.engines.files.dataset.DataFile;
import dev.cadastre.engines.files.dataset.Dataset;
import dev.cadastre.engines.files.dataset.Outline;
import dev.cadastre.engines.files.dataset.Part;
import dev.cadastre.engines.files.format.BadFileException;
import dev.cadastre.engines.files.format.CsvOptions;
import dev.cadastre.engines.files.format.CsvSchema;
import dev.cadastre.engines.files.format.FileSchema;
import dev.cadastre.engines.files.format.FileSchema.Doubt;
import dev.cadastre.engines.files.format.JsonSchema;
import dev.cadastre.engines.files.format.ParquetFooter;
import dev.cadastre.engines.files.format.TextSample;
import dev.cadastre.engines.files.storage.FileStore;
import dev.cadastre.engines.files.storage.StoredFile;
import dev.cadastre.sources.support.Parallel;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Files of one format, read as one table. */
public final class PlainDataset implements Dataset {
    /** How a dataset's files are to be read. */
    public record Reading(FileStore store, Sampling sampling, CsvOptions csv, int threads) {}

    private final DatasetName name;
    private final Format format;
    private final List<StoredFile> files;
    private final Reading reading;
    private final SortedMap<Integer, FileSchema> schemas = new TreeMap<>();

    public PlainDataset(DatasetName name, Format format, List<StoredFile> files, Reading reading) {
        this.name = name;
        this.format = format;
        this.files =
                files.stream().sorted(Comparator.comparing(StoredFile::path)).toList();
        this.reading = reading;
    }

    @Override
    public List<StoredFile> listing() {
        return files;
    }

    @Override
    public Outline describe() {
        readFiles();
        checkHeaders();
        List<SchemaMerge.Seen> seen = new ArrayList<>();
        schemas.forEach((index, schema) -> {
            if (!schema.fields().isEmpty()) {
                seen.add(new SchemaMerge.Seen(label(index), new DataType.Struct(schema.fields())));
            }
        });
        if (seen.isEmpty()) {
            throw new CadastreException(
                    ErrorCode.SOURCE_UNREADABLE,
                    (files.size() == 1 ? "The file " + label(0) + " is" : "The files of " + name + " are")
                            + " empty, so the columns are not known.",
                    "Wait for its writer to finish, or leave the dataset out with exclude.");
        }
        List<Disagreement> disagreements = new ArrayList<>();
        List<Field> fields = new ArrayList<>(new SchemaMerge(name, format, disagreements).fields(seen, List.of()));
        List<String> partitionColumns = addPartitionColumns(fields, disagreements);
        addDoubts(disagreements);
        return new Outline(
                new ObservedDataset(name, ObservedDataset.Kind.TABLE, null, new Schema(fields), null, null, null),
                format.word(),
                partitionColumns,
                labels(),
                disagreements);
    }

    @Override
    public List<DataFile> dataFiles() {
        readFiles();
        double rows = schemas.values().stream().mapToLong(FileSchema::rows).sum();
        long bytes = schemas.keySet().stream()
                .mapToLong(index -> files.get(index).size())
                .sum();
        List<DataFile> data = new ArrayList<>();
        for (int index = 0; index < files.size(); index++) {
            StoredFile file = files.get(index);
            FileSchema schema = schemas.get(index);
            long count = schema != null ? schema.rows() : Math.round(rows * file.size() / Math.max(1, bytes));
            data.add(new DataFile(HivePartitions.of(file), count, schema == null || !schema.exact(), file.size()));
        }
        return data;
    }

    /** A job that found nothing often still leaves a file, with only a header or a footer. */
    @Override
    public @Nullable Instant lastDataChange() {
        List<Integer> newestFirst = IntStream.range(0, files.size())
                .boxed()
                .sorted(Comparator.comparing(index -> files.get(index).modified(), Comparator.reverseOrder()))
                .toList();
        return newestFirst.stream()
                .filter(this::holdsRows)
                .findFirst()
                .map(index -> files.get(index).modified())
                .orElse(null);
    }

    @Override
    public Sample sample(Schema schema, int rows, long seed) throws IOException {
        return new PlainDrawing(format, reading).draw(files, schema, rows, seed);
    }

    @Override
    public List<Part> parts() {
        PlainDrawing drawing = new PlainDrawing(format, reading);
        return files.stream()
                .map(file -> new Part(file, HivePartitions.of(file), format == Format.PARQUET, drawing::open))
                .toList();
    }

    private void readFiles() {
        if (!schemas.isEmpty()) {
            return;
        }
        int[] chosen = IntStream.range(0, files.size())
                .filter(index -> format == Format.PARQUET || reading.sampling().takes(index, files.size()))
                .toArray();
        AtomicReferenceArray<FileSchema> read = new AtomicReferenceArray<>(chosen.length);
        // Most files have the same fields, which are then kept once.
        Map<List<Field>, List<Field>> distinct = new ConcurrentHashMap<>();
        Parallel.run(chosen.length, reading.threads(), task -> {
            FileSchema schema = read(chosen[task]);
            List<Field> fields = distinct.computeIfAbsent(schema.fields(), Function.identity());
            read.set(
                    task,
                    new FileSchema(fields, schema.rows(), schema.exact(), schema.doubts(), schema.unsureHeader()));
        });
        IntStream.range(0, chosen.length).forEach(task -> schemas.put(chosen[task], read.get(task)));
    }

    private boolean holdsRows(int index) {
        try {
            FileSchema schema = requireNonNullElseGet(schemas.get(index), () -> parse(files.get(index)));
            return schema.rows() > 0 || !schema.exact();
        } catch (BadFileException outsideTheSample) {
            return false;
        }
    }

    private FileSchema read(int index) {
        try {
            return parse(files.get(index));
        } catch (BadFileException bad) {
            throw unreadable(index, String.valueOf(bad.getMessage()), bad.remedy());
        }
    }

    private FileSchema parse(StoredFile file) {
        int bytes = reading.sampling().bytes();
        return switch (format) {
            case PARQUET -> ParquetFooter.read(reading.store(), file);
            case CSV ->
                CsvSchema.infer(
                        TextSample.read(
                                reading.store(), file, bytes, reading.csv().encoding()),
                        reading.csv());
            case JSON_LINES -> JsonSchema.infer(TextSample.read(reading.store(), file, bytes, null));
            case UNSUPPORTED -> throw Format.unsupported();
        };
    }

    /** A first row that is not evidently a header passes only if every name in it is in an evident one. */
    private void checkHeaders() {
        if (format != Format.CSV) {
            return;
        }
        Set<String> known = schemas.values().stream()
                .filter(schema -> schema.unsureHeader() == null)
                .flatMap(schema -> schema.fields().stream().map(Field::name))
                .collect(Collectors.toSet());
        schemas.forEach((index, schema) -> {
            Doubt doubt = schema.unsureHeader();
            if (doubt != null && !schema.fields().stream().map(Field::name).allMatch(known::contains)) {
                throw unreadable(index, doubt.problem(), doubt.remedy());
            }
        });
    }

    private List<String> addPartitionColumns(List<Field> fields, List<Disagreement> disagreements) {
        Map<List<String>, List<String>> layouts = new LinkedHashMap<>();
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (int index = 0; index < files.size(); index++) {
            Map<String, @Nullable String> partition = HivePartitions.of(files.get(index));
            layouts.computeIfAbsent(List.copyOf(partition.keySet()), unused -> new ArrayList<>())
                    .add(label(index));
            partition.forEach((column, value) -> {
                List<String> ofColumn = values.computeIfAbsent(column, unused -> new ArrayList<>());
                if (value != null) {
                    ofColumn.add(value);
                }
            });
        }
        values.forEach((column, texts) -> {
            if (fields.stream().noneMatch(field -> field.name().equals(column))) {
                fields.add(new Field(null, column, HivePartitions.type(texts), false, null));
            }
        });
        if (layouts.size() > 1) {
            List<String> ways = layouts.entrySet().stream()
                    .map(layout -> "by " + (layout.getKey().isEmpty() ? "nothing" : String.join("/", layout.getKey()))
                            + " in " + Words.list(layout.getValue(), 3))
                    .limit(4)
                    .toList();
            disagreements.add(new Disagreement(
                    name,
                    null,
                    "The files are partitioned " + String.join(", but ", ways) + ".",
                    "Put every file under the same column=value folders."));
        }
        return List.copyOf(values.keySet());
    }

    private void addDoubts(List<Disagreement> disagreements) {
        Map<Doubt, List<String>> doubts = new LinkedHashMap<>();
        schemas.forEach((index, schema) -> schema.doubts()
                .forEach(doubt -> doubts.computeIfAbsent(doubt, unused -> new ArrayList<>())
                        .add(label(index))));
        doubts.forEach((doubt, where) -> disagreements.add(new Disagreement(
                name,
                doubt.column() == null ? null : ColumnPath.of(doubt.column()),
                (where.size() == 1 ? "The file " : "Each of ") + Words.list(where, 3) + " " + doubt.problem() + ".",
                doubt.remedy())));
    }

    private Map<String, String> labels() {
        if (schemas.size() == files.size() && schemas.values().stream().allMatch(FileSchema::exact)) {
            return Map.of();
        }
        return Map.of(
                "inferred-from",
                "the first " + Words.number(reading.sampling().bytes()) + " bytes of " + Words.number(schemas.size())
                        + " of " + Words.count(files.size(), "file"));
    }

    /** Partition values are hidden, so a file among partitions also gets its place in the listing. */
    private String label(int index) {
        String shown = files.get(index).shown();
        return shown.contains("=*/") ? shown + " (file " + (index + 1) + " of " + files.size() + ")" : shown;
    }

    private CadastreException unreadable(int index, String problem, String remedy) {
        return new CadastreException(
                ErrorCode.SOURCE_UNREADABLE, "The file " + label(index) + " " + problem + ".", remedy);
    }
}
