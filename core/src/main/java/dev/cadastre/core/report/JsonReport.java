package dev.cadastre.core.report;

import dev.cadastre.core.check.CheckReport;
import dev.cadastre.core.check.Coverage;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.text.Json;
import java.util.List;

/** A report as JSON. Its fields are a public interface: add to them, and never change one. */
public final class JsonReport {
    private JsonReport() {}

    public static Json.Members of(CheckReport report) {
        CheckReport.BaselineUse baseline = report.baseline();
        return Json.object()
                .with("complete", report.complete())
                .with("findings", findings(report.findings()))
                .with(
                        "rules_skipped",
                        Json.array(
                                report.rulesSkipped(),
                                rule -> Json.object().with("code", rule.code()).with("reason", rule.reason())))
                .with(
                        "summary",
                        Json.object()
                                .with("datasets", report.checked().size())
                                .with("errors", report.errors())
                                .with("warnings", report.warnings())
                                .with("outside_change", report.outsideChange()))
                .withAny(
                        "baseline",
                        baseline == null
                                ? null
                                : Json.object()
                                        .with("file", baseline.file())
                                        .with("accepted", baseline.accepted())
                                        .with("stale", baseline.stale())
                                        .with("written", baseline.written()))
                .with("coverage", Json.array(report.coverage(), JsonReport::coverage))
                .with(
                        "columns_written",
                        Json.array(
                                report.written(),
                                written -> Json.object()
                                        .with("dataset", written.dataset())
                                        .with("column", written.column())
                                        .with("pipeline", written.pipeline())
                                        .with("expression", written.expression())
                                        .with("description", written.description())));
    }

    public static Iterable<Object> findings(List<Finding> findings) {
        return Json.array(
                findings,
                finding -> Json.object()
                        .with("code", finding.code().id())
                        .with("severity", finding.severity())
                        .with("dataset", finding.dataset())
                        .with("column", finding.column())
                        .with("field_id", finding.fieldId())
                        .with("file", finding.place().file())
                        .with("line", finding.place().line())
                        .with("message", finding.message())
                        .with("remedy", finding.remedy()));
    }

    private static Json.Members coverage(Coverage coverage) {
        return Json.object()
                .with("team", coverage.team())
                .with("tables", coverage.tables())
                .with("tables_described", coverage.describedTables())
                .with("columns", coverage.columns())
                .with("columns_classified", coverage.classifiedColumns())
                .with("columns_described", coverage.describedColumns());
    }
}
