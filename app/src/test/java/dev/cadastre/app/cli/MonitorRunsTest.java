package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MonitorRunsTest extends MonitorTestBase {
    @BeforeEach
    void makeTable() {
        table("t");
    }

    @Test
    void aSuccessWithoutRowsIsAFindingUnlessExcused() {
        load(wrote("load", 0, "t", 0));

        Result result = monitor().expect(1);
        assertThat(result.codes()).containsExactly("quality-failed");
        assertThat(result.sentences().get(0)).contains("jobs/load succeeded", "wrote no rows", "may_be_empty");

        project.append("cadastre.yaml", "monitor: {may_be_empty: [m]}\n");
        monitor().expect(0);
    }

    @Test
    void farFewerRowsThanUsualNeedsEnoughRunsOfTheSameJob() {
        load(wrote("load", 0, "t", 1000), wrote("load", 1, "t", 9_000_000), wrote("load", 3, "t", 10));
        monitor().expect(0);

        load(wrote("load", 2, "t", 1100));
        assertThat(evidence(monitor().expect(1))).contains("wrote 10 rows, where 1,100 is usual");

        load(wrote("load", 4, "t", 900), wrote("patch", 5, "t", 1));
        monitor().expect(0);
    }

    @Test
    void aFailureStandsUntilItsOwnJobSucceedsOrAnotherHasTakenOver() {
        load(
                run("load_20260101", "FAIL", 0, "", dataset("t", "")),
                wrote("other", 1, "t", 5),
                run("load_20260102", "START", 2, "", dataset("t", "")));
        assertThat(evidence(monitor().expect(1))).contains("The last run of jobs/load_20260101 failed");

        load(wrote("load_20260103", 3, "t", 5));
        monitor().expect(0);

        load(run("migration", "FAIL", -8 * 1440, "", dataset("t", "")));
        monitor().expect(0);
        load(run("backfill", "ABORT", -6 * 1440, "", dataset("t", "")));
        assertThat(evidence(monitor().expect(1))).contains("jobs/backfill was aborted");
    }

    @Test
    void creatingATableIsNoEmptyRun() {
        load(run("create", "COMPLETE", 0, "", dataset("t", """
                "outputStatistics": {"rowCount": 0}, "lifecycleStateChange": {"lifecycleStateChange": "CREATE"}""")));

        assertThat(states(monitor().expect(0))).isEmpty();
    }

    @Test
    void manyReadersBuryNeitherTheWriterNorTheTests() {
        load(wrote("load", 0, "t", 0), run("tests", "COMPLETE", 1, asserted("unique", false, "error"), ""));
        load(IntStream.range(0, 300)
                .mapToObj(count -> run("report", "COMPLETE", 2, dataset("t", ""), ""))
                .toArray(String[]::new));

        assertThat(states(monitor()))
                .containsExactly("t last_run kept", "t rows_written broken", "t assertion unique(email) broken");
    }

    @Test
    void eachAssertionsNewestResultCountsWithItsSeverity() {
        load(
                run("tests", "COMPLETE", 0, asserted("unique", false, "error"), ""),
                run("tests", "COMPLETE", 1, asserted("not_null", false, "warn"), ""));
        assertThat(monitor().expect(1).codes()).containsExactly("quality-failed email", "quality-failed email");

        load(run("tests", "COMPLETE", 2, asserted("unique", true, "error"), ""));
        assertThat(monitor().expect(0).list("findings"))
                .singleElement()
                .matches(finding -> finding.get("severity").asText().equals("warning"));

        load("{\"eventTime\": \"" + start.plusSeconds(180) + "\", \"producer\": \"test\", \"dataset\": "
                + asserted("not_null", true, "warn") + "}\n");
        assertThat(monitor().codes()).isEmpty();
    }

    @Test
    void aDatasetKnownOnlyFromEventsIsMonitoredAndATemporaryTableIsForgotten() {
        load(
                run("export", "FAIL", 0, "", "{\"namespace\": \"wh\", \"name\": \"dw.orders\"}"),
                run("stage", "FAIL", 0, "", dataset("tmp", "")));
        assertThat(states(monitor())).containsExactly("tmp last_run broken", "wh:dw.orders last_run broken");

        later(Duration.ofDays(8));
        assertThat(states(monitor())).containsExactly("wh:dw.orders last_run broken");
        assertThat(monitor("wh:dw.orders").sentences())
                .singleElement()
                .asString()
                .startsWith("cadastre.yaml:null ");
    }

    private static String asserted(String name, boolean success, String severity) {
        return dataset("t", """
                "dataQualityAssertions": {"assertions": [{"assertion": "%s", "column": "email", "success": %s, "severity": "%s"}]}""".formatted(name, success, severity));
    }
}
