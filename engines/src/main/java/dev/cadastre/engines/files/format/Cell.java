package dev.cadastre.engines.files.format;

import dev.cadastre.core.schema.DataType;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a piece of text looks like. */
enum Cell {
    EMPTY(Types.UNKNOWN),
    /** A word for a missing value, such as NULL. */
    MISSING(Types.UNKNOWN),
    BOOLEAN(Types.BOOLEAN),
    WHOLE(Types.LONG),
    DIGITS(Types.DIGITS),
    DECIMAL_POINT(Types.DOUBLE),
    DECIMAL_COMMA(Types.DOUBLE),
    /** As 1.234, which is whole where the decimal mark is a comma. */
    UNSURE_POINT(Types.DOUBLE),
    /** As 1,234, which is whole where the decimal mark is a point. */
    UNSURE_COMMA(Types.DOUBLE),
    INFINITE(Types.DOUBLE),
    DATE(Types.DATE),
    TIME(Types.TIME),
    TIMESTAMP(Types.TIMESTAMP),
    TIMESTAMPTZ(Types.TIMESTAMPTZ),
    /** Text that nobody would name a column, such as an email address, a URL, a UUID or a phone number. */
    VALUE(Types.STRING),
    TEXT(Types.STRING);

    private static final int LONGEST_TYPED = 48;
    private static final Set<String> MISSING_WORDS =
            Set.of("null", "(null)", "\\n", "na", "n/a", "nan", "none", "-", "\u2013", "\u2014");
    /** Spreadsheets write these in their user's language. */
    private static final Set<String> TRUTH_WORDS =
            Set.of("true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "falso");

    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(?:n/a|nv|[a-z/0]+[!?])");
    private static final Pattern INFINITY = Pattern.compile("[-+]?inf(?:inity)?");
    /** What a spreadsheet's number formats put around a number: brackets or a last minus, a currency, a percent. */
    static final Pattern DRESSED_NUMBER =
            Pattern.compile("[-(]?(?:\\p{Sc} ?)?(-?\\d(?:[\\d.,' ]*\\d)?)(?: ?[\\p{Sc}%])?[-)]?");

    private static final String SIGN = "[-+\u2212]?";
    private static final String GAP = " '\u2019";
    private static final String MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
    private static final String DAY = "(?:0?[1-9]|[12]\\d|3[01])";
    private static final String DATE_FORMS = "(?:\\d{4}[-/.](?:0?[1-9]|1[0-2])[-/.]" + DAY
            + "|" + DAY + "[-/.]" + DAY + "[-/.]\\d{4}|" + DAY + "/" + DAY + "/\\d\\d|[0-3]\\d\\.[01]\\d\\.\\d\\d"
            + "|" + DAY + "[- ]" + MONTH + "[- ]\\d\\d(?:\\d\\d)?|" + MONTH + " " + DAY + ",? \\d{4})";
    private static final String TIME_FORM = "(?:[01]?\\d|2[0-3]):[0-5]\\d(?::[0-6]\\d(?:[.,]\\d+)?)?(?:\\h?[ap]m)?";
    private static final String STAMP_FORM = DATE_FORMS + "(?:t|,? )" + TIME_FORM;

    /** The first that matches counts. */
    private static final List<Map.Entry<Cell, Pattern>> FORMS = List.of(
            form(DIGITS, "0\\d+|\\+\\d{8,}|" + SIGN + "\\d{20,}"),
            form(WHOLE, SIGN + "\\d+"),
            form(UNSURE_POINT, SIGN + "[1-9]\\d{0,2}\\.\\d{3}"),
            form(UNSURE_COMMA, SIGN + "[1-9]\\d{0,2},\\d{3}"),
            form(
                    DECIMAL_POINT,
                    SIGN + "(?:(?:\\d*|\\d{1,3}(?:[," + GAP + "]\\d{2,3})+)\\.\\d+|\\d+\\.?(?=e))(?:e[-+]?\\d+)?"),
            form(DECIMAL_COMMA, SIGN + "(?:\\d+|\\d{1,3}(?:[." + GAP + "]\\d{3})+),\\d+(?:e[-+]?\\d+)?"),
            form(WHOLE, SIGN + "[1-9]\\d{0,2}([.," + GAP + "])\\d{3}(?:\\1\\d{3}){0,4}"),
            form(DATE, DATE_FORMS),
            form(TIMESTAMP, STAMP_FORM),
            form(TIMESTAMPTZ, STAMP_FORM + " ?(?:z|utc|gmt|[-+]\\d\\d(?::?\\d\\d)?)"),
            form(TIME, TIME_FORM));

    private static final Pattern VALUE_SIGNS =
            Pattern.compile("\\w@[\\w-]+\\.\\w|://|\\p{XDigit}{8}-\\p{XDigit}{4}-|\\d{5}|^\\P{L}*\\d\\P{L}*$");

    @SuppressWarnings("ImmutableEnumChecker") // A primitive type is a record of one string.
    private final DataType type;

    Cell(DataType type) {
        this.type = type;
    }

    /** The text must have no space around it. */
    static Cell of(String text) {
        if (text.isEmpty()) {
            return EMPTY;
        }
        if (text.length() <= LONGEST_TYPED) {
            String lower = Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
            if (MISSING_WORDS.contains(lower)
                    || (lower.charAt(0) == '#'
                            && SPREADSHEET_ERROR.matcher(lower).matches())) {
                return MISSING;
            }
            if (TRUTH_WORDS.contains(lower)) {
                return BOOLEAN;
            }
            if (lower.chars().noneMatch(Character::isDigit)) {
                if (INFINITY.matcher(lower).matches()) {
                    return INFINITE;
                }
                return lower.indexOf('@') >= 0 || lower.indexOf(':') >= 0 ? textOrValue(text) : TEXT;
            }
            Matcher dressed = DRESSED_NUMBER.matcher(lower);
            String bare = dressed.matches() ? dressed.group(1) : lower;
            for (Map.Entry<Cell, Pattern> form : FORMS) {
                if (form.getValue().matcher(bare).matches()) {
                    return form.getKey() == WHOLE && overflows(bare) ? DIGITS : form.getKey();
                }
            }
        }
        return textOrValue(text);
    }

    DataType type() {
        return type;
    }

    /** Whether it is a row's value, and so no column's name. */
    boolean isValue() {
        return this != EMPTY && this != MISSING && this != INFINITE && this != TEXT;
    }

    private static Cell textOrValue(String text) {
        return VALUE_SIGNS
                        .matcher(text.substring(0, Math.min(text.length(), 256)))
                        .find()
                ? VALUE
                : TEXT;
    }

    private static boolean overflows(String number) {
        if (number.length() < 19) {
            return false;
        }
        String digits = number.replaceAll("\\D", "");
        return digits.length() == 19 && digits.compareTo(String.valueOf(Long.MAX_VALUE)) > 0;
    }

    private static Map.Entry<Cell, Pattern> form(Cell cell, String expression) {
        return Map.entry(cell, Pattern.compile(expression));
    }
}
