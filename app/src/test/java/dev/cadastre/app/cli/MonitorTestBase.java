package dev.cadastre.app.cli;

import dev.cadastre.engines.parquet.ParquetRows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;

/** Tables in lake:m with real rows, and runs that write them. Commits bear the real time, so the clock starts there. */
abstract class MonitorTestBase extends ServeTestBase {
    static final Schema SCHEMA = new Schema(
            Types.NestedField.optional(1, "tenant", STRING),
            Types.NestedField.optional(2, "ts", Types.TimestampType.withZone()),
            Types.NestedField.optional(3, "email", STRING));

    final Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS);

    @BeforeEach
    void setClock() {
        later(Duration.ofMinutes(10));
        project.append("cadastre.yaml", "    aliases: [{namespace: engine}]\n");
        project.append("governance/teams.yaml", "  team-source: {contact: \"#source\"}\n");
    }

    void later(Duration sinceStart) {
        project.now = start.plus(sinceStart);
    }

    Table table(String name, String... keys) {
        Table table = catalog.createTable(TableIdentifier.of("m", name), SCHEMA);
        project.write(file(name), """
                version: 1
                owner: team-crm
                columns:
                  - {id: 1, name: tenant, classification: internal}
                  - {id: 2, name: ts, classification: internal}
                  - {id: 3, name: email, classification: personal}
                """ + String.join("\n", keys) + "\n");
        return table;
    }

    static String file(String name) {
        return "governance/lake/m/" + name + ".yaml";
    }

    static DataFile data(Table table, String tenant, Instant time) {
        Record row = GenericRecord.create(table.schema());
        row.setField("tenant", tenant);
        row.setField("ts", time.atOffset(ZoneOffset.UTC));
        try {
            return ParquetRows.write(table, List.of(row)).get(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    DataFile append(Table table) {
        return append(table, "acme", start);
    }

    static DataFile append(Table table, String tenant, Instant time) {
        DataFile file = data(table, tenant, time);
        table.newAppend().appendFile(file).commit();
        return file;
    }

    /** Moves every commit so far into the past, which Iceberg's library cannot do. */
    void backdate(Table table, Duration by) throws IOException {
        Path metadata = metadataFile(table);
        Files.writeString(
                metadata,
                Pattern.compile("(\"timestamp-ms\" ?: ?)(\\d+)")
                        .matcher(Files.readString(metadata))
                        .replaceAll(time -> time.group(1) + (Long.parseLong(time.group(2)) - by.toMillis())));
    }

    Table reload(String name) {
        return catalog.loadTable(TableIdentifier.of("m", name));
    }

    /** A run that ended so many minutes after the start. */
    String run(String job, String state, int minute, String inputs, String outputs) {
        return """
                {"eventType": "%s", "eventTime": "%s", "producer": "test", "run": {"runId": "%s"}, \
                "job": {"namespace": "jobs", "name": "%s"}, "inputs": [%s], "outputs": [%s]}
                """.formatted(state, start.plusSeconds(60L * minute), UUID.randomUUID(), job, inputs, outputs);
    }

    String wrote(String job, int minute, String table, long rows) {
        return run(job, "COMPLETE", minute, "", dataset(table, "\"outputStatistics\": {\"rowCount\": " + rows + "}"));
    }

    static String dataset(String table, String facets) {
        return "{\"namespace\": \"engine\", \"name\": \"m." + table + "\", \"facets\": {" + facets + "}}";
    }

    void load(String... events) {
        project.write("events.jsonl", String.join("", events));
        project.run("events", "load", "events.jsonl").expect(0);
    }

    Result monitor(String... arguments) {
        return project.json(
                Stream.concat(Stream.of("monitor"), Stream.of(arguments)).toArray(String[]::new));
    }

    /** Each reading as {@code table rule state}. */
    static List<String> states(Result result) {
        return result.list("readings").stream()
                .map(reading -> reading.get("dataset").asText().replace("lake:m.", "") + " "
                        + reading.get("rule").asText() + " "
                        + reading.get("state").asText())
                .toList();
    }

    static String evidence(Result result) {
        return result.list("readings").stream()
                .map(reading -> reading.get("evidence").asText())
                .collect(Collectors.joining("\n"));
    }
}
