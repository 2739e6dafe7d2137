package dev.cadastre.core.monitor;

import dev.cadastre.core.health.Reading;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.report.JsonReport;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.util.List;

/** The JSON of readings, for the command line and the API alike. */
public final class MonitorJson {
    private MonitorJson() {}

    /** All that a check gives, with the readings and the causes. */
    public static Json.Members of(MonitorReport report) {
        return JsonReport.of(report.asCheck(Integer.MAX_VALUE))
                .with("readings", readings(report.allReadings()))
                .with(
                        "causes",
                        Json.array(report.causes().entrySet(), cause -> cause(cause.getKey(), cause.getValue())));
    }

    public static Iterable<Object> readings(List<Reading> readings) {
        return Json.array(
                readings,
                reading -> Json.object()
                        .with("dataset", reading.dataset())
                        .with("aspect", reading.aspect())
                        .with("rule", reading.rule())
                        .with("column", reading.column())
                        .with("state", reading.state())
                        .with("evidence", reading.evidence())
                        .with("observed", reading.observed() == null ? null : Math.round(reading.observed()))
                        .with("at", reading.at())
                        .with("cause", reading.cause()));
    }

    /** An aspect that has no reading is null. */
    public static Iterable<Object> of(Statuses statuses) {
        return Json.array(statuses.byDataset().entrySet(), entry -> {
            Status status = entry.getValue();
            Json.Members json = Json.object().with("dataset", entry.getKey());
            for (Reading.Aspect aspect : Reading.Aspect.values()) {
                json.with(Words.spelling(aspect), status.stateOf(aspect));
            }
            return json.with("rows", status.size().rows())
                    .with("rows_estimated", status.size().estimated())
                    .with("rows_written", status.rowsWritten())
                    .with("drift", status.drift())
                    .with("tested_at", status.testedAt())
                    .with("readings", readings(status.readings()));
        });
    }

    private static Json.Members cause(DatasetName dataset, Cause cause) {
        return Json.object()
                .with("dataset", dataset)
                .with("cause", cause.dataset())
                .with("owner", cause.owner())
                .with("contact", cause.contact())
                .with("trouble", cause.trouble())
                .with("others", cause.others());
    }
}
