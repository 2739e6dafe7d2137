package dev.cadastre.app.cli;

import dev.cadastre.core.health.Reading;
import dev.cadastre.core.monitor.ReadingHistory;
import dev.cadastre.core.monitor.Status;
import dev.cadastre.core.report.TextTable;
import dev.cadastre.core.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** Readings, for people. */
final class StatusText {
    private StatusText() {}

    static String totals(List<Reading> readings) {
        if (readings.isEmpty()) {
            return "Nothing was tested. Give a table freshness, quality or retention, or send its job's events.";
        }
        Function<Reading.State, String> count =
                state -> Words.number(readings.stream()
                                .filter(reading -> reading.state() == state)
                                .count()) + " " + Words.spelling(state);
        return "Promises: " + count.apply(Reading.State.KEPT) + ", " + count.apply(Reading.State.BROKEN) + ", "
                + count.apply(Reading.State.UNKNOWN) + ".";
    }

    static List<String> history(ReadingHistory history) {
        if (history.readings().isEmpty()) {
            return List.of(history.dataset() + " has no readings. `cadastre monitor` takes them.");
        }
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Tested", "Rule", "State", "Evidence")));
        history.readings()
                .forEach(reading -> rows.add(List.of(
                        FactText.time(reading.at()),
                        reading.rule(),
                        Words.spelling(reading.state()),
                        reading.evidence() + (reading.cause() == null ? "" : " Cause: " + reading.cause() + "."))));
        List<String> lines = new ArrayList<>(TextTable.lines(rows, false));
        if (history.truncated()) {
            lines.add("There are older ones, which --all lists.");
        }
        return lines;
    }

    /** One line that sums a hop up, and one for each trouble. */
    static List<String> hop(Status status, boolean stored, Instant now) {
        StringJoiner facts = new StringJoiner(", ");
        facts.add(word(
                status,
                Reading.Aspect.FRESHNESS,
                "fresh",
                "LATE",
                stored ? "freshness not tested" : "no freshness promise"));
        facts.add(word(
                status,
                Reading.Aspect.QUALITY,
                "quality passed",
                "QUALITY FAILED",
                stored ? "quality not tested" : "no quality rules"));
        Long rows = status.size().rows();
        facts.add(
                rows == null ? "rows unknown" : (status.size().estimated() ? "about " : "") + Words.count(rows, "row"));
        if (status.rowsWritten() != null) {
            facts.add("last run wrote " + Words.number(status.rowsWritten()));
        }
        if (status.drift() != null) {
            facts.add("DRIFTED");
        }
        if (stored && status.testedAt() != null) {
            facts.add("tested " + Words.ago(status.testedAt(), now));
        }
        return Stream.concat(
                        Stream.of(facts.toString()), status.troubles().stream().map(trouble -> "! " + trouble))
                .toList();
    }

    private static String word(Status status, Reading.Aspect aspect, String kept, String broken, String none) {
        Reading.State state = status.stateOf(aspect);
        if (state == null) {
            return none;
        }
        return switch (state) {
            case KEPT -> kept;
            case BROKEN -> broken;
            case UNKNOWN -> Words.spelling(aspect) + " unknown";
        };
    }
}
