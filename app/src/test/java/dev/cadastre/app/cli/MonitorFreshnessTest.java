package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.Test;

class MonitorFreshnessTest extends MonitorTestBase {
    @Test
    void compactionAndADocEditDoNotMakeATableFresh() throws IOException {
        DataFile old = append(table("t", "freshness: 1d"));
        backdate(reload("t"), Duration.ofDays(3));
        Table table = reload("t");
        table.newRewrite().deleteFile(old).addFile(data(table, "acme", start)).commit();
        table.updateSchema().updateColumnDoc("ts", "When.").commit();
        table.newAppend().commit();

        assertThat(monitor().expect(1).sentences())
                .singleElement()
                .asString()
                .startsWith(file("t") + ":7 Its rows last changed 3 days ago")
                .contains("The promise is 1d.");
        project.run("scan").expect(0);
        assertThat(monitor().codes()).containsExactly("freshness-missed");

        append(table);
        assertThat(states(monitor().expect(0))).containsExactly("t freshness kept");
    }

    @Test
    void aFileWithoutRowsDoesNotMakeADatasetFresh() throws IOException {
        append(table("t", "freshness: 1d"));
        backdate(reload("t"), Duration.ofDays(3));
        Table table = reload("t");
        DataFile empty = DataFiles.builder(table.spec())
                .withPath("empty.parquet")
                .withFileSizeInBytes(4)
                .withRecordCount(0)
                .build();
        table.newAppend().appendFile(empty).commit();
        project.append("cadastre.yaml", "  drop: {kind: files, path: landing}\n");
        project.write("governance/drop/orders.yaml", "version: 1\nfreshness: 1d\n");
        project.write("landing/orders/old.csv", "id,name\n1,a\n");
        Files.setLastModifiedTime(
                project.folder.resolve("landing/orders/old.csv"), FileTime.from(start.minus(Duration.ofDays(3))));
        project.write("landing/orders/header.csv", "id,name\n");
        project.write("landing/orders/nothing.csv", "");

        assertThat(states(monitor())).containsExactly("drop:orders freshness broken", "t freshness broken");
        assertThat(states(monitor("orders")))
                .as("with its schema cached")
                .containsExactly("drop:orders freshness broken");

        project.write("landing/orders/new.csv", "id,name\n2,b\n");
        assertThat(states(monitor("orders"))).containsExactly("drop:orders freshness kept");
    }

    @Test
    void aTableThatWasEmptiedIsNotFresh() {
        Table table = table("t", "freshness: 1h");
        DataFile file = append(table);
        table.newDelete().deleteFile(file).commit();

        Result result = monitor().expect(0);
        assertThat(states(result)).containsExactly("t freshness unknown");
        assertThat(evidence(result)).contains("Its last rows were removed");

        later(Duration.ofHours(2));
        assertThat(states(monitor())).containsExactly("t freshness broken");
    }

    @Test
    void aRunOrACommitInTheFutureIsNoEvidence() throws IOException {
        append(table("commit", "freshness: 1h"));
        backdate(reload("commit"), Duration.ofHours(-9));
        table("run", "freshness: {within: 1h, by: run}");
        load(wrote("load", 540, "run", 5));

        Result result = monitor().expect(0);

        assertThat(states(result)).contains("commit freshness unknown", "run freshness unknown");
        assertThat(evidence(result)).contains("Check the clock");
    }

    @Test
    void noManifestOrDataFileIsNeeded() throws IOException {
        append(table("t", "freshness: 1d", "retention: 1d"));
        try (Stream<Path> files = Files.walk(project.folder.resolve("warehouse"))) {
            for (Path file : files.filter(each -> each.toString().matches(".*\\.(avro|parquet)"))
                    .toList()) {
                Files.delete(file);
            }
        }

        assertThat(states(monitor().expect(0)))
                .containsExactly("t freshness kept", "t retention kept", "t snapshots kept");

        project.edit(file("t"), "freshness: 1d", "freshness: {within: 1d, column: ts}");
        assertThat(states(monitor().expect(2))).contains("t freshness unknown");
    }

    @Test
    void aTiersPromiseCountsUnlessTheTableHasItsOwn() {
        project.append("cadastre.yaml", "tiers: {gold: {freshness: 1m}}\n");
        append(table("bronze"));
        append(table("gold", "tier: gold"));
        append(table("own", "tier: gold", "freshness: 1h"));

        Result result = monitor().expect(1);

        assertThat(states(result)).containsExactly("gold freshness broken", "own freshness kept");
        assertThat(result.sentences()).singleElement().asString().startsWith("cadastre.yaml:7 ");
    }

    @Test
    void noEvidenceIsUnknownAndFailsOnlyByASetting() {
        table("never", "freshness: 1d");
        table("no_run", "freshness: {within: 1d, by: run}");
        table("no_value", "freshness: {within: 1d, column: ts}");
        append(table("no_date", "freshness: {within: 1d, column: tenant}"));
        project.write(file("gone"), "version: 1\nfreshness: 1d\n");
        project.write(file("planned"), "version: 1\nplanned: true\nfreshness: 1d\n");
        load(run("load", "COMPLETE", 0, "", dataset("never", "")));

        Result result = monitor().expect(0);

        assertThat(states(result))
                .filteredOn(state -> state.contains("freshness"))
                .hasSize(5)
                .allMatch(state -> state.endsWith("unknown"));
        assertThat(result.list("rules_skipped")).hasSize(5);
        assertThat(project.run("monitor").out())
                .contains("freshness of lake:m.never is unknown", "Promises: 1 kept, 0 broken, 5 unknown.");

        project.append("cadastre.yaml", "monitor: {unknown: error}\n");
        assertThat(monitor().expect(1).codes()).hasSize(5);
    }

    @Test
    void aChangeWhoseSnapshotHasExpiredIsKnownFromAScanOrBounded() {
        for (String name : List.of("scanned", "unscanned")) {
            Table table = table(name, "freshness: 1h");
            DataFile old = append(table);
            long first = table.currentSnapshot().snapshotId();
            table.newRewrite()
                    .deleteFile(old)
                    .addFile(data(table, "acme", start))
                    .commit();
            project.run("scan", "m.scanned").expect(0);
            table.expireSnapshots().expireSnapshotId(first).commit();
            table.newAppend().commit();
        }

        assertThat(states(monitor())).containsExactly("scanned freshness kept", "unscanned freshness unknown");
        later(Duration.ofHours(2));
        assertThat(states(monitor())).containsExactly("scanned freshness broken", "unscanned freshness broken");
    }

    @Test
    void onlyASuccessfulRunCountsAndPruningDoesNotMendTheTable() {
        table("t", "freshness: {within: 1h, by: run}");
        load(
                wrote("load", -90, "t", 5),
                run("load", "START", 0, "", dataset("t", "")),
                run("report", "COMPLETE", 0, dataset("t", ""), ""));
        assertThat(states(monitor())).contains("t freshness broken");

        load(wrote("load", 1, "t", 5));
        assertThat(states(monitor())).contains("t freshness kept");

        later(Duration.ofDays(100));
        project.run("events", "prune").expect(0);
        assertThat(states(monitor())).containsExactly("t freshness broken");
    }

    @Test
    void aSourceThatDoesNotTellGoesByTheLastRunWithRows() {
        catalog.buildView(TableIdentifier.of("m", "v"))
                .withSchema(SCHEMA)
                .withDefaultNamespace(TableIdentifier.of("m", "v").namespace())
                .withQuery("spark", "select 1")
                .create();
        project.write(file("v"), "version: 1\nfreshness: 1h\n");
        assertThat(states(monitor())).containsExactly("v freshness unknown");

        load(wrote("load", -90, "v", 5), wrote("load", 0, "v", 0));
        assertThat(states(monitor())).contains("v freshness broken");
        load(wrote("load", 1, "v", 5));
        assertThat(states(monitor())).contains("v freshness kept");
    }

    @Test
    void aFolderGoesByItsNewestFile() throws IOException {
        project.append("cadastre.yaml", "  drop: {kind: files, path: landing}\n");
        project.write("landing/orders/a.csv", "id\n1\n");
        project.write("governance/drop/_defaults.yaml", "version: 1\nfreshness: 1h\n");
        assertThat(states(monitor())).containsExactly("drop:orders freshness kept");

        Files.setLastModifiedTime(
                project.folder.resolve("landing/orders/a.csv"), FileTime.from(start.minusSeconds(7200)));
        assertThat(states(monitor())).containsExactly("drop:orders freshness broken");
    }

    @Test
    void aColumnShowsOldRowsInANewCommitAndAFutureOneIsNoEvidence() {
        Table table = table("t", "freshness: {within: 1h, column: ts}");
        append(table, "acme", start.minus(Duration.ofHours(5)));
        assertThat(monitor().expect(1).sentences())
                .singleElement()
                .asString()
                .contains("The newest ts is from 5 hours ago");

        append(table);
        monitor().expect(0);

        append(table, "acme", start.plus(Duration.ofDays(999)));
        assertThat(states(monitor())).containsExactly("t freshness unknown");
        later(Duration.ofHours(2));
        assertThat(states(monitor())).containsExactly("t freshness broken");
    }

    @Test
    void aDailyDeadlineFollowsTheClocksInBothDirections() {
        Table table = table("t", "freshness: {daily_by: \"07:00\", timezone: Europe/Paris, column: ts}");
        append(table, "acme", Instant.parse("2021-03-27T10:00:00Z"));
        project.now = Instant.parse("2021-03-28T04:59:00Z");
        monitor().expect(0);
        project.now = Instant.parse("2021-03-28T05:00:00Z");
        assertThat(evidence(monitor().expect(1))).contains("due by 07:00 on 2021-03-28 in Europe/Paris");

        append(table, "acme", Instant.parse("2021-10-30T10:00:00Z"));
        project.now = Instant.parse("2021-10-31T05:59:00Z");
        monitor().expect(0);
        project.now = Instant.parse("2021-10-31T06:00:00Z");
        monitor().expect(1);
    }
}
