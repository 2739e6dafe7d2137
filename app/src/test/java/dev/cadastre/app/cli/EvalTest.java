package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class EvalTest extends ModelTestBase {
    @Test
    void itNamesTheUnderAndOverProtectedColumns() {
        useModel();

        JsonNode result = project.json("eval").expect(0).json();

        assertThat(result.get("scores").findValuesAsText("judge")).containsExactly("detector", "model", "strictest");
        JsonNode score = result.at("/scores/1");
        assertThat(score.at("/confusion/personal/internal").asInt()).isEqualTo(1);
        assertThat(score.at("/recall/personal/rate").asDouble(-1)).isZero();
        assertThat(score.get("under_protected").findValuesAsText("column")).containsExactly("email");
        assertThat(score.get("over_protected").findValuesAsText("column")).containsExactly("country");
        assertThat(result.at("/scores/2/recall/personal/rate").asDouble()).isEqualTo(1);
    }

    @Test
    void noAnswerReachesThePromptByCommentOrCopy() {
        project.run("apply").expect(0);
        existing("mail", "address personal", "size internal");
        pipeline("mail", "SELECT email AS address, length(country) AS size FROM crm.learners");
        useModel();

        JsonNode result = project.json("eval").expect(0).json();

        assertThat(model.requests.toString()).doesNotContain("sign-in", "learner's ID", "Reviewed.");
        assertThat(result.at("/descriptions/helped_by_lineage").toString()).isEqualTo("[\"lake:marts.mail.size\"]");
    }

    @Test
    void draftTakesOnlyTheModelAndPromptThatWereMeasured() {
        useModel();
        assertThat(project.run("draft").expect(2).err()).contains("has not been measured", "--unmeasured");
        model.script = evidence -> 503;
        project.run("eval").expect(2);
        assertThat(project.has("evals")).isFalse();

        model.script = evidence -> FakeModel.answer("The sign-in address.", "personal");
        assertThat(project.json("eval")
                        .expect(0)
                        .json()
                        .at("/answers/1/word_overlap")
                        .asDouble())
                .isEqualTo(1);
        project.run("draft").expect(0);

        project.append("cadastre.yaml", """
                draft:
                  examples:
                    - {table: a, column: Email, type: string, classification: personal, description: Mail.}
                """);
        project.run("draft").expect(2);
        assertThat(project.run("eval").expect(0).err()).contains("warning:", "lake:crm.learners.email");
    }

    @Test
    void aRunOnSomeColumnsKeepsTheRecordOfMore() {
        useModel();
        String file = project.json("eval", "--max-columns", "1")
                .expect(0)
                .json()
                .get("file")
                .asText();
        String ofOne = project.read(file);
        project.run("eval").expect(0);
        String ofAll = project.read(file);
        assertThat(ofAll).isNotEqualTo(ofOne);

        assertThat(project.run("eval", "--max-columns", "1").expect(0).out())
                .contains("stays, since it rests on 3 columns");
        assertThat(project.read(file)).isEqualTo(ofAll);
    }

    @Test
    void itReportsWhatReviewersDid() throws IOException {
        leads("a", "b", "contact");
        useModel();
        draft().expect(0);
        project.run("review", "approve", "crm.leads", "a").expect(0);
        project.run("review", "edit", "crm.leads", "b", "--description", "What it meant.")
                .expect(0);
        project.run("review", "reject", "crm.leads", "contact").expect(0);

        JsonNode record = project.json("eval", "--no-model").expect(0).json().at("/reviews/0");

        assertThat(record.get("namespace").asText() + " "
                        + record.at("/model/model").asText())
                .isEqualTo("lake:crm fake");
        assertThat(record.at("/description/approved/rate").asDouble()).isEqualTo(0.333);
        assertThat(record.get("edit_distance").asDouble()).isBetween(0.01, 0.2);
        assertThat(record.at("/conflicts/count").asInt()).isEqualTo(1);
    }
}
