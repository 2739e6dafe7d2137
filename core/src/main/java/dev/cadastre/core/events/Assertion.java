package dev.cadastre.core.events;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.text.Tree;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One result in a {@code dataQualityAssertions} facet.
 *
 * @param warnsOnly whether its producer rates a failure as a warning
 * @param job null when an event without a run sent it
 */
public record Assertion(
        String name,
        @Nullable String column,
        boolean passed,
        boolean warnsOnly,
        Instant at,
        @Nullable EventName job) {
    /** The key of the results among a dataset's measures. */
    public static final String KEY = "assertions";

    public static List<Assertion> in(Notes measures, @Nullable EventName job) {
        return new Tree(measures.get(KEY))
                .items().stream()
                        .map(result -> new Assertion(
                                requireNonNullElse(result.get("assertion").text(), "unnamed"),
                                result.get("column").text(),
                                result.get("success").isTrue(),
                                result.get("severity")
                                        .string()
                                        .toLowerCase(Locale.ROOT)
                                        .startsWith("warn"),
                                requireNonNull(measures.timeOf(KEY)),
                                job))
                        .toList();
    }
}
