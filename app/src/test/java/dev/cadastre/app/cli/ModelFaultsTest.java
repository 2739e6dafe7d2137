package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ModelFaultsTest extends ModelTestBase {
    private static final String GOOD = FakeModel.answer("Fine.", "internal");
    private static final String ANSWERS = ".cadastre/answers.jsonl";

    @Test
    void nonsenseCostsThatColumnOnlyAndIsAskedAgain() throws IOException {
        List<Object> replies = List.of(
                "Sure!",
                GOOD + GOOD,
                GOOD.replace("[\"name\"]", "[\"upstream\"]"),
                GOOD.replace("internal", "secret"),
                GOOD.replace("0.8", "80"),
                GOOD.replace("{", "{\"owner\": \"me\", "),
                FakeModel.answer("word ".repeat(200), "internal"),
                FakeModel.answer("\u001B[2J", "internal"),
                "x".repeat(1_100_000),
                400,
                "```json\n" + GOOD + "\n```");
        leads(IntStream.range(0, replies.size()).mapToObj(index -> "c" + index).toArray(String[]::new));
        useModel();
        model.script = evidence ->
                replies.get(Integer.parseInt(evidence.get("name").asText().substring(1)));

        Result first = draft().expect(2);
        assertThat(columns(first, "description"))
                .filteredOn(column -> !column.endsWith("null"))
                .containsExactly("c10 Fine.");
        assertThat(first.err()).contains("cites evidence that it was not given");

        model.script = evidence -> GOOD;
        assertThat(columns(draft().expect(0), "description")).hasSize(10).allMatch(column -> column.endsWith("Fine."));
    }

    @Test
    void aStalledAnswerTimesOutAndARateLimitIsWaitedOut() throws IOException {
        leads("slow", "limited");
        useModel("timeout: 3s");
        AtomicInteger limits = new AtomicInteger(2);
        model.script = evidence -> evidence.get("name").asText().equals("slow")
                ? FakeModel.STALL
                : limits.getAndDecrement() > 0 ? 429 : GOOD;

        assertThat(columns(draft().expect(2), "problem"))
                .containsExactly("slow The model's server did not answer within 3 s.", "limited null");
    }

    @Test
    void aDeadServerIsGivenUpOnAndTheKeyIsNeverShown() throws IOException {
        leads("a", "b", "c", "d", "contact");
        project.environment.put("KEY", "sk-very-secret-key");
        useModel("api_key: \"${KEY}\"");
        model.script = evidence -> 401;

        Result result = draft().expect(2);

        assertThat(model.requests).hasSize(3);
        assertThat(model.authorization).isEqualTo("Bearer sk-very-secret-key");
        assertThat(columns(result, "classification")).contains("contact personal");
        assertThat(result + project.read(ANSWERS)).contains("HTTP 401").doesNotContain("very-secret");
        model.script = evidence -> GOOD;
        assertThat(columns(draft().expect(0))).containsExactly("d", "contact", "a", "b", "c");
    }

    @Test
    void aRedirectIsNotFollowed() throws IOException {
        leads("stage");
        useModel();
        try (FakeModel other = new FakeModel()) {
            model.redirect = other.url() + "/chat/completions";
            model.script = evidence -> 307;

            assertThat(draft().expect(2).err()).contains("Redirects are not followed");
            assertThat(other.requests).isEmpty();
        }
    }

    @Test
    void aRunThatWasKilledInMidLineResumes() {
        useModel();
        project.run("eval").expect(0);
        String whole = project.read(ANSWERS);
        project.write(ANSWERS, whole.substring(0, whole.length() - 30));

        project.run("eval").expect(0);

        assertThat(model.requests).hasSize(4);
        assertThat(project.read(ANSWERS)).isEqualTo(whole);
    }

    @Test
    void aRecordingIsReplayedWithoutAServerHoweverItWasSaved() throws IOException {
        String settings = project.read("cadastre.yaml");
        useModel();
        JsonNode live = project.json("eval", "--record", "kept.jsonl").expect(0).json();
        project.write("cadastre.yaml", settings);
        String kept = project.read("kept.jsonl");
        Files.writeString(project.folder.resolve("kept.jsonl"), kept.replace("\n", "\r\n"), StandardCharsets.UTF_16);

        assertThat(project.json("eval", "--replay", "kept.jsonl").expect(0).json())
                .isEqualTo(live);
        project.write("kept.jsonl", kept.replace("\"version\":1", "\"version\":2"));
        assertThat(project.run("eval", "--replay", "kept.jsonl").expect(2).err())
                .contains("upgrade Cadastre");
        assertThat(project.run("eval", "--replay", "cadastre.yaml").expect(2).err())
                .contains("not a recorded answer");
    }
}
