package dev.cadastre.core.personal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Words and phrases to look for among a text's tokens, whatever their case, accents and punctuation. */
final class Phrases {
    private final Map<String, List<List<String>>> byFirstWord = new HashMap<>();

    Phrases(Collection<String> phrases) {
        for (String phrase : phrases) {
            Text text = new Text(phrase);
            List<String> words =
                    IntStream.range(0, text.size()).mapToObj(text::word).toList();
            byFirstWord
                    .computeIfAbsent(text.word(0), first -> new ArrayList<>())
                    .add(words);
        }
    }

    /** From a list with commas between the phrases. */
    static Phrases of(String list) {
        return new Phrases(List.of(list.split(",", -1)));
    }

    static Phrases union(List<Phrases> lists) {
        return new Phrases(lists.stream()
                .flatMap(list -> list.byFirstWord.values().stream())
                .flatMap(List::stream)
                .map(words -> String.join(" ", words))
                .toList());
    }

    /** How many tokens the longest phrase has that starts at this one, or zero. */
    int lengthAt(Text text, int token) {
        List<List<String>> candidates = byFirstWord.get(text.word(token));
        if (candidates == null) {
            return 0;
        }
        int longest = 0;
        for (List<String> words : candidates) {
            int matched = 1;
            while (matched < words.size() && words.get(matched).equals(text.word(token + matched))) {
                matched++;
            }
            if (matched == words.size()) {
                longest = Math.max(longest, matched);
            }
        }
        return longest;
    }

    boolean startsAt(Text text, int token) {
        return lengthAt(text, token) > 0;
    }

    /** Whether a phrase ends just before the token. */
    boolean endsBefore(Text text, int token) {
        for (int length = 1; length <= Math.min(4, token); length++) {
            if (lengthAt(text, token - length) == length) {
                return true;
            }
        }
        return false;
    }

    /** Whether a phrase starts among the few tokens before this one, with no other long number in between. */
    boolean precedes(Text text, int token, int within) {
        for (int at = token - 1; at >= Math.max(0, token - within); at--) {
            if (startsAt(text, at)) {
                return true;
            }
            if (text.isNumber(at) && text.length(at) >= 4) {
                return false;
            }
        }
        return false;
    }

    boolean occursIn(Text text, int first, int last) {
        for (int token = Math.max(0, first); token <= Math.min(last, text.size() - 1); token++) {
            if (startsAt(text, token)) {
                return true;
            }
        }
        return false;
    }
}
