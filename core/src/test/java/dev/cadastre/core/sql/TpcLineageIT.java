package dev.cadastre.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The public corpus's 121 TPC-DS and TPC-H queries. */
class TpcLineageIT {
    private static final Path CORPUS = Path.of(System.getProperty("cadastre.root"))
            .resolve("../shared/corpus/sql-lineage")
            .normalize();

    @ParameterizedTest
    @EnumSource(Dialect.class)
    void everyColumnMatches(Dialect dialect) throws IOException {
        JsonNode schemas = read("schema.json");
        int matched = 0;
        for (Map.Entry<String, JsonNode> query : read("expected.json").properties()) {
            String name = query.getKey();
            String sql = Files.readString(CORPUS.resolve("queries/" + name + ".sql"));
            // Spark quotes names with backticks.
            ColumnLineage lineage = SqlStatement.parse(dialect == Dialect.SPARK ? sql.replace('"', '`') : sql, dialect)
                    .lineage(tables(schemas.get(name.substring(0, name.indexOf('-')))))
                    .columns();

            assertThat(lineage.doubts()).as(name).isEmpty();
            assertThat(lineage.columns()).as(name).hasSize(query.getValue().size());
            for (int index = 0; index < lineage.columns().size(); index++) {
                OutputColumn column = lineage.columns().get(index);
                JsonNode expected = query.getValue().get(index);
                Set<String> sources = inputs(column, true);
                Set<String> indirect = inputs(column, false);
                indirect.removeAll(sources);
                assertThat(sources)
                        .as("%s %s", name, column.name())
                        .containsExactlyElementsOf(texts(expected.get("sources")));
                assertThat(indirect)
                        .as("%s %s", name, column.name())
                        .containsExactlyElementsOf(texts(expected.get("indirect")));
                matched++;
            }
        }
        assertThat(matched).isEqualTo(684);
    }

    private static Set<String> inputs(OutputColumn column, boolean direct) {
        Set<String> names = new TreeSet<>();
        column.inputs().stream()
                .filter(input -> input.flow().isDirect() == direct)
                .forEach(input -> names.add(input.dataset().table() + "." + input.column()));
        return names;
    }

    private static Tables tables(JsonNode suite) {
        return name -> {
            List<Field> fields = suite.get(name.get(0))
                    .valueStream()
                    .map(column -> new Field(
                            null,
                            column.get("name").asString(),
                            new DataType.Primitive(column.get("type").asString()),
                            false,
                            null))
                    .toList();
            return new Tables.Table(new DatasetName("tpc", name), new Schema(fields));
        };
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }

    private static JsonNode read(String file) throws IOException {
        return JsonMapper.shared().readTree(Files.readString(CORPUS.resolve(file)));
    }
}
