package dev.cadastre.core.monitor;

import dev.cadastre.core.check.CheckReport;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.health.Shown;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What one run of the monitor found.
 *
 * @param complete false when something could not be read
 * @param readings for each dataset that was looked at, in the order of their names; none for one that promises nothing
 * @param findings as the project rates them
 * @param causes by the dataset whose promise is broken
 * @param shown the columns whose values stand in the readings
 */
public record MonitorReport(
        boolean complete,
        Map<DatasetName, List<Reading>> readings,
        List<Finding> findings,
        Map<DatasetName, Cause> causes,
        Set<Shown> shown) {
    /** The code that a broken reading of an aspect is reported under. */
    public static Code codeOf(Reading.Aspect aspect) {
        return switch (aspect) {
            case FRESHNESS -> Code.FRESHNESS_MISSED;
            case QUALITY, RUNS -> Code.QUALITY_FAILED;
            case RETENTION -> Code.RETENTION_EXCEEDED;
        };
    }

    public List<Reading> allReadings() {
        return readings.values().stream().flatMap(List::stream).toList();
    }

    /** In the form that all of check's formats print. An unknown reading is a rule that was not checked. */
    public CheckReport asCheck(int mostUnknown) {
        List<Reading> unknown = allReadings().stream()
                .filter(reading -> reading.state() == Reading.State.UNKNOWN)
                .toList();
        List<CheckReport.SkippedRule> skipped = unknown.stream()
                .limit(mostUnknown)
                .map(reading -> new CheckReport.SkippedRule(
                        codeOf(reading.aspect()),
                        reading.rule() + " of " + reading.dataset() + " is unknown. "
                                + reading.evidence().replaceFirst("\\.$", "")))
                .collect(Collectors.toCollection(ArrayList::new));
        if (unknown.size() > mostUnknown) {
            skipped.add(new CheckReport.SkippedRule(
                    codeOf(unknown.get(mostUnknown).aspect()),
                    Words.number(unknown.size() - mostUnknown) + " more are unknown, which --all lists"));
        }
        return new CheckReport(complete, findings, skipped, readings.keySet(), List.of(), null, 0, List.of());
    }
}
