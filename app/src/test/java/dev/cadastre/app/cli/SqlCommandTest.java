package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

class SqlCommandTest extends LakeTestBase {
    @Test
    void directInputsStandApartFromIndirectOnes() {
        project.write("q.sql", """
                CREATE TABLE marts.a AS
                SELECT CASE WHEN country = 'a secret' THEN email END AS mail FROM crm.learners WHERE learner_id > 0
                """);

        Result result = project.json("sql", "q.sql", "--dialect", "trino").expect(0);

        JsonNode column = result.list("columns").get(0);
        assertThat(result.json().get("target").asText()).isEqualTo("lake:marts.a");
        assertThat(column.get("name").asText()).isEqualTo("mail");
        assertThat(column.get("sources").findValuesAsText("column")).containsExactly("email");
        assertThat(column.get("sources").findValuesAsText("dataset")).containsExactly("lake:crm.learners");
        assertThat(column.get("indirect").findValuesAsText("column")).containsExactly("country");
        assertThat(result.json().get("row_inputs").findValuesAsText("column")).containsExactly("learner_id");
        assertThat(result.json().get("resolved").asBoolean()).isTrue();
        assertThat(result.out()).doesNotContain("a secret");
    }

    @Test
    void unparsableSqlIsFlaggedAndTakesEveryColumn() {
        project.write("q.sql", "SELECT %%% ((( FROM crm.learners");

        Result result = project.json("sql", "q.sql").expect(0);

        assertThat(result.json().get("resolved").asBoolean()).isFalse();
        assertThat(result.list("columns").get(0).get("sources").findValuesAsText("column"))
                .containsExactly("learner_id", "email", "country");
    }

    @Test
    void severalStatementsAreListedWithTheirPlaces() {
        project.write("a.sql", "SELECT email FROM learners;\nSELECT country FROM learners;");
        project.write("b.sql", "SELECT 1 AS one");

        assertThat(project.json("sql", "a.sql", "b.sql").list("statements"))
                .extracting(statement -> statement.get("file").asText() + ":" + statement.get("line"))
                .containsExactly("a.sql:1", "a.sql:2", "b.sql:1");
        assertThat(project.run("sql", "a.sql").out())
                .contains("a.sql:2: The query reads lake:crm.learners", "<- lake:crm.learners.country (copy)");
    }

    @Test
    void badArgumentsNameTheirRemedy() {
        project.write("empty.sql", "-- Nothing yet.");

        assertThat(project.run("sql", "empty.sql").expect(2).err()).contains("empty.sql:1: It holds no statement.");
        assertThat(project.run("sql", "gone.sql").expect(2).err()).contains("it does not exist");
        assertThat(project.run("sql", "empty.sql", "--dialect", "trinno")
                        .expect(2)
                        .err())
                .contains("Did you mean trino?");
        assertThat(project.run("sql", "empty.sql", "--source", "laek").expect(2).err())
                .contains("Did you mean lake?");
    }
}
