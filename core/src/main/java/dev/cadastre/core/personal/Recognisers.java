package dev.cadastre.core.personal;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** The recognisers that come with Cadastre. */
public final class Recognisers {
    private Recognisers() {}

    /** Every rule that needs no model. */
    public static Recogniser builtIn() {
        return new BuiltInRecogniser();
    }

    /** What any of them finds. Where spans of one class overlap, the strongest stays, and of those the longest. */
    public static Recogniser all(List<Recogniser> recognisers) {
        List<Recogniser> each = List.copyOf(recognisers);
        return text -> {
            List<Span> spans = new ArrayList<>();
            each.forEach(recogniser -> spans.addAll(recogniser.find(text)));
            return Overlaps.withinClasses(spans);
        };
    }

    /** People's names as the model in the folder finds them. It needs the NER plugin. */
    public static Recogniser ner(Path modelFolder) {
        if (!Files.isDirectory(modelFolder)) {
            throw new CadastreException(
                    ErrorCode.SETTING_INVALID,
                    "The NER model's folder " + modelFolder + " does not exist.",
                    "Name a folder with model.onnx, vocab.txt and config.json. See docs/recognisers.md.");
        }
        return ServiceLoader.load(NerPlugin.class)
                .findFirst()
                .orElseThrow(() -> new CadastreException(
                        ErrorCode.SETTING_INVALID,
                        "A NER model is set, and the NER plugin is not installed.",
                        "Put the plugin's jars in plugins/, as docs/recognisers.md describes, or remove the setting."))
                .load(modelFolder);
    }
}
