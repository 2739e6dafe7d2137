package dev.cadastre.core.project;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.shape.Containers;
import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.text.Words;
import dev.cadastre.core.yaml.Node;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What cadastre.yaml says under {@code detect}.
 *
 * @param nerModel the model's folder, from the project's
 */
public record DetectSettings(
        int sampleRows,
        long seed,
        double minConfidence,
        @Nullable String nerModel,
        List<TeamClass> classes) {
    public static final DetectSettings DEFAULT = new DetectSettings(1_000, 0, 0.5, null, List.of());

    private static final Pattern CLASS_NAME = Pattern.compile("[a-z][a-z0-9_-]{0,59}");
    private static final Pattern FRACTION = Pattern.compile("0?\\.\\d{1,9}|[01](\\.0+)?");
    private static final Struct CLASS = new Struct()
            .optional(
                    "level",
                    Scalars.choice("internal", "personal", "sensitive"),
                    "How carefully such a column must be handled.")
            .optional(
                    "pattern",
                    Containers.oneOrMore(Scalars.text()),
                    "Regular expressions, in RE2's syntax, that are looked for in each value.")
            .optional(
                    "words",
                    Containers.oneOrMore(Scalars.text(DetectSettings::requireWord)),
                    "Words or phrases that are looked for in each value.")
            .optional(
                    "columns",
                    Containers.oneOrMore(Scalars.text(DetectSettings::requireColumnName)),
                    "Names, or parts of names, of columns that hold it.");

    static final Struct DETECT = new Struct()
            .optional(
                    "sample_rows",
                    Scalars.whole(1, 100_000),
                    "How many rows of each dataset to look at; 1000 by default.")
            .optional(
                    "seed",
                    Scalars.whole(0, Integer.MAX_VALUE),
                    "Chooses the sample: the same seed and data give the same rows.")
            .optional(
                    "min_confidence",
                    Scalars.text(DetectSettings::requireFraction),
                    "The least confidence that counts, from 0 to 1; 0.5 by default.")
            .optional(
                    "ner_model",
                    Scalars.text(),
                    "The folder of a model that finds names in free text. It needs the NER plugin.")
            .optional(
                    "classes",
                    Containers.mapOf(CLASS),
                    "The team's own classes, and additions to built-in ones, each under its name.")
            .where(DetectSettings::requireUsableClasses);

    /** A class that a team defines or adds to, as it is written on that line. */
    public record TeamClass(
            String name,
            int line,
            @Nullable String level,
            List<Node.Scalar> patterns,
            List<String> words,
            List<String> columns) {}

    static DetectSettings bind(Node.Mapping file) {
        Node.Mapping detect = file.mapping("detect");
        String least = detect.text("min_confidence");
        return new DetectSettings(
                requireNonNullElse(Scalars.asWhole(detect.text("sample_rows")), DEFAULT.sampleRows),
                requireNonNullElse(Scalars.asWhole(detect.text("seed")), 0),
                least == null ? DEFAULT.minConfidence : Double.parseDouble(least),
                detect.text("ner_model"),
                detect.mapping("classes").entries().stream()
                        .map(entry -> teamClass(entry.key(), (Node.Mapping) entry.value()))
                        .toList());
    }

    private static TeamClass teamClass(Node.Scalar name, Node.Mapping keys) {
        return new TeamClass(
                name.text(),
                name.line(),
                keys.text("level"),
                keys.items("pattern").stream().map(Node.Scalar.class::cast).toList(),
                keys.texts("words"),
                keys.texts("columns"));
    }

    private static void requireUsableClasses(Node.Mapping detect, Faults faults) {
        for (Node.Entry entry : detect.mapping("classes").entries()) {
            String name = entry.key().text();
            int line = entry.key().line();
            Node.Mapping keys = entry.value() instanceof Node.Mapping given ? given : new Node.Mapping(List.of(), line);
            if (!CLASS_NAME.matcher(name).matches()) {
                faults.add(
                        line,
                        Words.excerpt(name) + " is not a name for a class.",
                        "Use small letters, digits and underscores, as in badge_number.");
            } else if (Stream.of("pattern", "words", "columns")
                    .allMatch(key -> keys.items(key).isEmpty())) {
                faults.add(line, "Nothing says how to find " + name + ".", "Give it a pattern, words or columns.");
            }
        }
    }

    private static void requireWord(String word) {
        if (word.codePoints().noneMatch(Character::isLetterOrDigit)) {
            throw new Scalars.Wrong("has no letter or digit", "Remove it, or use a pattern.");
        }
    }

    private static void requireColumnName(String name) {
        if (name.contains("*") || name.codePoints().noneMatch(Character::isLetter)) {
            throw new Scalars.Wrong(
                    "is not a column's name", "Give whole words, with no *: badge also finds staff_badge_no.");
        }
    }

    private static void requireFraction(String text) {
        if (!FRACTION.matcher(text).matches()) {
            throw new Scalars.Wrong("is not a number from 0 to 1", "Write it with a point, as in 0.6.");
        }
    }
}
