package dev.cadastre.core.personal;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A text cut into tokens, which are runs of letters and digits. Every finder shares this one pass. */
final class Text {
    private static final int DIGIT = 1;
    private static final int UPPER = 2;
    private static final int LOWER = 4;

    private final String value;
    private int[] starts = new int[8];
    private int[] ends = new int[8];
    private int[] kinds = new int[8];
    private final @Nullable String[] folded;
    private int size;
    private int digits;
    private boolean letters;

    Text(String value) {
        this.value = value;
        for (int at = 0; at < value.length(); at++) {
            int start = at;
            int kind = 0;
            for (int each; at < value.length() && (each = kindOf(value.charAt(at))) != 0; at++) {
                kind |= each;
                digits += each & DIGIT;
            }
            if (kind != 0) {
                add(start, at, kind);
            }
        }
        folded = new String[size];
    }

    private static int kindOf(char character) {
        if (character >= '0' && character <= '9') {
            return DIGIT;
        }
        if (Character.isLetter(character)) {
            return Character.isUpperCase(character) ? UPPER : LOWER;
        }
        int type = character < 128 ? Character.UNASSIGNED : Character.getType(character);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK ? LOWER : 0;
    }

    private void add(int start, int end, int kind) {
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, size * 2);
            ends = Arrays.copyOf(ends, size * 2);
            kinds = Arrays.copyOf(kinds, size * 2);
        }
        starts[size] = start;
        ends[size] = end;
        kinds[size++] = kind;
        letters |= kind != DIGIT;
    }

    /** In lower case and without accents. */
    static String fold(String word) {
        for (int at = 0; at < word.length(); at++) {
            if (word.charAt(at) >= 128) {
                StringBuilder bare = new StringBuilder();
                Normalizer.normalize(word, Normalizer.Form.NFD)
                        .chars()
                        .filter(each -> each < 0x300 || each > 0x36f)
                        .forEach(each -> bare.append((char) each));
                return Normalizer.normalize(bare, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
            }
        }
        return word.toLowerCase(Locale.ROOT);
    }

    String value() {
        return value;
    }

    int size() {
        return size;
    }

    int digits() {
        return digits;
    }

    boolean hasLetters() {
        return letters;
    }

    int start(int token) {
        return starts[token];
    }

    int end(int token) {
        return ends[token];
    }

    int length(int token) {
        return has(token) ? ends[token] - starts[token] : 0;
    }

    boolean has(int token) {
        return token >= 0 && token < size;
    }

    /** The folded token, or the empty string beyond either end. */
    String word(int token) {
        if (!has(token)) {
            return "";
        }
        String word = folded[token];
        if (word == null) {
            word = fold(value.substring(starts[token], ends[token]));
            folded[token] = word;
        }
        return word;
    }

    /** The folded tokens from first to last, with a space between them. */
    String words(int first, int last) {
        StringJoiner words = new StringJoiner(" ");
        for (int token = first; token <= last; token++) {
            words.add(word(token));
        }
        return words.toString();
    }

    /** The character there, or zero beyond either end. */
    char at(int offset) {
        return offset >= 0 && offset < value.length() ? value.charAt(offset) : 0;
    }

    boolean isNumber(int token) {
        return has(token) && kinds[token] == DIGIT;
    }

    boolean hasDigit(int token) {
        return has(token) && (kinds[token] & DIGIT) != 0;
    }

    boolean isWord(int token) {
        return has(token) && !hasDigit(token);
    }

    boolean isCapitals(int token) {
        return has(token) && kinds[token] == UPPER;
    }

    boolean isCapitalised(int token) {
        return isWord(token) && Character.isUpperCase(value.charAt(starts[token]));
    }

    /** What stands between a token and the next, with any space as a plain one. Empty when there is no next. */
    String gap(int token) {
        if (!has(token) || !has(token + 1)) {
            return "";
        }
        String gap = value.substring(ends[token], starts[token + 1]);
        return gap.replace('\u00a0', ' ').replace('\u202f', ' ');
    }

    /** Whether the next token follows after exactly one of these characters. */
    boolean isJoined(int token, String characters) {
        if (!has(token) || !has(token + 1) || starts[token + 1] != ends[token] + 1) {
            return false;
        }
        char between = value.charAt(ends[token]);
        return characters.indexOf(Character.isSpaceChar(between) ? ' ' : between) >= 0;
    }

    /** The last token that starts before the offset, or -1. */
    int tokenBefore(int offset) {
        int found = Arrays.binarySearch(starts, 0, size, offset);
        return (found >= 0 ? found : -found - 1) - 1;
    }

    /** The match that begins at the offset. A pattern must bound its repeats, or the time is no longer linear. */
    @Nullable
    Matcher match(Pattern pattern, int offset) {
        Matcher matcher = pattern.matcher(value).region(offset, value.length()).useTransparentBounds(true);
        return matcher.lookingAt() ? matcher : null;
    }

    Span span(ValueClass valueClass, int first, int last, Span.Strength strength, String form) {
        return new Span(valueClass, starts[first], ends[last], strength, form);
    }
}
