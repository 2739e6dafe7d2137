package dev.cadastre.core.monitor;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.finding.Severity;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.rules.Commands;
import org.jspecify.annotations.Nullable;

/** Words a reading as a finding. */
final class Findings {
    private Findings() {}

    /** Null for a reading that is no finding. */
    static @Nullable Finding of(Reading reading, @Nullable Cause cause, Project project) {
        Severity unknown = project.monitor().unknown();
        Code code = MonitorReport.codeOf(reading.aspect());
        Severity rated = project.rules().severityOf(code);
        if (rated == null || reading.state() == Reading.State.KEPT) {
            return null;
        }
        Severity own = reading.state() == Reading.State.BROKEN ? reading.severity() : unknown;
        if (own == null) {
            return null;
        }
        Cause blamed = reading.spreads() ? cause : null;
        return new Finding(
                code,
                own == Severity.ERROR && reading.severity() == Severity.ERROR ? rated : Severity.WARNING,
                reading.dataset(),
                reading.column(),
                null,
                reading.place(),
                statement(reading) + (blamed == null ? "" : " " + blamed.sentences()),
                blamed == null ? remedy(reading) : upstreamRemedy(reading, blamed),
                reading.rule());
    }

    /** The evidence, with the rule's name where the evidence does not tell it. */
    static String statement(Reading reading) {
        if (reading.state() == Reading.State.UNKNOWN) {
            return reading.rule() + " is unknown. " + reading.evidence();
        }
        return (reading.aspect() == Reading.Aspect.QUALITY ? reading.rule() + ": " : "") + reading.evidence();
    }

    private static String upstreamRemedy(Reading reading, Cause cause) {
        return "Start with " + cause.dataset() + (cause.owner() == null ? "" : ", which belongs to " + cause.owner())
                + ". "
                + Commands.on("lineage --status", reading.dataset()) + " shows each hop, and "
                + Commands.on("impact", cause.dataset()) + " whom to tell.";
    }

    private static String remedy(Reading reading) {
        if (reading.state() == Reading.State.UNKNOWN) {
            return "Give the promise its evidence, or remove it.";
        }
        String runs = Commands.on("runs", reading.dataset());
        return switch (reading.aspect()) {
            case FRESHNESS -> "Look at the job that writes it, with " + runs + ", or change the promise.";
            case QUALITY ->
                "Mend the rows or the job that writes them, or change the rule. "
                        + Commands.on("monitor --history", reading.dataset()) + " shows since when.";
            case RUNS ->
                reading.rule().equals(RunRules.LAST_RUN)
                        ? "Mend the job and run it again. " + runs + " lists its runs."
                        : "Look at what the run read, with " + runs
                                + ". If so few rows are normal, list the dataset under monitor.may_be_empty in "
                                + Project.FILE + ".";
            case RETENTION ->
                switch (reading.rule()) {
                    case RetentionRule.ROWS -> "Delete the old rows, and expire any snapshots that hold them.";
                    case RetentionRule.SNAPSHOTS ->
                        "Expire the old snapshots, after removing the tags and branches that keep them. If the current one is that old, delete its rows first.";
                    default ->
                        "Rewrite the data files, then expire those snapshots and remove the tags and branches that keep them.";
                };
        };
    }
}
