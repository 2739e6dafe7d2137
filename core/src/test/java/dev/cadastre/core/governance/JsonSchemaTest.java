package dev.cadastre.core.governance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.cadastre.core.metrics.Metrics;
import dev.cadastre.core.project.ProjectFile;
import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.FileFormat;
import dev.cadastre.core.text.Json;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An editor that uses the printed schema must agree with {@code validate}. */
class JsonSchemaTest {
    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final Map<String, FileFormat> FORMATS = Map.of(
            "table",
            GovernanceFormats.TABLE,
            "defaults",
            GovernanceFormats.DEFAULTS,
            "teams",
            GovernanceFormats.TEAMS,
            "metrics",
            Metrics.FORMAT,
            "project",
            ProjectFile.FORMAT);

    @ParameterizedTest
    @ValueSource(strings = {"table", "defaults", "teams", "metrics", "project"})
    void eachSchemaIsValidJsonSchema(String kind) {
        assertThat(REGISTRY.getSchema(SchemaLocation.of("https://json-schema.org/draft/2020-12/schema"))
                        .validate(Json.oneLine(FORMATS.get(kind).jsonSchema()), InputFormat.JSON))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    table    | true  | {version: 1, owner: a, tier: gold, tags: {a.b: c}, columns: [{id: 1, name: a, classification: personal}]}
                    table    | true  | {owner: null, columns: [{name: 1.10, classification: null, description: 2026-01-01}]}
                    table    | true  | {freshness: 15m, retention: 30d, upstream: ["kafka:user-events"], grain: learner_id}
                    table    | true  | {freshness: {daily_by: "07:00", timezone: Europe/Paris}, quality: [{rule: not_null, column: a}]}
                    table    | true  | {deprecated: {since: 2026-11-01}, columns: [{name: a, tags: [x], lowered: {from: personal, because: b}}]}
                    table    | false | {version: 2}
                    table    | false | {onwer: a}
                    table    | false | {owner: [a, b]}
                    table    | false | {freshness: soon}
                    table    | false | {columns: {a: b}}
                    table    | false | {columns: [{id: 1}]}
                    table    | false | {columns: [{id: x, name: a}]}
                    table    | false | {columns: [{name: a, classification: secret}]}
                    table    | false | {columns: [{name: a, planned: maybe}]}
                    defaults | true  | {owner: a, identity: name, descriptions_from: dbt}
                    defaults | false | {classification: public}
                    teams    | true  | {teams: {a: {contact: "#a", members: [b], retired: true}, c: null}}
                    teams    | false | {teams: [a]}
                    metrics  | true  | {metrics: [{name: a, owner: b, definition: c, source: "lake:d.e", columns: f, grain: [g]}]}
                    metrics  | false | {metrics: [{name: a, owner: b, source: "lake:d.e"}]}
                    project  | true  | {sources: {lake: {kind: iceberg, properties: {uri: x}, exclude: ["tmp.*"]}}, rules: {domain-missing: "off"}}
                    project  | false | {sources: {lake: {url: x}}}
                    project  | false | {sources: {lake: {kind: iceberg, properties: {}}}, rules: {file-invalid: "off"}}
                    """)
    void theSchemaAndTheReaderGiveTheSameVerdict(String kind, boolean valid, String yaml) {
        FileFormat format = FORMATS.get(kind);
        Faults faults = new Faults("a.yaml", null);

        format.parse(yaml.getBytes(UTF_8), faults);

        assertThat(faults.isEmpty()).as("the reader: %s", faults.findings()).isEqualTo(valid);
        assertThat(REGISTRY.getSchema(Json.oneLine(format.jsonSchema()))
                        .validate(yaml, InputFormat.YAML)
                        .isEmpty())
                .as("the schema")
                .isEqualTo(valid);
    }
}
