package dev.cadastre.core.personal;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The ways that a kind of word ends. */
final class Endings {
    private final Map<Character, List<String>> byLastLetter;

    /** From a list with spaces between the endings. */
    Endings(String list) {
        byLastLetter = Arrays.stream(list.split(" ", -1)).collect(Collectors.groupingBy(Endings::lastLetter));
    }

    private static char lastLetter(String word) {
        return word.isEmpty() ? 0 : word.charAt(word.length() - 1);
    }

    boolean end(String word) {
        for (String ending : byLastLetter.getOrDefault(lastLetter(word), List.of())) {
            if (word.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    boolean contain(String word) {
        return byLastLetter.getOrDefault(lastLetter(word), List.of()).contains(word);
    }
}
