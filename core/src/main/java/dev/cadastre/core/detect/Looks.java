package dev.cadastre.core.detect;

import static dev.cadastre.core.personal.ValueClass.BANK_ACCOUNT;
import static dev.cadastre.core.personal.ValueClass.BIRTH_DATE;
import static dev.cadastre.core.personal.ValueClass.CARD;
import static dev.cadastre.core.personal.ValueClass.CREDENTIAL;
import static dev.cadastre.core.personal.ValueClass.DEVICE_ID;
import static dev.cadastre.core.personal.ValueClass.EMAIL;
import static dev.cadastre.core.personal.ValueClass.GOVERNMENT_ID;
import static dev.cadastre.core.personal.ValueClass.INCOME;
import static dev.cadastre.core.personal.ValueClass.IP_ADDRESS;
import static dev.cadastre.core.personal.ValueClass.PERSON_NAME;
import static dev.cadastre.core.personal.ValueClass.PHONE;
import static dev.cadastre.core.personal.ValueClass.POSTCODE;
import static dev.cadastre.core.personal.ValueClass.PRECISE_LOCATION;
import static dev.cadastre.core.personal.ValueClass.STREET_ADDRESS;
import static dev.cadastre.core.personal.ValueClass.USER_NAME;

import dev.cadastre.core.personal.ValueClass;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** How the values of each class look, for a column whose name already points to the class. */
final class Looks {
    /**
     * Two tests of a value.
     *
     * @param allows it could be one, which is all that a clear name needs
     * @param shows it looks enough like one to settle an unclear name
     */
    record Look(Set<Form> forms, Predicate<String> allows, Predicate<String> shows) {}

    static final Predicate<String> NUMBER = whole("[-+]?\\d+(\\.\\d+)?");
    static final Predicate<String> COUNT = whole("\\d{1,4}");
    static final Predicate<String> AGE = whole("(1[01]\\d|\\d\\d?)(\\.0)?");
    static final Predicate<String> ADULT_AGE = whole("(1[89]|[2-9]\\d)(\\.0)?");
    static final Predicate<String> HOUSE_NUMBER = whole("\\d{1,4}[ /-]?\\p{Alnum}{0,3}");
    static final Predicate<String> ONE_COORDINATE = whole("-?(1[0-7]\\d|\\d\\d?)\\.\\d{3,}");
    static final Predicate<String> HANDLE = whole("(?=.*\\p{L})@?[\\p{L}\\d][\\p{L}\\d._\\\\-]{2,39}");
    static final Predicate<String> HASH =
            whole("(\\\\x)?\\p{XDigit}{32,}|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private static final Predicate<String> DATE = whole("\\d{4}-\\d\\d-\\d\\d.*|\\d\\d?[./-]\\d\\d?[./-]\\d{4}");
    private static final Predicate<String> DIALLED = whole(
                    "(?=(\\D*\\d){6})[-+()./ \\d*]{6,28}(\\s?(x|ext\\.?)\\s?\\d{1,6})?")
            .and(DATE.negate());
    private static final Predicate<String> BYTES = whole("(0x|\\\\x)\\p{XDigit}{6,}");
    private static final Predicate<String> FRACTION = whole("-?\\d+\\.\\d+");
    private static final Predicate<String> DEGREES = part("(?<![\\d.])\\d{1,3}[.,]\\d{3}|\\d°");
    private static final Predicate<String> STREET =
            whole("(\\d{1,5}\\p{L}?,? \\p{L}[\\p{L}.']* \\p{L}{2}.*|\\p{L}[\\p{L}.' -]{7,},? \\d{1,4}\\p{L}?, .*)");
    private static final Predicate<String> POSTAL = whole("(?=.*\\d)[\\p{Alnum} .-]{3,10}");
    private static final Predicate<String> OPAQUE = whole("(?=.*\\d)(?=.*\\p{Alpha})(\\p{Alpha}+ )?[\\p{Graph}]{20,}");
    private static final Predicate<String> AMOUNT = whole("\\D{0,4}\\d[\\d.,' ]*\\D{0,4}");
    private static final Set<Form> TEXT = Set.of(Form.TEXT);
    private static final Set<Form> CODE = Set.of(Form.TEXT, Form.NUMBER);
    private static final Set<Form> FACT = Set.of(Form.TEXT, Form.NUMBER, Form.FLAG);
    private static final Map<ValueClass, Look> LOOKS = Map.ofEntries(
            Map.entry(PERSON_NAME, new Look(TEXT, whole("(?=.*\\p{L})[^\\d@_/:=]{1,100}"), Looks::none)),
            Map.entry(EMAIL, new Look(TEXT, part("\\S@\\S"), whole("[^@\\s]+@[^@\\s]+"))),
            Map.entry(
                    PHONE,
                    new Look(
                            CODE,
                            DIALLED,
                            DIALLED.and(value -> value.length() >= 8 && !FRACTION.test(value))
                                    .and(value -> value.length() >= 10 || !NUMBER.test(value)))),
            Map.entry(
                    STREET_ADDRESS,
                    new Look(
                            CODE,
                            whole("(?s)(?!0x|\\S+://|\\S+@|[\\p{XDigit}.:/-]{7,}$)(.*[\\s\\p{Lo}].*|[^.]{1,30})"),
                            STREET)),
            Map.entry(POSTCODE, new Look(CODE, POSTAL, whole("\\d{5}"))),
            Map.entry(
                    PRECISE_LOCATION,
                    new Look(
                            CODE,
                            DEGREES.or(whole("-?\\d{7,10}|[0-9b-hjkmnp-z]{7,12}")),
                            whole("(POINT ?)?[(\\[]?-?\\d{1,3}\\.\\d{4,}[, ]+-?\\d{1,3}\\.\\d{4,}[)\\]]?"))),
            Map.entry(BIRTH_DATE, new Look(Set.of(Form.TEXT, Form.NUMBER, Form.TIME), part("\\d"), DATE)),
            Map.entry(USER_NAME, new Look(TEXT, part("\\p{L}").and(DATE.negate()), Looks::none)),
            Map.entry(
                    IP_ADDRESS,
                    new Look(
                            CODE,
                            part("\\d\\.\\d+\\.|\\p{XDigit}*:\\p{XDigit}*:|^-?\\d{7,10}$")
                                    .or(BYTES),
                            Looks::none)),
            Map.entry(DEVICE_ID, new Look(CODE, whole("(?=.*\\d).{5,}"), Looks::none)),
            Map.entry(CARD, new Look(CODE, whole("[\\d*xX• -]{12,23}|\\d{3,4}"), Looks::none)),
            Map.entry(
                    BANK_ACCOUNT,
                    new Look(CODE, whole("[\\d*xX ./-]{6,34}|\\p{Alpha}{2}\\d\\d[\\p{Alnum}* ]{11,38}"), Looks::none)),
            Map.entry(
                    GOVERNMENT_ID,
                    new Look(CODE, whole("(?=(\\D*\\d){3}).{4,30}").and(DATE.negate()), Looks::none)),
            Map.entry(CREDENTIAL, new Look(CODE, value -> value.length() >= 4, OPAQUE)),
            Map.entry(INCOME, new Look(CODE, Looks::any, Looks::none)));
    private static final Look ANYTHING = new Look(FACT, Looks::any, Looks::none);

    private Looks() {}

    static Look of(ValueClass valueClass) {
        return LOOKS.getOrDefault(valueClass, ANYTHING);
    }

    /** Whether a yes or a code can be the fact itself, as in is_pregnant or race_id. */
    static boolean isFact(ValueClass valueClass) {
        return !LOOKS.containsKey(valueClass);
    }

    static boolean isAmount(String value) {
        return AMOUNT.test(value);
    }

    private static boolean any(String unused) {
        return true;
    }

    private static boolean none(String unused) {
        return false;
    }

    private static Predicate<String> whole(String pattern) {
        return start(Pattern.compile(pattern).asMatchPredicate());
    }

    private static Predicate<String> part(String pattern) {
        return start(Pattern.compile(pattern).asPredicate());
    }

    /** No such value is long, and so no pattern can be slow. */
    private static Predicate<String> start(Predicate<String> test) {
        return value -> test.test(value.substring(0, Math.min(value.length(), 200)));
    }
}
