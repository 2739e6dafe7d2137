package dev.cadastre.ner;

import ai.onnxruntime.OrtException;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.personal.NerPlugin;
import dev.cadastre.core.personal.Recogniser;
import dev.cadastre.core.text.TextFile;
import dev.cadastre.core.text.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads a model's folder, laid out as Hugging Face's tools save it. */
public final class OnnxPlugin implements NerPlugin {
    private static final int LARGEST_FILE = 32 << 20;

    @Override
    public Recogniser load(Path folder) {
        Tree config = json(folder, "config.json");
        List<String> labels = new ArrayList<>();
        for (int index = 0; config.get("id2label").get(Integer.toString(index)).isPresent(); index++) {
            labels.add(config.get("id2label").get(Integer.toString(index)).string());
        }
        if (labels.stream().noneMatch(NameFinder::isPerson)) {
            throw unusable(folder, "config.json has no label PER or PERSON in id2label", null);
        }
        List<String> vocabulary = read(folder, "vocab.txt").lines().toList();
        if (!vocabulary.containsAll(List.of("[CLS]", "[SEP]", "[UNK]"))) {
            throw unusable(folder, "vocab.txt is not a WordPiece vocabulary with [CLS], [SEP] and [UNK]", null);
        }
        boolean lowerCase = Files.exists(folder.resolve("tokenizer_config.json"))
                && json(folder, "tokenizer_config.json").get("do_lower_case").isTrue();
        WordPieces pieces = new WordPieces(vocabulary, lowerCase);
        Path model = folder.resolve(Files.exists(folder.resolve("onnx/model.onnx")) ? "onnx/model.onnx" : "model.onnx");
        if (!Files.isRegularFile(model)) {
            throw unusable(folder, "it has no model.onnx", null);
        }
        try {
            OnnxClassifier classifier = new OnnxClassifier(model, pieces.id("[CLS]"), pieces.id("[SEP]"));
            // A trial run shows now, and not in the middle of a scan, that the files do not belong together.
            if (classifier.scores(new long[] {vocabulary.size() - 1L})[0].length != labels.size()) {
                throw unusable(folder, "model.onnx and config.json differ in their number of labels", null);
            }
            return new NameFinder(pieces, classifier, labels);
        } catch (OrtException e) {
            throw unusable(folder, "model.onnx does not run as a token classifier (" + e.getCode() + ")", e);
        } catch (LinkageError e) {
            throw new CadastreException(
                    ErrorCode.MODEL_FAILED,
                    "ONNX Runtime cannot start on this machine.",
                    "It needs Linux with glibc, macOS or Windows, and a temporary folder that may hold programs.",
                    e);
        }
    }

    private static Tree json(Path folder, String name) {
        String text = read(folder, name);
        try {
            return Tree.parse(text);
        } catch (RuntimeException e) {
            throw unusable(folder, name + " is not JSON", e);
        }
    }

    private static String read(Path folder, String name) {
        try {
            return TextFile.read(folder.resolve(name), LARGEST_FILE).text();
        } catch (IOException | IllegalArgumentException e) {
            throw unusable(
                    folder, Files.exists(folder.resolve(name)) ? name + " cannot be read" : "it has no " + name, e);
        }
    }

    private static CadastreException unusable(Path folder, String reason, @Nullable Throwable cause) {
        return new CadastreException(
                ErrorCode.SETTING_INVALID,
                "The NER model in " + folder + " cannot be used: " + reason + ".",
                "Export a BERT token classifier into the folder, as docs/recognisers.md describes.",
                cause);
    }
}
