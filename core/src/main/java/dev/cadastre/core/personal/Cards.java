package dev.cadastre.core.personal;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.validator.routines.checkdigit.LuhnCheckDigit;

/** Finds payment cards, and the IMEIs that share their checksum. */
final class Cards {
    /** Issuers' ranges with their lengths. None of 13 or 16 digits starts with 1, as times since 1970 do. */
    private static final Pattern ISSUED = Pattern.compile(String.join(
            "|",
            "4(?:\\d{12}|\\d{15}|\\d{18})", // Visa
            "(?:5[1-5]\\d\\d|222[1-9]|22[3-9]\\d|2[3-6]\\d\\d|27[01]\\d|2720)\\d{12}", // Mastercard
            "3[47]\\d{13}", // American Express
            "3(?:0[0-59]|[689]\\d)\\d{11}(?:\\d{2,5})?", // Diners Club
            "35\\d{14,17}|(?:2131|1800)\\d{11}", // JCB
            "(?:6011|64[4-9]\\d|6[25]\\d\\d|81[0-7]\\d|220[0-4])\\d{12,15}", // Discover, UnionPay, Mir
            "(?:5018|5020|5038|5893|6304|6759|676[1-3])\\d{8,15}", // Maestro
            "(?:50|5[6-8]|60|63|82)\\d{14}|9792\\d{12}")); // RuPay, Elo, Verve, Troy

    private static final Pattern GROUPS = Pattern.compile("9{4}(?:[ .-]9{4}){1,3}[ .-]9{1,4}|9{4}[ -]9{6}[ -]9{4,5}");
    private static final Pattern IMEI = Pattern.compile("(?:01|35|86|99)\\d{13}");
    private static final Phrases CARD_CUES = Phrases.of(
            "card,cards,cc,ccn,credit,debit,visa,mastercard,amex,maestro,pan,kreditkarte,karte,carte,tarjeta,cartão,carta");
    private static final Phrases IMEI_CUES = Phrases.of("imei");

    private Cards() {}

    static void find(Code code, List<Span> spans) {
        String digits = code.compact();
        if (digits.length() < 12
                || digits.length() > 19
                || !code.isDigits()
                || code.text().at(code.text().start(code.first()) - 1) == '+'
                || !LuhnCheckDigit.LUHN_CHECK_DIGIT.isValid(digits)) {
            return;
        }
        if (digits.length() == 15 && code.follows(IMEI_CUES)) {
            spans.add(code.span(ValueClass.DEVICE_ID, Span.Strength.CERTAIN, "an IMEI with a valid checksum"));
        } else if (IMEI.matcher(digits).matches() && !code.follows(CARD_CUES)) {
            spans.add(code.span(
                    ValueClass.DEVICE_ID,
                    code.layout().startsWith("99-999999-") ? Span.Strength.LIKELY : Span.Strength.POSSIBLE,
                    "an IMEI with a valid checksum"));
        } else if (!code.isGrouped() || GROUPS.matcher(code.layout()).matches()) {
            card(code, spans);
        }
    }

    private static void card(Code code, List<Span> spans) {
        boolean named = code.follows(CARD_CUES);
        if (ISSUED.matcher(code.compact()).matches()) {
            Span.Strength unnamed = code.isGrouped() ? Span.Strength.LIKELY : Span.Strength.POSSIBLE;
            spans.add(code.span(
                    ValueClass.CARD,
                    named ? Span.Strength.CERTAIN : unnamed,
                    "a card number with an issuer's prefix and a valid checksum"));
        } else if (named && code.compact().charAt(0) != '1') {
            spans.add(code.span(
                    ValueClass.CARD, Span.Strength.LIKELY, "a number with a valid checksum that is called a card"));
        }
    }
}
