package dev.cadastre.core.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.LineageSettings;
import dev.cadastre.core.sql.Dialect;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EventReaderTest {
    private static final String JOB = "'job': {'namespace': 'n', 'name': 'j'}";
    private static final String SOUND = "{'eventTime': '2026-01-02T03:04:05Z', 'run': {'runId': 'r'}, " + JOB + "}";

    private static EventReader reader(boolean keepText) {
        return new EventReader(new LineageSettings(List.of(), Duration.ZERO, keepText, Dialect.DUCKDB, null));
    }

    private static byte[] bytes(String json) {
        return json.replace('\'', '"').replace('~', '\'').getBytes(UTF_8);
    }

    private static LineageEvent read(String json) {
        return reader(false).one(bytes(json));
    }

    private static String withOutput(String facets) {
        return SOUND.replace(JOB, JOB + ", 'outputs': [{'namespace': 'w', 'name': 'o', 'facets': {" + facets + "}}]");
    }

    @Test
    void timesAreReadAsProducersWriteThem() {
        for (String time : List.of(
                "2026-01-02T03:04:05",
                "2026-01-02T04:04:05+01:00[Europe/Paris]",
                "2026-01-02T04:04:05[Europe/Paris]",
                "2026-01-02 05:04:05+0200",
                "2026-01-02T00:04:05-03",
                "2026-01-02t03:04:05.000000001z")) {
            assertThat(read(SOUND.replace("2026-01-02T03:04:05Z", time)).time())
                    .as(time)
                    .isEqualTo("2026-01-02T03:04:05Z");
        }
    }

    @Test
    void anErrorNamesTheFieldAndNoValue() {
        Map.of(
                        SOUND.replace("T03:04:05Z", ""),
                        "eventTime is not a date with a time",
                        SOUND.replace("'runId': 'r'", ""),
                        "run.runId is missing",
                        SOUND.replace("'j'", "7"),
                        "job.name is not a string",
                        SOUND.replace(JOB, "'x': 1"),
                        "job is missing",
                        SOUND.replace(JOB, JOB + ", 'eventType': 'secret'"),
                        "eventType is none of",
                        SOUND.replace(JOB, JOB + ", 'inputs': {}"),
                        "inputs is not an array",
                        SOUND.replace(JOB, JOB + ", 'inputs': [{'name': 'secret'}]"),
                        "inputs[0].namespace is missing",
                        SOUND.replace("'j'", "secret"),
                        "in or after job.name",
                        withOutput("'x': {'secret': [}"),
                        "in or after outputs[0].facets.x.",
                        SOUND + SOUND,
                        "More JSON follows")
                .forEach((json, problem) -> assertThatThrownBy(() -> read(json))
                        .isInstanceOf(BadEventException.class)
                        .hasMessageContaining(problem)
                        .hasMessageNotContaining("secret"));
    }

    @Test
    void anyCutOfAnEventIsABadEvent() {
        String json = withOutput("'schema': {'fields': [{'name': 'a'}]}, 'x': [1.5, null]");
        for (int length = 0; length < json.length(); length++) {
            String cut = json.substring(0, length);
            assertThatThrownBy(() -> read(cut)).isInstanceOf(BadEventException.class);
        }
        assertThatThrownBy(() -> read(withOutput("'x': " + "[".repeat(1_000_000))))
                .hasMessageContaining("nested");
    }

    @Test
    void anEventWithMillionsOfEdgesIsRefused() {
        String many = "[" + "{'namespace': 'w', 'name': 't'},".repeat(1_000) + "{'namespace': 'w', 'name': 't'}]";

        assertThatThrownBy(() -> read(SOUND.replace(JOB, JOB + ", 'inputs': " + many + ", 'outputs': " + many)))
                .hasMessageContaining("more than 1,000,000 edges");
    }

    @Test
    void aBatchKeepsItsSoundEvents() {
        EventReader.Batch batch = reader(false).batch(bytes("[" + SOUND + ", {}, 7, " + SOUND + "]"));

        assertThat(batch.events()).hasSize(2);
        assertThat(batch.rejections()).extracting(EventReader.Rejection::index).containsExactly(1, 2);
    }

    @Test
    void noShapeOfAFacetRefusesAnEvent() {
        String deep = "{'fields': [".repeat(2_000) + "]}".repeat(2_000);
        for (String facet :
                List.of("schema", "symlinks", "columnLineage", "dataQualityMetrics", "dataSource", "custom")) {
            for (String body : List.of(
                    "null", "1e999", "9".repeat(5_000), "[[]]", deep, "{'fields': {'a': 1}, 'identifiers': [1]}")) {
                assertThat(reader(true)
                                .one(bytes(withOutput("'" + facet + "': " + body)))
                                .outputs())
                        .hasSize(1);
            }
        }
    }

    @Test
    void bothFormsOfColumnLineageGiveFlows() {
        String input = "{'namespace': 'w', 'name': 'i', 'field': 'f', 'transformations': [%s]}";
        String facet = """
                'columnLineage': {'dataset': [%s], 'fields': {
                  'old': {'inputFields': [%<s], 'transformationType': 'IDENTITY'},
                  'unsaid': {'inputFields': [%<s]},
                  'copy': {'inputFields': [%s]}, 'masked': {'inputFields': [%s]}, 'both': {'inputFields': [%s]},
                  'counted': {'inputFields': [%s]}, 'greatest_hash': {'inputFields': [%<s]}}},
                'schema': {'fields': [{'name': 'counted', 'type': 'long'}, {'name': 'greatest_hash', 'type': 'string'}]}
                """.formatted(
                        input.formatted(""),
                        input.formatted("{'type': 'DIRECT', 'subtype': 'IDENTITY'}"),
                        input.formatted("{'type': 'DIRECT', 'subtype': 'IDENTITY', 'masking': true}"),
                        input.formatted("{'type': 'DIRECT', 'subtype': 'AGGREGATION'}, {'type': 'INDIRECT'}"),
                        input.formatted("{'type': 'DIRECT', 'subtype': 'AGGREGATION', 'masking': true}"));

        ColumnLineage lineage = ColumnFacet.decode(
                read(withOutput(facet)).outputs().get(0).columns().text().json(), new ColumnFacet.Names() {
                    @Override
                    public ColumnInput input(EventName dataset, String field, Flow flow) {
                        return new ColumnInput(
                                DatasetName.of(dataset.namespace(), dataset.name()), output(field), flow);
                    }

                    @Override
                    public ColumnPath output(String field) {
                        return ColumnPath.of(field);
                    }
                });

        assertThat(lineage.columns())
                .extracting(column -> column.name() + " "
                        + column.inputs().stream().map(ColumnInput::flow).toList())
                .containsExactly(
                        "old [COPY]",
                        "unsaid [TRANSFORM]",
                        "copy [COPY]",
                        "masked [TRANSFORM]",
                        "both [TRANSFORM, INDIRECT]",
                        "counted [COUNT]",
                        "greatest_hash [TRANSFORM]");
        assertThat(lineage.rowInputs())
                .containsExactly(new ColumnInput(DatasetName.of("w", "i"), ColumnPath.of("f"), Flow.INDIRECT));
    }

    @Test
    void noRowValueOrPasswordIsKept() {
        String json = """
                {'eventTime': '2026-01-02T03:04:05Z',
                 'run': {'runId': 'r', 'facets': {'errorMessage': {'message': 'free-text'}, 'custom': {'x': 'free-body'},
                                                  'environmentVariables': {'x': 'secret'}}},
                 'job': {'namespace': 'n', 'name': 'j', 'facets': {'sql': {'query': 'select a from t where b = ~secret~ -- secret'}}},
                 'inputs': [{'namespace': 'postgres://me:secret@db:5432', 'name': 't',
                   'facets': {'dataSource': {'uri': 'jdbc:postgresql://db/x?password=secret'}},
                   'inputFacets': {
                     'dataQualityMetrics': {'columnMetrics': {'a': {'nullCount': 4242, 'min': 98765, 'max': 98765, 'sum': 98765, 'quantiles': {'0.5': 98765}}}},
                     'dataQualityAssertions': {'assertions': [{'assertion': 'not_null', 'success': false, 'actual': 'secret', 'params': {'x': 'secret'}}]}}}],
                 'outputs': [{'namespace': 's3://b', 'name': 'o/email=secret', 'facets': {'columnLineage': {'fields': {'a': {
                   'transformationDescription': 'secret',
                   'inputFields': [{'namespace': 'w', 'name': 't', 'field': 'a', 'transformations': [{'description': 'secret'}]}]}}}}}]}
                """;

        assertThat(read(json).toString())
                .contains("4242", "not_null", "from t")
                .doesNotContain("secret", "98765", "free-");
        assertThat(reader(true).one(bytes(json)).toString())
                .contains("free-text", "free-body")
                .doesNotContain("secret", "98765");
    }

    @Test
    void loginsLeaveAddresses() {
        Map.of(
                        "s3a://KEY:se/cr+et@bucket/x", "s3a://bucket/x",
                        "mysql://me:p@ss?w=rd@db:3306", "mysql://db:3306",
                        "jdbc:sqlserver://db;user=me;password={a;b};database=x", "jdbc:sqlserver://db;database=x",
                        "jdbc:oracle:thin:scott/tiger@db:1521", "jdbc:oracle:thin:@db:1521",
                        "abfss://container@account.dfs.core.windows.net",
                                "abfss://container@account.dfs.core.windows.net",
                        "jdbc:postgresql://db:5432/x?user=me@corp&password=y", "jdbc:postgresql://db:5432/x",
                        "hdfs://host:8020/a@b", "hdfs://host:8020/a@b")
                .forEach((uri, clean) ->
                        assertThat(Addresses.withoutSecrets(uri)).isEqualTo(clean));
    }

    @Test
    void valuesAndSecretsLeaveNames() {
        for (String name : List.of(
                "s3://b email=ZQ/part-0.parquet > s3://b//",
                "s3://b /email=ZQ > s3://b//",
                "s3://b t/email=ZQ/delta_0001_0001/bucket_00000 > s3://b/t",
                "s3://b t/email=ZQ/data_0 > s3://b/t",
                "s3://b t/email%3DZQ/_SUCCESS > s3://b/t",
                "s3://b t/email=ZQ/2024/01/x.parquet > s3://b/t",
                "s3://b env=prod/email=ZQ/orders/day=ZQ > s3://b/env=prod/email=*/orders",
                "s3://b/t/email=ZQ x/y > s3://b/t/x/y",
                "sftp://h:22 /t/email=ZQ/ > sftp://h:22//t",
                "https://api.x /v1/users?email=ZQ&token=ZQ > https://api.x//v1/users",
                "u:ZQ@host:5432 t > host:5432/t",
                "wh a=b > wh/a=b")) {
            String[] parts = name.split(" ", -1);
            assertThat(Addresses.dataset(new EventName(parts[0], parts[1]))).hasToString(parts[3]);
        }
        assertThat(read(withOutput("'dataSource': {'uri': 's3://b/t/email=ZQ'}"))
                        .toString())
                .contains("s3://b/t")
                .doesNotContain("ZQ");
    }

    @Test
    void leapSecondsAndLongFractionsAreReadAndTheFarFutureIsRefused() {
        for (String time : List.of("03:04:60Z", "03:04:59.99999999999Z")) {
            assertThat(read(SOUND.replace("03:04:05Z", time)).time()).isEqualTo("2026-01-02T03:04:59.999999Z");
        }
        assertThatThrownBy(() -> read(SOUND.replace("2026", "2962"))).hasMessageContaining("in the future");
    }

    @Test
    void theStatedDialectDecidesHowQuotesAreRead() {
        String facet = "'j', 'facets': {'sql': {'dialect': 'mysql', 'query': 'select a from t # secret'}}";
        assertThat(read(SOUND.replace("'j'", facet)).query().sql()).isEqualTo("select a from t");
    }
}
