package dev.cadastre.app.cli;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.detect.ColumnFindings;
import dev.cadastre.core.detect.DetectReport;
import dev.cadastre.core.detection.ColumnProfile;
import dev.cadastre.core.detection.Detection;
import dev.cadastre.core.detection.StoredProfiles;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.DetectSettings;
import dev.cadastre.core.report.JsonReport;
import dev.cadastre.core.report.TextTable;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code detect} prints: this run's results, together with those that were imported. */
final class DetectOutput {
    private static final String NO_PROOF =
            "Nothing found is not proof: rows outside the sample were not read, and a form that no rule knows is missed.";

    /** The profile is null for a struct, in which only another detector can have found something. */
    private record Line(
            DatasetName dataset,
            ColumnPath column,
            @Nullable ColumnProfile profile,
            ColumnFindings found) {}

    private final DetectReport report;
    private final DetectSettings settings;
    private final Map<DatasetName, List<Line>> lines = new LinkedHashMap<>();

    DetectOutput(DetectReport report, StoredProfiles stored, DetectSettings settings) {
        this.report = report;
        this.settings = settings;
        for (DetectReport.Profiled table : report.datasets()) {
            DatasetName name = table.dataset().name();
            Map<ColumnPath, ColumnFindings> found =
                    ColumnFindings.byColumn(stored.of(table.dataset()), settings.minConfidence());
            Map<ColumnPath, ColumnProfile> own = new HashMap<>();
            table.profiles().forEach(profile -> own.put(profile.column(), profile));
            lines.put(
                    name,
                    table.dataset().schema().columns().stream()
                            .map(Column::path)
                            .filter(path -> own.containsKey(path) || found.containsKey(path))
                            .map(path ->
                                    new Line(name, path, own.get(path), found.getOrDefault(path, ColumnFindings.NONE)))
                            .toList());
        }
    }

    void printClasses(Shell shell) {
        for (DetectReport.Profiled table : report.datasets()) {
            List<List<String>> rows = new ArrayList<>();
            List<Line> columns = requireNonNull(lines.get(table.dataset().name()));
            for (Line line : columns) {
                for (ColumnFindings.Found found : line.found.classes()) {
                    Detection detection = found.detection();
                    rows.add(List.of(
                            line.column.toString(),
                            detection.valueClass(),
                            detection.level().toString(),
                            String.format(Locale.ROOT, "%.2f", detection.confidence()),
                            percent(detection.share()),
                            detection.reason()));
                }
            }
            shell.print(table.dataset().name() + ": " + sampled(table) + (rows.isEmpty() ? " Nothing found." : ""));
            if (!rows.isEmpty()) {
                rows.add(0, List.of("Column", "Class", "Level", "Confidence", "Share", "Reason"));
                TextTable.lines(rows, false).forEach(row -> shell.print("  " + row));
            }
            List<ColumnPath> quasi = table.profiles().stream()
                    .filter(ColumnProfile::quasiIdentifier)
                    .map(ColumnProfile::column)
                    .toList();
            if (!quasi.isEmpty()) {
                shell.print("  Quasi-identifiers: " + Words.list(quasi, 20));
            }
            shell.print("");
        }
    }

    void printSummary(Shell shell) {
        List<Line> all = all();
        shell.print("Looked at " + Words.count(all.size(), "column") + " of " + Words.count(lines.size(), "dataset")
                + ": " + Words.number(count(all, Classification.PERSONAL)) + " personal, "
                + Words.number(count(all, Classification.SENSITIVE)) + " sensitive.");
        long unseen = report.profiles().stream()
                .filter(profile -> profile.sampled() == 0)
                .count();
        if (unseen > 0) {
            shell.print("The sample had no value for " + Words.count(unseen, "column")
                    + ", so names and types alone decided there.");
        }
        if (!report.isComplete()) {
            shell.print("Incomplete: what could not be read keeps its earlier results.");
        }
        shell.print(NO_PROOF);
    }

    Json.Members json(List<Finding> findings) {
        return Json.object()
                .with("complete", report.isComplete())
                .with("findings", JsonReport.findings(findings))
                .with("seed", settings.seed())
                .with("note", NO_PROOF)
                .with(
                        "datasets",
                        Json.array(
                                report.datasets(),
                                table -> Json.object()
                                        .with("dataset", table.dataset().name())
                                        .with("rows_sampled", table.rows())
                                        .with("rows", table.ofRows())
                                        .with("extent", table.extent().isEmpty() ? null : table.extent())))
                .with("columns", Json.array(all(), DetectOutput::json));
    }

    private static Json.Members json(Line line) {
        ColumnProfile profile = line.profile;
        return Json.object()
                .with("dataset", line.dataset)
                .with("column", line.column)
                .with(
                        "classes",
                        Json.array(
                                line.found.classes(),
                                found -> Json.object()
                                        .with("class", found.detection().valueClass())
                                        .with("level", found.detection().level())
                                        .with("confidence", found.detection().confidence())
                                        .with("share", found.detection().share())
                                        .with("reason", found.detection().reason())
                                        .with("detector", found.detector())))
                .with("suggested", line.found.suggested())
                .with("quasi_identifier", profile != null && profile.quasiIdentifier())
                .with("sampled", profile == null ? 0 : profile.sampled())
                .with("null_fraction", profile == null ? null : profile.nullFraction())
                .with("distinct_ratio", profile == null ? null : profile.distinctRatio());
    }

    private List<Line> all() {
        return lines.values().stream().flatMap(List::stream).toList();
    }

    private static long count(List<Line> lines, Classification level) {
        return lines.stream().filter(line -> line.found.suggested() == level).count();
    }

    private static String sampled(DetectReport.Profiled table) {
        if (table.rows() == 0) {
            return "no rows, so judged by names and types.";
        }
        String rows = table.ofRows() == null
                ? Words.count(table.rows(), "row")
                : Words.number(table.rows()) + " of " + Words.count(table.ofRows(), "row");
        return "sampled " + rows + (table.extent().isEmpty() ? "" : ", from " + table.extent()) + ".";
    }

    private static String percent(@Nullable Double share) {
        if (share == null) {
            return "-";
        }
        return share > 0 && share < 0.01 ? "<1%" : Math.round(share * 100) + "%";
    }
}
