package dev.cadastre.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.TableIdentifier;

/** The lake, with short ways to add pipelines and the files of what they write. */
abstract class PipelineTestBase extends LakeTestBase {
    void pipeline(String table, String query) {
        project.write("pipelines/" + table + ".sql", "CREATE OR REPLACE TABLE marts." + table + " AS\n" + query + "\n");
    }

    /** Each column is {@code name level}, and perhaps more keys after a comma. */
    void planned(String table, String... columns) {
        project.write(fileOf(table), "version: 1\nplanned: true\n" + declared(columns));
    }

    /** A table of strings that exists, and whose entries match by name. */
    void existing(String table, String... columns) {
        create(
                TableIdentifier.of("marts", table),
                Stream.of(columns)
                        .map(column -> column.substring(0, column.indexOf(' ')))
                        .toArray(String[]::new));
        project.write(fileOf(table), "version: 1\nidentity: name\n" + declared(columns));
    }

    /** Adds keys to the file of a table in marts. */
    void declare(String table, String keys) {
        project.append(fileOf(table), keys + "\n");
    }

    static String fileOf(String table) {
        return "governance/lake/marts/" + table + ".yaml";
    }

    /** Each finding as {@code code table column}. */
    List<String> findings(String... arguments) {
        return project
                .json(Stream.concat(Stream.of("check"), Stream.of(arguments)).toArray(String[]::new))
                .list("findings")
                .stream()
                .map(finding -> (finding.get("code").asText() + " "
                                + finding.get("dataset").asText("").replace("lake:marts.", "") + " "
                                + finding.get("column").asText(""))
                        .strip())
                .toList();
    }

    /** Records a run that made each output column from the input's email. Tables are named as {@code run} names them. */
    void observe(String job, String time, String input, String output, String... outputColumns) {
        String fields = Stream.of(outputColumns)
                .map(column ->
                        "\"%s\": {\"inputFields\": [{\"namespace\": \"lake\", \"name\": \"%s\", \"field\": \"email\"}]}"
                                .formatted(column, input))
                .collect(Collectors.joining(","));
        project.write("event.json", """
                {"eventType": "COMPLETE", "eventTime": "%s", "producer": "https://example.com/test",
                 "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent",
                 "run": {"runId": "%s"}, "job": {"namespace": "spark", "name": "%s"},
                 "inputs": [{"namespace": "lake", "name": "%s"}],
                 "outputs": [{"namespace": "lake", "name": "%s", "facets": {%s}}]}
                """.formatted(
                        time,
                        UUID.nameUUIDFromBytes((job + time).getBytes(UTF_8)),
                        job,
                        input,
                        output,
                        fields.isEmpty() ? "" : "\"columnLineage\": {\"fields\": {" + fields + "}}"));
        project.run("events", "load", "event.json").expect(0);
    }

    private static String declared(String... columns) {
        return "owner: team-crm\ndomain: crm\ndescription: A mart.\ncolumns:\n"
                + Stream.of(columns)
                        .map(column -> "  - {name: "
                                + column.replaceFirst(" ", ", description: Reviewed., classification: ") + "}\n")
                        .collect(Collectors.joining());
    }
}
