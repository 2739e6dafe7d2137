package dev.cadastre.core.report;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.check.CheckReport;
import dev.cadastre.core.check.Coverage;
import dev.cadastre.core.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The sentences and the table that close a report, whatever its format. */
public final class Summary {
    private Summary() {}

    /** The noun is what was checked: a dataset, or a table's file. */
    public static List<String> lines(CheckReport report, String noun) {
        List<String> lines = new ArrayList<>();
        String found = report.findings().isEmpty()
                ? "No findings"
                : Words.count(report.errors(), "error") + " and " + Words.count(report.warnings(), "warning");
        lines.add(found + " in " + Words.count(report.checked().size(), noun) + ".");
        if (!report.complete()) {
            lines.add("The check is incomplete: not everything could be read.");
        }
        if (report.baseline() != null) {
            baseline(report.baseline(), lines);
        }
        if (report.outsideChange() > 0) {
            lines.add("Left out: " + Words.count(report.outsideChange(), "finding")
                    + " in what this change does not touch.");
        }
        report.rulesSkipped().stream()
                .filter(CheckReport.SkippedRule::worthSaying)
                .forEach(rule -> lines.add("Not checked: " + rule.code() + ", as " + rule.reason() + "."));
        return lines;
    }

    public static final String WRITTEN_TITLE =
            "Changed pipelines write these columns. Do their descriptions still hold?";

    /** A header, and a row for each column that a changed pipeline writes, up to a limit. */
    public static List<List<String>> writtenRows(CheckReport report, int limit) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Dataset", "Column", "Description"));
        report.written().stream()
                .limit(limit)
                .forEach(written -> rows.add(List.of(
                        written.dataset().toString(),
                        written.column().toString(),
                        requireNonNullElse(written.description(), "(none)"))));
        if (report.written().size() > limit) {
            rows.add(List.of(
                    "", "", "And " + Words.number(report.written().size() - limit) + " more, which --all lists."));
        }
        return rows;
    }

    /** A header, a row for each team, and the total. */
    static List<List<String>> coverageRows(List<Coverage> teams) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Coverage by team", "Tables described", "Columns classified", "Columns described"));
        teams.forEach(team -> rows.add(row(requireNonNullElse(team.team(), "(no owner)"), team)));
        if (teams.size() > 1) {
            rows.add(row("(all)", Coverage.total(teams)));
        }
        return rows;
    }

    private static void baseline(CheckReport.BaselineUse baseline, List<String> lines) {
        String accepts = "accepts " + Words.count(baseline.accepted(), "finding");
        Path name = baseline.file().getFileName();
        if (baseline.writeRefused()) {
            lines.add("The baseline " + name + " was not written: first mend what is invalid or unreadable.");
        } else if (baseline.written()) {
            lines.add("Wrote the baseline " + baseline.file() + ", which " + accepts + ". Commit it.");
        } else {
            lines.add("The baseline " + name + " " + accepts + "."
                    + (baseline.stale() == 0
                            ? ""
                            : " It holds " + Words.count(baseline.stale(), "mended one")
                                    + ", which --prune-baseline removes."));
        }
    }

    private static List<String> row(String team, Coverage coverage) {
        return List.of(
                team,
                share(coverage.describedTables(), coverage.tables()),
                share(coverage.classifiedColumns(), coverage.columns()),
                share(coverage.describedColumns(), coverage.columns()));
    }

    // Rounded down, so that 100% means all.
    private static String share(int part, int whole) {
        String percent = (whole == 0 ? 100 : 100L * part / whole) + "%";
        return Words.number(part) + "/" + Words.number(whole) + " ".repeat(5 - percent.length()) + percent;
    }
}
