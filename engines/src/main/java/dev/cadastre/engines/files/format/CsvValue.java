package dev.cadastre.engines.files.format;

import dev.cadastre.core.quality.ValueType;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A cell, with what its file shows of how numbers are written.
 *
 * @param decimalMark null if the file and the settings leave it open
 */
public record CsvValue(String text, @Nullable Character decimalMark, char delimiter) {
    /** In a column of text, NA may be Namibia and None a choice. */
    private static final Pattern NULL_TEXT = Pattern.compile("(?i)|null|\\(null\\)|\\\\N");

    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d+(?:\\.(?:\\d{1,2}|\\d{4,}))?");
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:[Tt ]|, )?(.*)");
    private static final Pattern DAY_FIRST = Pattern.compile("(\\d\\d?)\\.(\\d\\d?)\\.(\\d{4})(?: |, )?(.*)");

    /** In the form that programs write, or else as it stands. Null for a missing value. */
    public @Nullable String plain(ValueType type) {
        if (type == ValueType.TEXT || type == ValueType.OTHER) {
            return NULL_TEXT.matcher(text).matches() ? null : text;
        } else if (PLAIN_NUMBER.matcher(text).matches()) {
            return text;
        } else if (type == ValueType.DATE || type == ValueType.TIMESTAMP || type == ValueType.INSTANT) {
            String moment = moment();
            if (moment != null) {
                return moment;
            }
        }
        Cell cell = Cell.of(text);
        return switch (cell) {
            case EMPTY, MISSING -> null;
            case BOOLEAN -> String.valueOf(!text.toLowerCase(Locale.ROOT).startsWith("f"));
            case TIME -> clock(text);
            case WHOLE -> number(' ');
            case DECIMAL_POINT -> number('.');
            case DECIMAL_COMMA -> number(',');
            case UNSURE_POINT, UNSURE_COMMA -> {
                if (decimalMark != null) {
                    yield number(decimalMark);
                }
                // Marked so that it is no number, and no rule goes by a guess.
                yield cell == Cell.UNSURE_POINT && delimiter != ';' ? number('.') : text + "?";
            }
            default -> text;
        };
    }

    private String number(char mark) {
        String bare = Normalizer.normalize(text, Normalizer.Form.NFKC);
        boolean dressed = Cell.DRESSED_NUMBER.matcher(bare).matches();
        boolean negative = dressed && (bare.contains("-") || bare.startsWith("("));
        String digits = bare.replace('\u2212', '-')
                .replaceAll("[^\\d" + (dressed ? "" : "eE+\\-") + (mark == ' ' ? "" : mark) + "]", "");
        return (negative ? "-" : "") + digits.replace(',', '.');
    }

    /** Null for a date such as 01/02/2026, which is read in two ways. */
    private @Nullable String moment() {
        Matcher date = YEAR_FIRST.matcher(text);
        if (date.matches()) {
            return iso(date.group(1), date.group(2), date.group(3), date.group(4));
        }
        date = DAY_FIRST.matcher(text);
        return date.matches() ? iso(date.group(3), date.group(2), date.group(1), date.group(4)) : null;
    }

    private static String iso(String year, String month, String day, String time) {
        return year + "-" + padded(month) + "-" + padded(day) + (time.isEmpty() ? "" : " " + clock(time));
    }

    private static String clock(String time) {
        String zoned = time.toUpperCase(Locale.ROOT)
                .replace("UTC", "Z")
                .replace("GMT", "Z")
                .replace(',', '.');
        return (time.indexOf(':') == 1 ? "0" : "") + zoned.replaceFirst("([-+]\\d\\d)(\\d\\d)$", "$1:$2");
    }

    private static String padded(String number) {
        return number.length() == 1 ? "0" + number : number;
    }
}
