package dev.cadastre.core.eval;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.lineage.ColumnRef;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One judge's classifications beside the reviewed ones.
 *
 * @param findsOnly whether it only looks for personal data, so that its silence is right for public and internal columns
 */
public record Score(String judge, boolean findsOnly, List<Verdict> verdicts) {
    static final String NONE = "none";

    /** What was said of one column; null for nothing. */
    public record Verdict(
            ColumnRef column,
            Classification reviewed,
            @Nullable Classification said) {
        String saidText() {
            return said == null ? NONE : said.toString();
        }
    }

    /** For one reviewed level: how often each level was said instead, and last how often none was. */
    Map<String, Long> row(Classification reviewed) {
        Map<String, Long> row = new LinkedHashMap<>();
        Stream.of(Classification.values()).forEach(level -> row.put(level.toString(), 0L));
        row.put(NONE, 0L);
        of(reviewed).forEach(verdict -> row.merge(verdict.saidText(), 1L, Long::sum));
        return row;
    }

    Share recall(Classification reviewed) {
        return Share.of(
                of(reviewed).toList(),
                verdict -> verdict.said() == null ? findsOnly && reviewed.letsValuesOut() : verdict.said() == reviewed);
    }

    /** The strictest first. Silence counts for a personal or sensitive column. */
    List<Verdict> underProtected() {
        return verdicts.stream()
                .filter(verdict ->
                        verdict.reviewed().isStricterThan(requireNonNullElse(verdict.said(), Classification.INTERNAL)))
                .sorted(Comparator.comparing(Verdict::reviewed).reversed())
                .toList();
    }

    List<Verdict> overProtected() {
        return verdicts.stream()
                .filter(verdict -> verdict.said() != null && verdict.said().isStricterThan(verdict.reviewed()))
                .toList();
    }

    private Stream<Verdict> of(Classification reviewed) {
        return verdicts.stream().filter(verdict -> verdict.reviewed() == reviewed);
    }
}
