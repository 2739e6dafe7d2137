package dev.cadastre.app.cli;

import dev.cadastre.app.demo.PlantedLake;
import dev.cadastre.app.demo.PlantedLake.Verdict;
import dev.cadastre.core.detect.Detector;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.project.DetectSettings;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.report.TextTable;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code eval --planted}: what the sampler and the detector find of synthetic personal data, and what they miss. */
final class PlantedEval {
    /** A look-alike counts under each class that it was taken for. */
    private record Tally(String name, long found, long missed, long harmless, long falseAlarms) {
        static Tally of(String name, Stream<Verdict> some) {
            List<Verdict> verdicts = some.toList();
            return new Tally(
                    name,
                    verdicts.stream().filter(Verdict::found).count(),
                    verdicts.stream().filter(Verdict::missed).count(),
                    verdicts.stream()
                            .filter(verdict -> verdict.planted() == null)
                            .count(),
                    verdicts.stream().filter(Verdict::falseAlarm).count());
        }

        Json.Members addTo(Json.Members json) {
            return json.with("planted", found + missed)
                    .with("found", found)
                    .with("missed", missed)
                    .with("false_alarms", falseAlarms);
        }

        List<String> cells() {
            return List.of(name, "" + (found + missed), "" + found, "" + missed, "" + falseAlarms);
        }
    }

    private final List<Verdict> verdicts;
    private final DetectSettings settings;
    private final long seed;

    private PlantedEval(List<Verdict> verdicts, DetectSettings settings, long seed) {
        this.verdicts = verdicts;
        this.settings = settings;
        this.seed = seed;
    }

    /** A miss is a measurement and no finding, so the status is 0. */
    static int run(Cli cli, boolean json, long seed) {
        Project project = projectIfAny(cli);
        DetectSettings settings = project == null ? DetectSettings.DEFAULT : project.detect();
        Detector detector = project == null ? Detector.builtIn() : Detector.of(project);
        PlantedEval result = new PlantedEval(PlantedLake.measure(detector, settings, seed), settings, seed);
        if (json) {
            Json.print(result.json(), cli.shell().out());
        } else {
            result.lines().forEach(cli.shell()::print);
        }
        return Exit.CLEAN;
    }

    private static @Nullable Project projectIfAny(Cli cli) {
        try {
            return Project.open(cli.projectFolder());
        } catch (CadastreException failure) {
            if (failure.code() == ErrorCode.PROJECT_NOT_FOUND && Files.isDirectory(cli.startFolder())) {
                return null;
            }
            throw failure;
        }
    }

    private List<Tally> byShape() {
        return verdicts.stream()
                .map(Verdict::shape)
                .distinct()
                .map(shape -> Tally.of(
                        shape,
                        verdicts.stream().filter(verdict -> verdict.shape().equals(shape))))
                .toList();
    }

    private List<Tally> byClass() {
        return verdicts.stream()
                .flatMap(verdict -> classesOf(verdict).stream())
                .distinct()
                .sorted()
                .map(name -> Tally.of(
                        name,
                        verdicts.stream().filter(verdict -> classesOf(verdict).contains(name))))
                .toList();
    }

    private static List<String> classesOf(Verdict verdict) {
        String planted = verdict.planted();
        return planted == null ? verdict.detected() : List.of(planted);
    }

    private Json.Members json() {
        Tally all = Tally.of("", verdicts.stream());
        return all.addTo(Json.object()
                        .with("seed", seed)
                        .with("rows", PlantedLake.ROWS)
                        .with("sample_rows", settings.sampleRows()))
                .with("look_alikes", all.harmless())
                .with(
                        "shapes",
                        Json.array(byShape(), tally -> tally.addTo(Json.object().with("shape", tally.name()))))
                .with(
                        "classes",
                        Json.array(byClass(), tally -> tally.addTo(Json.object().with("class", tally.name()))))
                .with(
                        "columns",
                        Json.array(
                                verdicts,
                                verdict -> Json.object()
                                        .with("shape", verdict.shape())
                                        .with("column", verdict.column().toString())
                                        .with("holds", verdict.what())
                                        .with("class", verdict.planted())
                                        .with("detected", verdict.detected())
                                        .with("outcome", outcome(verdict))));
    }

    private static String outcome(Verdict verdict) {
        if (verdict.planted() == null) {
            return verdict.falseAlarm() ? "false-alarm" : "passed-over";
        }
        return verdict.found() ? "found" : "missed";
    }

    private List<String> lines() {
        List<String> lines = new ArrayList<>();
        addTallies("Shape", byShape(), lines);
        addTallies("Class", byClass(), lines);
        addColumns("Missed", Verdict::missed, lines);
        addColumns("False alarms", Verdict::falseAlarm, lines);
        Tally all = Tally.of("", verdicts.stream());
        lines.add("Found " + all.found() + " of " + (all.found() + all.missed()) + " planted columns, with "
                + Words.count(all.falseAlarms(), "false alarm") + " among " + all.harmless() + " look-alikes.");
        lines.add("Seed " + seed + "; up to " + Words.number(settings.sampleRows()) + " of each table's "
                + Words.number(PlantedLake.ROWS)
                + " rows were sampled. The data is synthetic, and says little about yours.");
        return lines;
    }

    private static void addTallies(String title, List<Tally> tallies, List<String> lines) {
        List<String> heading = List.of(title, "Planted", "Found", "Missed", "False alarms");
        lines.addAll(TextTable.lines(
                Stream.concat(Stream.of(heading), tallies.stream().map(Tally::cells))
                        .toList(),
                true));
        lines.add("");
    }

    private void addColumns(String title, Predicate<Verdict> wanted, List<String> lines) {
        List<List<String>> rows = verdicts.stream()
                .filter(wanted)
                .map(verdict -> List.of(
                        verdict.shape(),
                        verdict.column().toString(),
                        verdict.what(),
                        verdict.detected().isEmpty() ? "" : "taken for " + String.join(", ", verdict.detected())))
                .toList();
        if (!rows.isEmpty()) {
            lines.add(title + ":");
            TextTable.lines(rows, false).forEach(line -> lines.add("  " + line));
            lines.add("");
        }
    }
}
