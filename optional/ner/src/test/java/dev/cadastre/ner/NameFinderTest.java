package dev.cadastre.ner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.personal.Recognisers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NameFinderTest {
    private static final List<String> VOCABULARY =
            List.of("[UNK]", "[CLS]", "[SEP]", "ada", "love", "##lace", ",", "and");

    @Test
    void cutsWordsIntoTheLongestKnownPieces() {
        assertThat(new WordPieces(VOCABULARY, true).cut("Adá  Lovelace,lovely"))
                .containsExactly(
                        new WordPieces.Word(0, 3, List.of(3)),
                        new WordPieces.Word(5, 13, List.of(4, 5)),
                        new WordPieces.Word(13, 14, List.of(6)),
                        new WordPieces.Word(14, 20, List.of(0)));
    }

    @Test
    void findsANameWhereverTheWindowsCutIt() {
        Classifier classifier = pieces -> {
            assertThat(pieces.length).isLessThanOrEqualTo(256);
            return Arrays.stream(pieces)
                    .mapToObj(id -> new float[] {0, id == 3 || id == 4 ? 9 : -9})
                    .toArray(float[][]::new);
        };
        NameFinder finder = new NameFinder(new WordPieces(VOCABULARY, true), classifier, List.of("O", "B-PER"));
        for (int before = 0; before < 600; before++) {
            String text = "and ".repeat(before) + "Ada Lovelace" + " and".repeat(50);
            assertThat(finder.find(text))
                    .map(span -> text.substring(span.start(), span.end()))
                    .containsExactly("Ada Lovelace");
        }
    }

    @Test
    void saysWhatAModelsFolderLacks(@TempDir Path folder) throws IOException {
        assertRefused(folder, "it has no config.json");
        Files.writeString(folder.resolve("config.json"), "{");
        assertRefused(folder, "config.json is not JSON");
        Files.writeString(folder.resolve("config.json"), "{\"id2label\": {\"0\": \"POSITIVE\"}}");
        assertRefused(folder, "no label PER or PERSON");
        Files.writeString(folder.resolve("config.json"), "{\"id2label\": {\"0\": \"O\", \"1\": \"B-PER\"}}");
        assertRefused(folder, "it has no vocab.txt");
        Files.write(folder.resolve("vocab.txt"), VOCABULARY);
        assertRefused(folder, "it has no model.onnx");
        Files.writeString(folder.resolve("model.onnx"), "a pointer that Git LFS left");
        assertRefused(folder, "model.onnx does not run as a token classifier");
    }

    private static void assertRefused(Path folder, String reason) {
        assertThatThrownBy(() -> Recognisers.ner(folder)).hasMessageContaining(reason);
    }
}
