package dev.cadastre.core.detect;

import java.text.Normalizer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Cuts names into words, without their case, their accents and their digits. */
final class NameWords {
    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036F]");
    private static final Pattern WORD =
            Pattern.compile("\\p{Lu}+(?![\\p{Ll}])|\\p{Lu}?\\p{Ll}+|[\\p{Lo}\\p{Lm}\\p{M}]+");
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]+");

    private static final Pattern LINK = Pattern.compile(" d[aei] ");
    private static final Pattern NUMBER = Pattern.compile("\\b(number|nummer|n[uú]m[eé]ro)\\b");
    private static final List<String> SHORT_FOR_NUMBER = List.of("no", "nr", "num", "nbr", "nro");

    private NameWords() {}

    /** The ways in which a phrase is written in names. Shortened, "número de cuenta" is also "num cuenta". */
    static Set<String> spellings(String phrase, boolean shortened) {
        Set<String> spellings = new LinkedHashSet<>(
                List.of(phrase, phrase.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")));
        if (shortened && phrase.contains(" ")) {
            for (String linked : List.of(phrase, LINK.matcher(phrase).replaceAll(" "))) {
                spellings.add(linked);
                if (NUMBER.matcher(linked).find()) {
                    SHORT_FOR_NUMBER.forEach(
                            cut -> spellings.add(NUMBER.matcher(linked).replaceAll(cut)));
                }
            }
        }
        return spellings;
    }

    static List<String> of(String name) {
        return WORD.matcher(withoutAccents(name))
                .results()
                .map(word -> lower(word.group()))
                .toList();
    }

    /** A value as the vocabulary's lists of values hold it. */
    static String ofValue(String value) {
        return lower(PUNCTUATION.matcher(withoutAccents(value)).replaceAll(""));
    }

    /** Chinese, Japanese and Korean names have nothing between their words. */
    static boolean isUnspaced(String word) {
        return word.charAt(0) >= 0x3040;
    }

    private static String withoutAccents(String text) {
        if (text.chars().allMatch(character -> character < 0x80)) {
            return text;
        }
        String bare = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("");
        return Normalizer.normalize(bare, Normalizer.Form.NFC);
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT)
                .replace("ß", "ss")
                .replace('ł', 'l')
                .replace('ø', 'o')
                .replace('ı', 'i');
    }
}
