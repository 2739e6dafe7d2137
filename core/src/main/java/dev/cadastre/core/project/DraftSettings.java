package dev.cadastre.core.project;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.shape.Containers;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.text.Words;
import dev.cadastre.core.yaml.Node;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What cadastre.yaml says under {@code model} and {@code draft}.
 *
 * @param deferFor how long a new column may wait for lineage
 * @param examples in place of the prompt's own, unless there are none
 */
public record DraftSettings(
        @Nullable ModelSettings model,
        int maxColumns,
        Duration deferFor,
        @Nullable String instructions,
        List<Example> examples) {
    /** A column with its right answer, to show a model the house style. */
    public record Example(
            String table, String column, String type, Classification classification, String description) {}

    private static final Struct EXAMPLE = new Struct()
            .required("table", Scalars.text(), "The table's name.")
            .required("column", Scalars.text(), "The column's name.")
            .required("type", Scalars.text(), "The column's type.")
            .required("classification", Scalars.choice(Classification.values()), "The right classification.")
            .required("description", Scalars.text(), "A good description.");

    static final Struct DRAFT = new Struct()
            .optional(
                    "max_columns", Scalars.whole(1, 1_000_000), "The most columns that one run drafts; 200 by default.")
            .optional(
                    "defer_for",
                    Scalars.text(DraftSettings::delay),
                    "How long a new column waits for lineage, or off; 1d by default.")
            .optional("instructions", Scalars.text(), "Added to the prompt: a glossary, or a house style.")
            .optional("examples", Containers.listOf(EXAMPLE), "In place of the prompt's own examples.");

    static DraftSettings bind(Node.Mapping file) {
        Node.Mapping draft = file.mapping("draft");
        return new DraftSettings(
                ModelSettings.bind(file.mapping("model")),
                requireNonNullElse(Scalars.asWhole(draft.text("max_columns")), 200),
                delay(requireNonNullElse(draft.text("defer_for"), "1d").strip()),
                Words.tidy(draft.text("instructions")),
                draft.items("examples").stream()
                        .filter(Node.Mapping.class::isInstance)
                        .map(example -> example((Node.Mapping) example))
                        .toList());
    }

    private static Duration delay(String text) {
        return text.equalsIgnoreCase("off") ? Duration.ZERO : Scalars.asDuration(text);
    }

    private static Example example(Node.Mapping example) {
        UnaryOperator<String> text =
                key -> requireNonNullElse(example.text(key), "null").strip();
        return new Example(
                text.apply("table"),
                text.apply("column"),
                text.apply("type"),
                requireNonNullElse(
                        Scalars.asChoice(text.apply("classification"), Classification.values()),
                        Classification.SENSITIVE),
                text.apply("description"));
    }
}
