package dev.cadastre.core.imported;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.detect.TeamClass;
import dev.cadastre.core.detection.ColumnProfile;
import dev.cadastre.core.detection.Detection;
import dev.cadastre.core.detection.DetectionStore;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.known.CaseBlindNames;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameSyntax;
import dev.cadastre.core.personal.ValueClass;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the column that each reported row is about, and records the detections. */
public final class DetectionImport {
    /** Rows that were left out for one reason, and the line of the first. */
    public record Skipped(int line, int rows, String reason) {}

    /** How many detections were recorded, and for how many datasets. */
    public record Result(int imported, int datasets, List<Skipped> skipped) {
        public int rowsSkipped() {
            return skipped.stream().mapToInt(Skipped::rows).sum();
        }
    }

    private final Estate estate;
    private final @Nullable String catalog;
    private final @Nullable String detector;
    private final CaseBlindNames names;
    private final ClassTags tags;
    private final Map<String, Skipped> skipped = new LinkedHashMap<>();

    /** With a catalog, the rows of other catalogs are passed over. The detector is the name to record them under. */
    public DetectionImport(Estate estate, @Nullable String catalog, @Nullable String detector) {
        if (detector != null && (detector.isBlank() || detector.equalsIgnoreCase(ColumnProfile.OWN))) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "--detector must not be empty, nor " + ColumnProfile.OWN + ".",
                    "Name the platform that the results are from.");
        }
        this.estate = estate;
        this.catalog = catalog;
        this.detector = detector;
        this.names = new CaseBlindNames(estate.observed().keySet());
        this.tags = new ClassTags(TeamClass.allOf(estate.project()));
    }

    /** Replaces what this detector said of each dataset that the rows name. Other datasets keep what they have. */
    public Result run(List<Reported> rows, DetectionStore store, Instant now) {
        String name =
                requireNonNullElse(detector, rows.stream().allMatch(Reported::databricks) ? "databricks" : "import");
        Map<DatasetName, List<Reported>> byDataset = new LinkedHashMap<>();
        for (Reported row : rows) {
            DatasetName dataset = catalog == null || catalog.equalsIgnoreCase(row.catalog()) ? datasetOf(row) : null;
            if (dataset != null) {
                byDataset.computeIfAbsent(dataset, unused -> new ArrayList<>()).add(row);
            }
        }
        Map<DatasetName, List<ColumnProfile>> profiles = new LinkedHashMap<>();
        byDataset.forEach((dataset, own) -> profiles.put(
                dataset,
                profiles(requireNonNull(estate.observed().get(dataset)), ofOneCatalog(dataset, own), name, now)));
        profiles.values().removeIf(List::isEmpty);
        profiles.forEach((dataset, columns) -> store.replace(dataset, name, columns));
        return new Result(
                profiles.values().stream()
                        .flatMap(List::stream)
                        .mapToInt(profile -> profile.classes().size())
                        .sum(),
                profiles.size(),
                skipped.values().stream()
                        .sorted(Comparator.comparing(Skipped::line))
                        .toList());
    }

    private @Nullable DatasetName datasetOf(Reported row) {
        List<String> full = Stream.concat(Stream.ofNullable(row.catalog()), row.path().stream())
                .toList();
        List<DatasetName> fitting = fitting(row, full);
        fitting = fitting.isEmpty() ? fitting(row, row.path()) : fitting;
        if (fitting.size() > 1) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "The table on line " + row.line() + " fits " + Words.list(fitting, 5) + ".",
                    "Choose one with --source.");
        }
        if (fitting.isEmpty()) {
            skip(
                    row,
                    "No dataset fits "
                            + Words.excerpt((row.source() == null ? "" : row.source() + ":") + NameSyntax.join(full))
                            + ".");
            return null;
        }
        return fitting.get(0);
    }

    private List<DatasetName> fitting(Reported row, List<String> path) {
        return estate.project().sources().keySet().stream()
                .filter(source -> row.source() == null || source.equals(row.source()))
                .map(source -> new DatasetName(source, path))
                .flatMap(name -> Stream.ofNullable(estate.observed().containsKey(name) ? name : names.only(name)))
                .toList();
    }

    /** The tables of dev and prod have the same names, and one's results must not pass for the other's. */
    private List<Reported> ofOneCatalog(DatasetName dataset, List<Reported> rows) {
        Set<String> catalogs = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        rows.stream().flatMap(row -> Stream.ofNullable(row.catalog())).forEach(catalogs::add);
        if (catalogs.size() <= 1) {
            return rows;
        }
        String own = Stream.of(estate.project().source(dataset.source()).catalog(), dataset.source())
                .filter(catalogs::contains)
                .findFirst()
                .orElseThrow(() -> new CadastreException(
                        ErrorCode.USAGE,
                        "The file has " + dataset + " in several catalogs: " + Words.list(catalogs, 5) + ".",
                        "Choose one with --catalog."));
        rows.stream()
                .filter(row -> !own.equalsIgnoreCase(row.catalog()))
                .forEach(row ->
                        skip(row, "The source " + dataset.source() + " is the catalog " + own + ", and no other."));
        return rows.stream().filter(row -> own.equalsIgnoreCase(row.catalog())).toList();
    }

    private List<ColumnProfile> profiles(ObservedDataset dataset, List<Reported> rows, String name, Instant now) {
        List<Column> columns = dataset.schema().columns();
        Map<Column, Map<ValueClass, Detection>> found = new LinkedHashMap<>();
        for (Reported row : rows) {
            Column column = columnOf(row.column(), columns);
            String tag = row.tag();
            ValueClass valueClass = tag == null ? null : tags.classOf(tag, row.level());
            if (column == null) {
                skip(row, dataset.name() + " has no column " + Words.excerpt(row.column()) + ".");
            } else if (tag != null && valueClass == null) {
                skip(
                        row,
                        "The class " + Words.excerpt(tag)
                                + " is unknown. Define it under detect.classes, or give the row a level.");
            } else {
                Map<ValueClass, Detection> classes = found.computeIfAbsent(column, unused -> new HashMap<>());
                if (valueClass != null) {
                    Detection detection = new Detection(
                            valueClass.name(),
                            valueClass.level(),
                            row.confidence(),
                            row.share(),
                            "It is tagged " + tag + " in " + name + ".");
                    classes.merge(
                            valueClass, detection, (one, other) -> other.confidence() > one.confidence() ? other : one);
                }
            }
        }
        List<ColumnProfile> profiles = new ArrayList<>();
        found.forEach((column, classes) -> profiles.add(new ColumnProfile(
                dataset.name(),
                dataset.tableId(),
                column.path(),
                column.id(),
                name,
                now,
                classes.values().stream().sorted(Detection.MOST_CONFIDENT_FIRST).toList(),
                false,
                0,
                null,
                null)));
        return profiles;
    }

    /** The exact name first, then the only one that differs in case. */
    private static @Nullable Column columnOf(String name, List<Column> columns) {
        List<Column> alike = columns.stream()
                .filter(column -> spellings(column).anyMatch(name::equalsIgnoreCase))
                .toList();
        return alike.size() == 1
                ? alike.get(0)
                : alike.stream()
                        .filter(column -> spellings(column).anyMatch(name::equals))
                        .findFirst()
                        .orElse(null);
    }

    private static Stream<String> spellings(Column column) {
        return Stream.of(
                column.path().toString(), String.join(".", column.path().parts()), String.join(".", column.steps()));
    }

    private void skip(Reported row, String reason) {
        skipped.merge(
                reason,
                new Skipped(row.line(), 1, reason),
                (first, next) -> new Skipped(first.line, first.rows + 1, reason));
    }
}
