package dev.cadastre.core.eval;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How many words two texts share. It cannot tell whether either is true. */
final class Overlap {
    private static final Pattern WORD =
            Pattern.compile("[\\p{IsIdeographic}]|[\\p{L}\\p{M}\\p{N}&&[^\\p{IsIdeographic}]]+");

    private Overlap() {}

    /** The F1 of their sets of words, from 0 to 1. */
    static double of(String one, String other) {
        Set<String> first = words(one);
        Set<String> second = words(other);
        long shared = first.stream().filter(second::contains).count();
        return shared == 0 ? 0 : 2.0 * shared / (first.size() + second.size());
    }

    private static Set<String> words(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }
}
