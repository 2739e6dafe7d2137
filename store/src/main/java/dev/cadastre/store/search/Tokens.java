package dev.cadastre.store.search;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Splits names, prose and questions into words alike: at signs, at capitals, around digits and between scripts. */
final class Tokens {
    private static final int LONGEST_WORD = 200;
    private static final int FIRST_EMOJI = 0x1F000;
    private static final Set<Character.UnicodeScript> UNSPACED = EnumSet.of(
            Character.UnicodeScript.HAN,
            Character.UnicodeScript.HIRAGANA,
            Character.UnicodeScript.KATAKANA,
            Character.UnicodeScript.HANGUL,
            Character.UnicodeScript.THAI,
            Character.UnicodeScript.LAO,
            Character.UnicodeScript.KHMER,
            Character.UnicodeScript.MYANMAR);

    private static final Kind[] ASCII_KINDS =
            IntStream.range(0, 0x80).mapToObj(Tokens::lookUpKind).toArray(Kind[]::new);

    private enum Kind {
        SIGN,
        LOWER,
        UPPER,
        DIGIT,
        UNSPACED,
        MARK
    }

    private Tokens() {}

    static List<String> of(String text) {
        return split(text, false);
    }

    /** Also gives whole what was split with no sign in it, so that "paypal" finds PayPal. */
    static List<String> ofProse(String text) {
        return split(text, true);
    }

    /** Each two neighbours, and all the words, run together: the spellings that leave the signs out. */
    static List<String> joined(List<String> words) {
        List<String> joined = new ArrayList<>();
        for (int index = 1; index < words.size(); index++) {
            joined.add(words.get(index - 1) + words.get(index));
        }
        if (words.size() > 2) {
            joined.add(String.join("", words));
        }
        return joined;
    }

    /** The words of an ASCII text, all run together. */
    static String withoutSigns(String ascii) {
        StringBuilder letters = new StringBuilder(ascii.length());
        for (int index = 0; index < ascii.length(); index++) {
            char character = ascii.charAt(index);
            Kind kind = ASCII_KINDS[character];
            if (kind != Kind.SIGN) {
                letters.append(kind == Kind.UPPER ? Character.toLowerCase(character) : character);
            }
        }
        return letters.toString();
    }

    /** Whether its script sets no spaces between words, or as Korean joins endings to them. Such a run stays whole. */
    static boolean isUnspaced(String word) {
        return kindOf(word.codePointAt(0)) == Kind.UNSPACED;
    }

    private static List<String> split(String raw, boolean wholeToo) {
        boolean plain = isAscii(raw);
        String text = plain ? raw : Normalizer.normalize(raw, Normalizer.Form.NFKC);
        List<String> words = new ArrayList<>();
        Kind last = Kind.SIGN;
        int start = 0;
        int runStart = 0;
        for (int index = 0; index <= text.length(); ) {
            int character = index == text.length() ? ' ' : text.codePointAt(index);
            int next = index + Character.charCount(character);
            Kind kind = kindOf(character);
            if (kind == Kind.MARK) {
                kind = last;
            } else if (last == Kind.SIGN) {
                start = index;
                runStart = index;
            } else if (startsWord(last, kind, text, next) || index - start >= LONGEST_WORD) {
                add(text.substring(start, index), plain, words);
                if (wholeToo && kind == Kind.SIGN && runStart < start && index - runStart < LONGEST_WORD) {
                    add(text.substring(runStart, index), plain, words);
                }
                start = index;
            }
            last = kind;
            index = next;
        }
        return words;
    }

    private static boolean startsWord(Kind last, Kind kind, String text, int next) {
        if (last == Kind.UPPER && kind == Kind.UPPER) {
            // HTTPServer is two words, and IDs is one.
            return isLower(text, next) && (text.charAt(next) != 's' || isLower(text, next + 1));
        }
        return last != kind && !(last == Kind.UPPER && kind == Kind.LOWER);
    }

    private static boolean isLower(String text, int index) {
        return index < text.length() && Character.isLowerCase(text.charAt(index));
    }

    private static void add(String word, boolean plain, List<String> words) {
        String folded = plain ? word.toLowerCase(Locale.ROOT) : Folding.of(word);
        if (!folded.isEmpty()) {
            words.add(folded);
        }
    }

    private static Kind kindOf(int character) {
        return character < ASCII_KINDS.length ? ASCII_KINDS[character] : lookUpKind(character);
    }

    private static Kind lookUpKind(int character) {
        if (Character.isLetter(character)) {
            // The second test is for the sign that lengthens a kana, which Unicode gives to no one script.
            if (character >= 0xE00 && (UNSPACED.contains(Character.UnicodeScript.of(character)) || character == 'ー')) {
                return Kind.UNSPACED;
            }
            return Character.isUpperCase(character) ? Kind.UPPER : Kind.LOWER;
        }
        return switch (Character.getType(character)) {
            case Character.DECIMAL_DIGIT_NUMBER -> Kind.DIGIT;
            case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK -> Kind.MARK;
            case Character.OTHER_SYMBOL -> character >= FIRST_EMOJI ? Kind.UNSPACED : Kind.SIGN;
            default -> Kind.SIGN;
        };
    }

    static boolean isAscii(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) > 0x7F) {
                return false;
            }
        }
        return true;
    }
}
