package dev.cadastre.core.personal;

import java.util.ArrayList;
import java.util.List;

/**
 * Tokens that may together be a number issued to someone.
 *
 * @param compact its letters, as capitals, and its digits, without separators
 * @param layout how it is written, with 9 for a digit and A for a letter: 999-99-9999
 */
record Code(Text text, int first, int last, String compact, String layout) {
    private static final String TIGHT = "-./_";
    private static final int SHORTEST = 5;
    private static final int LONGEST = 20;

    /** Every run of groups that is neither cut out of a longer code nor the fraction of a number. */
    static List<Code> in(Text text) {
        List<Code> codes = new ArrayList<>();
        for (int first = 0; first < text.size(); first++) {
            if (!isGroup(text, first) || (text.isJoined(first - 1, TIGHT) && text.hasDigit(first - 1))) {
                continue;
            }
            int length = 0;
            for (int last = first; isGroup(text, last) && last < first + 8; last++) {
                length += text.length(last);
                if (length > LONGEST) {
                    break;
                }
                if (length >= SHORTEST && !(text.isJoined(last, TIGHT) && text.hasDigit(last + 1))) {
                    codes.add(of(text, first, last));
                }
                if (!text.isJoined(last, " -./")) {
                    break;
                }
            }
        }
        return codes;
    }

    private static boolean isGroup(Text text, int token) {
        return text.hasDigit(token) || (text.isCapitals(token) && text.length(token) <= 2);
    }

    private static Code of(Text text, int first, int last) {
        StringBuilder compact = new StringBuilder();
        StringBuilder layout = new StringBuilder();
        for (int at = text.start(first); at < text.end(last); at++) {
            char character = text.at(at);
            if (Character.isLetterOrDigit(character)) {
                compact.append(Character.toUpperCase(character));
                layout.append(character <= '9' ? '9' : 'A');
            } else {
                layout.append(Character.isSpaceChar(character) ? ' ' : character);
            }
        }
        return new Code(text, first, last, compact.toString(), layout.toString());
    }

    boolean isDigits() {
        return layout.indexOf('A') < 0;
    }

    boolean isGrouped() {
        return last > first;
    }

    /** Whether no other number stands right beside it, of which it could be a part. */
    boolean standsAlone() {
        return !(text.isJoined(first - 1, " ") && text.isNumber(first - 1))
                && !(text.isJoined(last, " ") && text.isNumber(last + 1));
    }

    boolean follows(Phrases cues) {
        return cues.precedes(text, first, 7);
    }

    Span span(ValueClass valueClass, Span.Strength strength, String form) {
        return text.span(valueClass, first, last, strength, form);
    }
}
