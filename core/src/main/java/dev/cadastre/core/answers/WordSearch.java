package dev.cadastre.core.answers;

import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameSyntax;
import dev.cadastre.core.project.Project;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The datasets in whose name, columns or descriptions every word stands, in any case.
 *
 * @param hits an exact name first, then names that hold every word, then the rest
 * @param scanned false when nothing was ever scanned, so that only the files were searched
 */
public record WordSearch(List<Hit> hits, boolean scanned) {
    /** How well a dataset's name fits, best first. */
    public enum Fit {
        EXACT_NAME,
        NAME,
        CONTENT
    }

    /** A dataset, and those of its columns that hold one of the words. */
    public record Hit(
            DatasetName dataset,
            Fit fit,
            @Nullable String description,
            List<Match> columns,
            @Nullable Instant seenAt) {}

    /** A column of a hit. */
    public record Match(ColumnPath name, @Nullable String type) {}

    public static WordSearch run(Project project, Governance governance, Inventory inventory, String text) {
        Query query = new Query(text, governance);
        List<Hit> hits = new ArrayList<>();
        boolean scanned = !inventory.datasets().isEmpty();
        if (scanned) {
            Map<Long, Recorded> living = Records.livingById(project, inventory);
            inventory.forEachLatestSchema(schema -> {
                Recorded dataset = living.get(schema.datasetId());
                if (dataset != null) {
                    List<Match> columns = schema.content().schema().columns().stream()
                            .map(column -> new Match(column.path(), column.type()))
                            .toList();
                    query.hit(dataset.name(), columns, dataset.seenAt()).ifPresent(hits::add);
                }
            });
        } else {
            for (TableFile file : governance.files().values()) {
                List<Match> columns = file.columns().stream()
                        .map(entry -> new Match(entry.name(), entry.type()))
                        .toList();
                query.hit(file.dataset(), columns, null).ifPresent(hits::add);
            }
        }
        hits.sort(Comparator.comparing(Hit::fit).thenComparing(Hit::dataset));
        return new WordSearch(hits, scanned);
    }

    /** Only the hits that the search for a column found too. */
    public WordSearch within(List<ColumnSearch.Hit> others) {
        Set<DatasetName> names =
                others.stream().map(hit -> hit.dataset().name()).collect(Collectors.toSet());
        return new WordSearch(
                hits.stream().filter(hit -> names.contains(hit.dataset())).toList(), scanned);
    }

    private static String folded(@Nullable Object text) {
        return text == null ? "" : text.toString().toLowerCase(Locale.ROOT);
    }

    private static final class Query {
        private final String phrase;
        private final Set<String> words;
        private final Governance governance;

        Query(String text, Governance governance) {
            this.phrase = folded(text).strip();
            this.words = Pattern.compile("(?U)\\s+")
                    .splitAsStream(phrase)
                    .filter(word -> !word.isEmpty())
                    .collect(Collectors.toSet());
            this.governance = governance;
        }

        Optional<Hit> hit(DatasetName dataset, List<Match> columns, @Nullable Instant seenAt) {
            TableFile file = governance.files().get(dataset);
            String description = file == null || file.description() == null
                    ? null
                    : file.description().value();
            Map<ColumnPath, String> columnTexts = new HashMap<>();
            if (file != null) {
                file.columns().forEach(entry -> columnTexts.put(entry.name(), folded(entry.description())));
            }
            Set<String> missing = new HashSet<>(words);
            missing.removeIf(folded(dataset)::contains);
            Fit fit = missing.isEmpty() ? Fit.NAME : Fit.CONTENT;
            missing.removeIf(folded(description)::contains);
            List<Match> matching = new ArrayList<>();
            for (Match column : columns) {
                String text = folded(column.name()) + " " + columnTexts.getOrDefault(column.name(), "");
                if (words.stream().anyMatch(text::contains)) {
                    missing.removeIf(text::contains);
                    matching.add(column);
                }
            }
            return words.isEmpty() || !missing.isEmpty()
                    ? Optional.empty()
                    : Optional.of(
                            new Hit(dataset, isExactly(dataset) ? Fit.EXACT_NAME : fit, description, matching, seenAt));
        }

        private boolean isExactly(DatasetName dataset) {
            return Stream.of(dataset, NameSyntax.join(dataset.path()), dataset.table())
                    .anyMatch(name -> folded(name).equals(phrase));
        }
    }
}
