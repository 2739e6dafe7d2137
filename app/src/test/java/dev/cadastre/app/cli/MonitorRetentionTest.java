package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.engines.parquet.ParquetRows;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.Test;

class MonitorRetentionTest extends MonitorTestBase {
    @Test
    void oldRowsAreFoundByTheNamedColumnOrThePartitioning() {
        Instant old = start.minus(Duration.ofDays(40));
        append(table("named", "retention: 30d", "retention_column: ts"), "acme", old);
        Table partitioned = table("parts", "retention: 30d");
        partitioned.updateSpec().addField(Expressions.day("ts")).commit();
        DataFile file = append(partitioned, "acme", old);
        append(partitioned);

        Result result = monitor().expect(1);
        assertThat(result.codes()).containsExactly("retention-exceeded ts", "retention-exceeded ts");
        assertThat(evidence(result)).contains("The oldest ts is from 40 days ago");

        partitioned.newDelete().deleteFile(file).commit();
        monitor("m.parts").expect(0);
    }

    @Test
    void aColumnWithoutValuesIsNamedAsTheObstacle() throws IOException {
        Table table = table("t", "retention: 1d", "retention_column: ts");
        table.newAppend()
                .appendFile(ParquetRows.write(table, List.of(GenericRecord.create(SCHEMA)))
                        .get(0))
                .commit();
        backdate(table, Duration.ofDays(3));
        append(reload("t"));
        project.edit(file("t"), "retention_column: ts", "retention_column: email");

        assertThat(evidence(monitor())).contains("No row has a value of email.");
    }

    @Test
    void withoutAColumnOnlyAnAllOldOrAllYoungTableIsJudged() throws IOException {
        append(table("t", "retention: 30d"));
        assertThat(states(monitor())).containsExactly("t retention kept", "t snapshots kept");

        backdate(reload("t"), Duration.ofDays(40));
        assertThat(states(monitor("--no-cache"))).containsExactly("t retention broken", "t snapshots broken");

        Table table = reload("t");
        append(table);
        table.expireSnapshots()
                .expireOlderThan(start.minusSeconds(60).toEpochMilli())
                .commit();
        assertThat(states(monitor())).containsExactly("t retention unknown", "t snapshots kept");
    }

    @Test
    void aTagOrABranchKeepsDeletedRowsAlive() throws IOException {
        Table table = table("t", "retention: 30d");
        DataFile file = append(table);
        long first = table.currentSnapshot().snapshotId();
        table.manageSnapshots()
                .createTag("audit", first)
                .createBranch("trial", first)
                .commit();
        backdate(table, Duration.ofDays(40));
        table = reload("t");
        table.newDelete().deleteFile(file).commit();
        table.expireSnapshots().expireOlderThan(start.toEpochMilli()).commit();
        project.run("scan").expect(0);

        Result result = monitor().expect(1);
        assertThat(states(result)).containsExactly("t retention kept", "t snapshots broken");
        assertThat(evidence(result)).contains("40 days ago", "tag \"audit\", branch \"trial\"");

        table.manageSnapshots().removeTag("audit").removeBranch("trial").commit();
        table.expireSnapshots().expireOlderThan(start.toEpochMilli()).commit();
        monitor().expect(0);
    }

    @Test
    void aDroppedPersonalColumnWarnsAndThenFailsWhileASnapshotHasIt() {
        Table table = table("t", "retention: 30d");
        append(table);
        long first = table.currentSnapshot().snapshotId();
        table.updateSchema().addColumn("note", STRING).commit();
        append(table);
        long second = table.currentSnapshot().snapshotId();
        table.updateSchema().deleteColumn("email").deleteColumn("note").commit();
        project.edit(
                file("t"),
                "personal}",
                "personal, dropped: true}\n  - {id: 4, name: note, classification: public, dropped: true}");
        append(table);

        assertThat(monitor().expect(0).sentences())
                .singleElement()
                .asString()
                .startsWith(file("t") + ":6 The dropped personal column email can still be read in 2 snapshots");
        later(Duration.ofDays(31));
        assertThat(monitor().list("findings"))
                .filteredOn(finding -> finding.get("column").asText().equals("email"))
                .singleElement()
                .matches(finding -> finding.get("severity").asText().equals("error"));

        table.expireSnapshots().expireSnapshotId(first).expireSnapshotId(second).commit();
        assertThat(monitor().codes()).doesNotContain("retention-exceeded email");
    }
}
