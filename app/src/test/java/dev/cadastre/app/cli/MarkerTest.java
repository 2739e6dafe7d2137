package dev.cadastre.app.cli;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.engines.parquet.ParquetRows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Values planted in the data must turn up nowhere else. */
class MarkerTest extends ModelTestBase {
    private static final String MARKER = "zqxmarker";

    private static final long NUMBER = 731_948_265_017L;
    private static final Pattern ANY_MARKER = Pattern.compile("(?i)" + MARKER + "|" + NUMBER / 100 + "|1931-07-");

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

    /** Values that could get out as a partition, a minimum or a maximum, or from inside a struct. */
    private void plantInOtherShapes() throws IOException {
        Schema schema = new Schema(
                optional(1, "region", STRING),
                optional(2, "balance", Types.LongType.get()),
                optional(3, "born_on", Types.DateType.get()),
                optional(4, "home", Types.StructType.of(optional(5, "street", STRING))));
        Table table = catalog.createTable(
                TableIdentifier.of("crm", "accounts"),
                schema,
                PartitionSpec.builderFor(schema).identity("region").build());
        Record home = GenericRecord.create(table.schema().findType("home").asStructType());
        ParquetRows.append(
                table,
                IntStream.range(0, 20)
                        .mapToObj(row -> GenericRecord.create(table.schema())
                                .copy(Map.<String, Object>of(
                                        "region",
                                        MARKER + row % 2,
                                        "balance",
                                        NUMBER + row,
                                        "born_on",
                                        LocalDate.of(1931, 7, 1 + row),
                                        "home",
                                        home.copy("street", row + " " + MARKER + " Street"))))
                        .map(Record.class::cast)
                        .toList());
    }

    @Test
    void theSearchFindsAMarkerThatReachesTheStore() throws IOException {
        new Drafts(project).add("crm.leads", 4, "stage", null, "Such as " + MARKER + ".", null);

        assertThat(filesWithAMarker()).containsExactly(project.folder.resolve(".cadastre/store.db"));
    }

    @Test
    void noValueReachesAPromptTheStoreOrAReport() throws IOException {
        plantInOtherShapes();
        useModel();
        run("scan", "detect", "draft --dry-run", "eval", "draft", "review", "review show crm.leads notes");
        run("review approve crm.leads contact payload notes stage", "eval", "check");

        assertThat(project.read("governance/lake/crm/leads.yaml")).contains("What it means.", "class: email");
        assertThat(model.requests.toString())
                .contains("payload", "balance", "home.street")
                .doesNotContainPattern(ANY_MARKER);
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

    /** Libraries log to the process's own streams, so those count as printed too. */
    private void run(String... commands) {
        PrintStream out = System.out;
        PrintStream err = System.err;
        ByteArrayOutputStream logged = new ByteArrayOutputStream();
        try (PrintStream log = new PrintStream(logged, true, StandardCharsets.UTF_8)) {
            System.setOut(log);
            System.setErr(log);
            for (String command : commands) {
                Result text = project.run(command.split(" ", -1));
                assertThat(text.out()).as(text.toString()).isNotBlank();
                Result json = project.json(command.split(" ", -1));
                printed.append(text.out()).append(text.err()).append(json.out()).append(json.err());
            }
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
        printed.append(logged.toString(StandardCharsets.UTF_8));
    }

    private void assertNothingKept() throws IOException {
        assertThat(printed).doesNotContainPattern(ANY_MARKER);
        assertThat(project.read(".cadastre/answers.jsonl")).contains("\"answer\":");
        assertThat(filesWithAMarker()).isEmpty();
    }

    /** Among all but the data: the store, caches, recordings, evals/ and governance files. */
    private List<Path> filesWithAMarker() throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(project.folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                if (!file.startsWith(project.folder.resolve("warehouse"))
                        && ANY_MARKER
                                .matcher(Files.readString(file, StandardCharsets.ISO_8859_1))
                                .find()) {
                    found.add(file);
                }
            }
        }
        return found;
    }
}
