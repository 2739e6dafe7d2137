import dev.cadastre.core.personal.Recogniser;
import dev.cadastre.core.personal.Recognisers;
import dev.cadastre.core.personal.Span;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Cadastre's side of the Presidio benchmarks. Arguments: a JSON file of texts, and optionally a NER model's folder. */
class FindSpans {
    public static void main(String[] arguments) throws IOException {
        Tree input = Tree.parse(Files.readString(Path.of(arguments[0])));
        Recogniser recogniser = arguments.length == 1
                ? Recognisers.builtIn()
                : Recognisers.all(List.of(Recognisers.builtIn(), Recognisers.ner(Path.of(arguments[1]))));
        input.get("warm_up").items().forEach(text -> recogniser.find(text.string()));
        List<String> texts = input.get("texts").items().stream().map(Tree::string).toList();
        long start = System.nanoTime();
        List<List<Span>> found = texts.stream().map(recogniser::find).toList();
        long nanoseconds = System.nanoTime() - start;
        System.out.println(Json.oneLine(Json.object()
                .with("nanoseconds", nanoseconds)
                .with("spans", Json.array(found, spans -> Json.array(spans, FindSpans::json)))));
    }

    private static Object json(Span span) {
        return List.of(span.valueClass().name(), span.start(), span.end(), span.strength().name());
    }
}
