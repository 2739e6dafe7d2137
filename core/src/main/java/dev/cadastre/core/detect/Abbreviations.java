package dev.cadastre.core.detect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the known words that an unknown one may stand for: without vowels, cut short, or with a slip of the pen. */
final class Abbreviations {
    private static final int SHORTEST = 4;
    private static final int SHORTEST_CUT = 5;
    private static final int SHORTEST_MISSPELT = 7;
    private static final Pattern VOWELS = Pattern.compile("(?<=.)[aeiou]");
    private static final Pattern DOUBLES = Pattern.compile("(.)\\1");

    private final Map<Character, List<String>> byInitial = new HashMap<>();

    void add(String word) {
        if (word.length() > SHORTEST) {
            byInitial
                    .computeIfAbsent(word.charAt(0), unused -> new ArrayList<>())
                    .add(word);
        }
    }

    List<String> meanings(String written) {
        if (written.length() < SHORTEST) {
            return List.of();
        }
        String consonants = VOWELS.matcher(written).find() ? "" : consonants(written);
        return byInitial.getOrDefault(written.charAt(0), List.of()).stream()
                .filter(word -> (written.length() >= SHORTEST_CUT && word.startsWith(written))
                        || (word.length() >= SHORTEST_MISSPELT && isOneSlipApart(written, word))
                        || (consonants.length() >= SHORTEST && consonants(word).equals(consonants)))
                .toList();
    }

    private static String consonants(String word) {
        return VOWELS.matcher(DOUBLES.matcher(word).replaceAll("$1")).replaceAll("");
    }

    /** A letter is missing, extra or swapped with the next. A changed one too often makes another word. */
    private static boolean isOneSlipApart(String one, String other) {
        if (one.length() > other.length()) {
            return isOneSlipApart(other, one);
        }
        int same = 0;
        while (same < one.length() && one.charAt(same) == other.charAt(same)) {
            same++;
        }
        if (one.length() < other.length()) {
            return one.substring(same).equals(other.substring(same + 1));
        }
        return same + 1 < one.length()
                && one.charAt(same) == other.charAt(same + 1)
                && one.charAt(same + 1) == other.charAt(same)
                && one.endsWith(other.substring(same + 2));
    }
}
