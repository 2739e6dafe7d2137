package dev.cadastre.ner;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** BERT's tokeniser. The libraries that offer one bring native code, downloads and telemetry with it. */
final class WordPieces {
    /** A word of the text, with the IDs of its pieces. */
    record Word(int start, int end, List<Integer> pieces) {}

    private static final String ALONE = "\\p{P}\\p{Punct}\\p{IsHan}";
    private static final Pattern WORD = Pattern.compile("[" + ALONE + "]|[^\\s\\p{Z}" + ALONE + "]++");
    private static final Pattern INVISIBLE = Pattern.compile("\\p{C}");
    private static final Pattern ACCENTS = Pattern.compile("\\p{Mn}");
    private static final int LONGEST_WORD = 100;

    private final Map<String, Integer> ids = new HashMap<>();
    private final boolean lowerCase;

    WordPieces(List<String> vocabulary, boolean lowerCase) {
        this.lowerCase = lowerCase;
        for (int id = 0; id < vocabulary.size(); id++) {
            ids.put(vocabulary.get(id), id);
        }
    }

    int id(String piece) {
        return Objects.requireNonNull(ids.get(piece));
    }

    List<Word> cut(String text) {
        List<Word> words = new ArrayList<>();
        Matcher word = WORD.matcher(text);
        while (word.find()) {
            String spelling = INVISIBLE.matcher(word.group()).replaceAll("");
            if (lowerCase) {
                spelling = ACCENTS.matcher(Normalizer.normalize(spelling.toLowerCase(Locale.ROOT), Normalizer.Form.NFD))
                        .replaceAll("");
            }
            if (!spelling.isEmpty()) {
                words.add(new Word(word.start(), word.end(), pieces(spelling)));
            }
        }
        return words;
    }

    /** The longest known piece, again and again. A word that cannot be covered so is unknown as a whole. */
    private List<Integer> pieces(String word) {
        List<Integer> pieces = new ArrayList<>();
        int start = 0;
        int end = word.length() > LONGEST_WORD ? 0 : word.length();
        while (start < end) {
            Integer id = ids.get((start == 0 ? "" : "##") + word.substring(start, end));
            if (id == null) {
                end--;
            } else {
                pieces.add(id);
                start = end;
                end = word.length();
            }
        }
        return start == word.length() ? pieces : List.of(id("[UNK]"));
    }
}
