package dev.cadastre.core.model;

import dev.cadastre.core.text.Json;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tells whether a description gives away a sample value, whole or in a telling part. */
final class Echoes {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]+|\\p{N}+");
    private static final int RUN = 4;
    private static final int SHORTEST_PART = 3;
    private static final int LONG_WORD = 12;

    private Echoes() {}

    /** What the model could have taken from the other evidence is no echo. */
    static boolean repeatsSample(String description, Question question) {
        if (question.samples().isEmpty()) {
            return false;
        }
        List<String> said = words(description);
        List<String> known = words(Json.oneLine(question.facts()));
        return question.samples().stream()
                .flatMap(sample -> tellingParts(words(sample)).stream())
                .anyMatch(part -> holds(said, part) && !holds(known, part));
    }

    /** Any word of a short value tells. In prose, only names, numbers, rare words and whole phrases do. */
    private static List<List<String>> tellingParts(List<String> words) {
        List<List<String>> parts = new ArrayList<>();
        for (int index = 0; index < words.size(); index++) {
            String word = words.get(index);
            boolean telling = words.size() <= RUN
                    || word.length() >= LONG_WORD
                    || Character.isDigit(word.charAt(0))
                    || (index > 0 && Character.isUpperCase(word.charAt(0)));
            if (telling && word.length() >= SHORTEST_PART) {
                parts.add(List.of(word));
            }
            if (index == 0 || index + RUN <= words.size()) {
                parts.add(words.subList(index, Math.min(index + RUN, words.size())));
            }
        }
        return parts;
    }

    /** A long part counts however it is spaced, and so does one in a script without spaces. */
    private static boolean holds(List<String> words, List<String> part) {
        String joined = folded(part, "");
        return (joined.length() >= 2 * RUN || joined.codePoints().anyMatch(Character::isIdeographic))
                ? folded(words, "").contains(joined)
                : (" " + folded(words, " ") + " ").contains(" " + folded(part, " ") + " ");
    }

    private static String folded(List<String> words, String between) {
        return String.join(between, words).toLowerCase(Locale.ROOT);
    }

    private static List<String> words(String text) {
        return WORD.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC))
                .results()
                .map(MatchResult::group)
                .toList();
    }
}
