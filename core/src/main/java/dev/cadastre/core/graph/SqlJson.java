package dev.cadastre.core.graph;

import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.report.JsonReport;
import dev.cadastre.core.text.Json;
import java.util.List;

/** The JSON of {@code sql}: one statement's own fields, or {@code statements} when there are several. */
public final class SqlJson {
    private SqlJson() {}

    public static Json.Members of(SqlReport report) {
        Json.Members json = report.statements().size() == 1
                ? statement(report.statements().get(0))
                : Json.object().with("statements", Json.array(report.statements(), SqlJson::statement));
        return json.with("complete", report.complete()).with("findings", JsonReport.findings(report.findings()));
    }

    private static Json.Members statement(SqlReport.Statement statement) {
        List<String> doubts = statement.lineage().columns().doubts();
        return Json.object()
                .with("file", statement.place().file())
                .with("line", statement.place().line())
                .with("target", statement.lineage().target())
                .with("inputs", statement.lineage().inputs())
                .with("columns", Json.array(statement.columns(), SqlJson::column))
                .with("row_inputs", Json.array(statement.rowInputs(), SqlJson::input))
                .with("resolved", doubts.isEmpty())
                .with("doubts", doubts);
    }

    private static Json.Members column(SqlReport.Column column) {
        return Json.object()
                .with("name", column.name())
                .with(
                        "sources",
                        Json.array(
                                column.sources().entrySet(),
                                source -> input(source.getKey()).with("flow", source.getValue())))
                .with("indirect", Json.array(column.indirect(), SqlJson::input))
                .with("expression", column.expression())
                .with("estimated", column.estimated());
    }

    private static Json.Members input(ColumnRef input) {
        return Json.object().with("dataset", input.dataset()).with("column", input.columnText());
    }
}
