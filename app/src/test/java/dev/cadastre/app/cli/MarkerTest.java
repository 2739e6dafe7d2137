package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Values planted in the data must turn up nowhere else. */
class MarkerTest extends ModelTestBase {
    private static final String MARKER = "zqxmarker";

    private final StringBuilder printed = new StringBuilder();

    @BeforeEach
    void plant() throws IOException {
        leads(
                (column, row) -> switch (column) {
                    case "contact" -> MARKER + row + "@mail.org";
                    case "payload" -> "{\"" + MARKER + "\": {\"email\": \"" + MARKER + "@mail.org\"}}";
                    case "notes" -> "Please write to Mr Zqxmarker at " + MARKER + "@mail.org about it.";
                    default -> MARKER;
                },
                "contact",
                "payload",
                "notes",
                "stage");
    }

    @Test
    void noValueReachesAPromptTheStoreOrAReport() throws IOException {
        useModel();
        run("scan", "detect", "draft --dry-run", "eval", "draft", "review", "review show crm.leads notes");
        run("review approve crm.leads contact payload notes stage", "eval", "check");

        assertThat(project.read("governance/lake/crm/leads.yaml")).contains("What it means.", "class: email");
        assertThat(model.requests.toString()).contains("payload").doesNotContainIgnoringCase(MARKER);
        assertNothingKept();
    }

    @Test
    void samplesGoOnlyInsideTheBoundaryAndNoEchoComesBack() throws IOException {
        useModel();
        assertThat(draft("--samples").expect(2).toString()).contains("inside_boundary");
        assertThat(model.requests).isEmpty();
        project.edit("cadastre.yaml", "name: fake,", "name: fake, inside_boundary: true,");
        model.script = evidence -> switch (evidence.get("name").asText()) {
            case "contact" ->
                FakeModel.answer("Such as " + evidence.at("/samples/0").asText(), "personal");
            case "notes" -> FakeModel.answer("Remarks on ZQXMARKER.", "personal");
            case "payload" -> 400;
            default -> FakeModel.answer("A step.", "internal");
        };

        run("draft --samples --dry-run", "draft --samples --unmeasured", "review");

        assertThat(model.requests.toString()).contains(MARKER);
        assertThat(printed).contains("repeats a sample value", "A step.");
        assertNothingKept();
    }

    private void run(String... commands) {
        for (String command : commands) {
            printed.append(project.run(command.split(" ", -1))).append(project.json(command.split(" ", -1)));
        }
    }

    private void assertNothingKept() throws IOException {
        assertThat(printed).doesNotContainIgnoringCase(MARKER);
        try (Stream<Path> paths = Files.walk(project.folder)) {
            List<Path> files = paths.filter(Files::isRegularFile)
                    .filter(file -> !file.startsWith(project.folder.resolve("warehouse")))
                    .toList();
            assertThat(files).contains(project.folder.resolve(".cadastre/answers.jsonl"));
            for (Path file : files) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                        .as(file.toString())
                        .doesNotContainIgnoringCase(MARKER);
            }
        }
    }
}
