package dev.cadastre.core.personal;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Recognisers for the classes that a team defines. None can hang a scan. */
public final class TeamRecognisers {
    private static final int LONGEST_PATTERN = 2_000;
    private static final int LARGEST_PROGRAM = 5_000;
    private static final int MOST_MATCHES = 100;
    private static final java.util.regex.Pattern REPEAT =
            java.util.regex.Pattern.compile("\\{(\\d{1,4})(?:,(\\d{1,4})?)?}");

    private TeamRecognisers() {}

    /**
     * Finds the first hundred matches of a pattern in RE2's syntax.
     *
     * @throws IllegalArgumentException with the reason, for a pattern that cannot be used
     */
    public static Recogniser pattern(ValueClass valueClass, String pattern) {
        Pattern compiled = compile(pattern);
        return text -> {
            List<Span> spans = new ArrayList<>();
            Matcher matcher = compiled.matcher(text);
            // One search may read to the end of the text, so only a bounded number of them is linear.
            for (int count = 0; count < MOST_MATCHES && matcher.find(); count++) {
                if (matcher.end() > matcher.start()) {
                    spans.add(new Span(
                            valueClass,
                            matcher.start(),
                            matcher.end(),
                            Span.Strength.LIKELY,
                            "a match of the team's pattern"));
                }
            }
            return spans;
        };
    }

    private static Pattern compile(String pattern) {
        if (pattern.length() > LONGEST_PATTERN || expandedSize(pattern) > LARGEST_PROGRAM) {
            throw new IllegalArgumentException(
                    "The pattern is too large. Keep it within 2,000 characters, and within 5,000 with its repeats written out.");
        }
        if (pattern.indexOf('\b') >= 0) {
            throw new IllegalArgumentException(
                    "The pattern has a backspace, which is what \\b means in YAML's double quotes. Put it in single quotes.");
        }
        Pattern compiled;
        try {
            compiled = Pattern.compile(pattern);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "The pattern is not valid: " + e.getDescription()
                            + ". Use RE2's syntax, which has no look-around and no back-references.",
                    e);
        }
        if (compiled.matches("")) {
            throw new IllegalArgumentException(
                    "The pattern matches the empty text. Make it require at least one character.");
        }
        return compiled;
    }

    /** RE2/J writes counted repeats out, so nested ones would exhaust the memory before it could refuse them. */
    private static double expandedSize(String pattern) {
        Deque<Double> outer = new ArrayDeque<>();
        double size = 0;
        double last = 0;
        int at = 0;
        while (at < pattern.length()) {
            char character = pattern.charAt(at);
            java.util.regex.Matcher repeat = REPEAT.matcher(pattern).region(at, pattern.length());
            if (repeat.lookingAt()) {
                int times = Math.max(1, Integer.parseInt(repeat.group(repeat.group(2) == null ? 1 : 2)));
                size += last * (times - 1);
                last *= times;
            } else if (character == '(') {
                outer.push(size);
                size = 0;
            } else if (character == ')' && !outer.isEmpty()) {
                last = Math.max(1, size);
                size = last + outer.pop();
            } else {
                last = 1;
                size++;
            }
            at = endOfItem(pattern, at);
        }
        return size + outer.stream().mapToDouble(each -> each).sum();
    }

    /** Brackets that are escaped, quoted or in a class of characters open and close no group. */
    private static int endOfItem(String pattern, int start) {
        if (pattern.startsWith("\\Q", start)) {
            int end = pattern.indexOf("\\E", start);
            return end < 0 ? pattern.length() : end + 2;
        }
        if (pattern.charAt(start) != '[') {
            return start + (pattern.charAt(start) == '\\' ? 2 : 1);
        }
        int at = start + (pattern.startsWith("[^", start) ? 2 : 1);
        do {
            int named = pattern.startsWith("[:", at) ? pattern.indexOf(":]", at) : -1;
            at = named >= 0 ? named + 2 : at + (pattern.startsWith("\\", at) ? 2 : 1);
        } while (at < pattern.length() && pattern.charAt(at) != ']');
        return at + 1;
    }

    /**
     * Finds whole words and phrases, whatever their case, their accents and the punctuation between their words.
     *
     * @throws IllegalArgumentException with the reason, for a list that cannot be used
     */
    public static Recogniser words(ValueClass valueClass, List<String> words) {
        if (words.isEmpty()) {
            throw new IllegalArgumentException("The list of words is empty. Give it at least one.");
        }
        for (int index = 0; index < words.size(); index++) {
            if (new Text(words.get(index)).size() == 0) {
                throw new IllegalArgumentException(
                        "Word " + (index + 1) + " of the list has no letter or digit. Remove it, or use a pattern.");
            }
        }
        Phrases phrases = new Phrases(words);
        return value -> {
            Text text = new Text(value);
            List<Span> spans = new ArrayList<>();
            int token = 0;
            while (token < text.size()) {
                int length = phrases.lengthAt(text, token);
                if (length > 0) {
                    spans.add(text.span(
                            valueClass, token, token + length - 1, Span.Strength.LIKELY, "a word of the team's list"));
                }
                token += Math.max(1, length);
            }
            return spans;
        };
    }
}
