package dev.cadastre.app.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The public corpus's sample databases, each as a files source, against their model-labelled columns. */
class PiiColumnsIT {
    private static final Path CORPUS = Path.of(System.getProperty("cadastre.root"))
            .resolve("../shared/corpus/pii-columns")
            .normalize();

    @Test
    void recallAndPrecisionMeetTheirTargets(@TempDir Path folder) throws IOException {
        List<String[]> labels = Files.readAllLines(CORPUS.resolve("labels.csv")).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
        Workspace project = new Workspace(folder);
        project.write(
                "cadastre.yaml",
                labels.stream()
                        .map(label -> label[0].substring(0, label[0].indexOf('/')))
                        .distinct()
                        .map(source -> "  " + source + ": {kind: files, path: '" + CORPUS.resolve(source) + "'}\n")
                        .collect(Collectors.joining("", "version: 1\nsources:\n", "")));
        Map<String, Boolean> flagged = new HashMap<>();
        for (JsonNode column : project.json("detect").expect(0).list("columns")) {
            String name = column.get("dataset").asText().replace(':', '/') + " "
                    + column.get("column").asText();
            flagged.put(name.replace("\"", ""), !column.get("suggested").isNull());
        }
        List<String> found = new ArrayList<>();
        List<String> missed = new ArrayList<>();
        List<String> falseAlarms = new ArrayList<>();
        for (String[] label : labels) {
            String name = label[0] + " " + label[1];
            boolean isFlagged = requireNonNull(flagged.get(name), name);
            if (Set.of("personal", "sensitive").contains(label[2])) {
                (isFlagged ? found : missed).add(name);
            } else if (isFlagged && label[2].equals("none")) {
                falseAlarms.add(name);
            }
        }
        assertThat(found.size()).as("missed: %s", missed).isPositive().isGreaterThanOrEqualTo(19 * missed.size());
        assertThat(found.size()).as("false alarms: %s", falseAlarms).isGreaterThanOrEqualTo(9 * falseAlarms.size());
    }
}
