package dev.cadastre.core.imported;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.text.BadTextException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes sense of one row's cells. No message quotes one, since a broken export may have put a sample there. */
final class ReportedReader {
    /** Each heading that is read, without its case and its underscores, and what it stands for. */
    private static final Map<String, String> HEADINGS = Map.ofEntries(
            Map.entry("catalogname", "catalog"),
            Map.entry("catalog", "catalog"),
            Map.entry("schemaname", "schema"),
            Map.entry("schema", "schema"),
            Map.entry("tablename", "table"),
            Map.entry("table", "table"),
            Map.entry("dataset", "dataset"),
            Map.entry("columnname", "column"),
            Map.entry("column", "column"),
            Map.entry("classtag", "class_tag"),
            Map.entry("class", "class"),
            Map.entry("level", "level"),
            Map.entry("confidence", "confidence"),
            Map.entry("frequency", "share"),
            Map.entry("share", "share"),
            Map.entry("exclusionstate", "exclusion"));

    private static final Map<String, Double> CONFIDENCES = Map.of("high", 0.9, "medium", 0.7, "low", 0.5, "", 0.9);
    private static final Pattern FRACTION = Pattern.compile("\\+?(\\d{0,3}[.,]?\\d{1,30}([eE][-+]?\\d{1,2})?)\\h?(%?)");

    private ReportedReader() {}

    /** Null for a heading that is not read, such as samples. */
    static @Nullable String meaning(String heading) {
        return HEADINGS.get(heading.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", ""));
    }

    static boolean suffice(Collection<String> meanings) {
        return meanings.contains("column") && (meanings.contains("table") || meanings.contains("dataset"));
    }

    static Reported read(int line, Map<String, String> cells) {
        UnaryOperator<String> cell = key -> {
            String text = cells.getOrDefault(key, "").strip();
            return text.equalsIgnoreCase("null") && !key.equals("column") ? "" : text;
        };
        if (cell.apply("column").isEmpty() || (cell.apply("table") + cell.apply("dataset")).isEmpty()) {
            throw new BadTextException(
                    line,
                    "This row names no table, or no column.",
                    "Give it table_name and column_name, or dataset and column.");
        }
        String source = null;
        List<String> path = Stream.of(cell.apply("schema"), cell.apply("table"))
                .filter(part -> !part.isEmpty())
                .toList();
        String dataset = cell.apply("dataset");
        if (!dataset.isEmpty()) {
            try {
                boolean hasSource = dataset.replaceAll("\"[^\"]*\"", "").contains(":");
                DatasetName name = DatasetName.parse(hasSource ? dataset : "any:" + dataset);
                source = hasSource ? name.source() : null;
                path = name.path();
            } catch (IllegalArgumentException notAName) {
                throw new BadTextException(
                        line, "The dataset is not a name.", "Write it as lake:crm.learners, or as crm.learners.");
            }
        }
        Classification level = Scalars.asChoice(cell.apply("level"), Classification.values());
        if (level == null && !cell.apply("level").isEmpty()) {
            throw new BadTextException(
                    line,
                    "The level is not a classification.",
                    "Write internal, personal or sensitive, or leave it empty.");
        }
        boolean databricks = !cells.containsKey("class") && dataset.isEmpty();
        String tag = cell.apply("exclusion").equalsIgnoreCase("excluded")
                ? ""
                : cell.apply(cells.containsKey("class") ? "class" : "class_tag");
        Double confidence = CONFIDENCES.get(cell.apply("confidence").toLowerCase(Locale.ROOT));
        return new Reported(
                line,
                databricks,
                source,
                orNull(cell.apply("catalog")),
                path,
                cell.apply("column"),
                orNull(tag),
                level,
                confidence != null
                        ? confidence
                        : fraction(cell.apply("confidence"), "The confidence is not HIGH, MEDIUM, LOW or", line),
                cell.apply("share").isEmpty()
                        ? null
                        : fraction(cell.apply("share"), "The frequency or share is not", line));
    }

    private static double fraction(String text, String isNot, int line) {
        Matcher number = FRACTION.matcher(text);
        double value = number.matches()
                ? Double.parseDouble(number.group(1).replace(',', '.'))
                        / (number.group(3).isEmpty() ? 1 : 100)
                : -1;
        if (value < 0 || value > 1) {
            throw new BadTextException(line, isNot + " a number from 0 to 1.", "Write it as 0.87 or 87%.");
        }
        return value;
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }
}
