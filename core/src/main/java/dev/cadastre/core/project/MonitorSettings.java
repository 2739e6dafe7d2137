package dev.cadastre.core.project;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.finding.Severity;
import dev.cadastre.core.governance.NameShapes;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.shape.Containers;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.yaml.Node;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What cadastre.yaml says under {@code monitor}.
 *
 * @param recent how long a schema change counts as a cause, and a job's result stands after another job has taken over
 * @param lowRowsPercent the share of a job's usual rows below which a run wrote too few; 0 for no such test
 * @param leastRuns how many earlier runs it takes to know what is usual
 * @param mayBeEmpty the datasets to which a run may write few rows or none
 * @param unknown the severity of a promise that has no evidence; null when that is no finding
 */
public record MonitorSettings(
        Duration keepHistory,
        Duration recent,
        int lowRowsPercent,
        int leastRuns,
        List<NamePattern> mayBeEmpty,
        @Nullable Severity unknown) {
    /** How many earlier runs of a job, at most, tell what is usual. */
    public static final int MOST_RUNS = 30;

    static final Struct KEYS = new Struct()
            .optional("keep_history", Scalars.duration(), "How long readings are kept; 90d by default.")
            .optional("recent", Scalars.duration(), "How long a schema change counts as a cause; 7d by default.")
            .optional(
                    "low_rows_percent",
                    Scalars.whole(0, 100),
                    "Below this share of its usual rows a run wrote too few; 20 by default.")
            .optional(
                    "min_runs", Scalars.whole(1, MOST_RUNS), "How many earlier runs tell what is usual; 3 by default.")
            .optional(
                    "may_be_empty",
                    Containers.oneOrMore(NameShapes.DATASET),
                    "Datasets to which a run may write few rows or none.")
            .optional(
                    "unknown",
                    Scalars.choice("off", "warning", "error"),
                    "Makes a finding of a promise that has no evidence.");

    static MonitorSettings bind(Node.Mapping file) {
        Node.Mapping keys = file.mapping("monitor");
        return new MonitorSettings(
                Scalars.asDuration(requireNonNullElse(keys.text("keep_history"), "90d")),
                Scalars.asDuration(requireNonNullElse(keys.text("recent"), "7d")),
                requireNonNullElse(Scalars.asWhole(keys.text("low_rows_percent")), 20),
                requireNonNullElse(Scalars.asWhole(keys.text("min_runs")), 3),
                keys.items("may_be_empty").stream()
                        .map(item ->
                                NamePattern.parse(((Node.Scalar) item).text().strip()))
                        .toList(),
                Scalars.asChoice(keys.text("unknown"), Severity.values()));
    }
}
