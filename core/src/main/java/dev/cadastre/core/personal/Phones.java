package dev.cadastre.core.personal;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds phone numbers. A pattern picks the candidates, and libphonenumber's numbering plans judge them. */
final class Phones {
    private static final Pattern CANDIDATE = Pattern.compile(
            "(\\+?(?:\\(\\+?\\d{1,5}\\)|\\d{1,15})(?:(?:[ \\u00a0./-]| - )?\\(\\d{1,5}\\)|(?:[ \\u00a0./-]|(?<=\\)))\\d{1,12}){0,7})"
                    + "(?: ?(?:x|ext\\.?) ?\\d{1,6})?(?![\\p{L}\\d]|[:,.-]\\d)");
    private static final Pattern SOMETHING_ELSE = Pattern.compile(
            "(?:(?:19|20)\\d\\d([./-])\\d\\d?\\1\\d\\d?|\\d\\d?([./-])\\d\\d?\\2(?:19|20)?\\d\\d)(?: .*)?|\\+?\\d+\\.\\d+"
                    + "|\\d{1,3}(?:\\.\\d{1,3}){3}|\\d{3}-\\d\\d-\\d{4}|(?:19|20)\\d\\d[ /-](?:19|20)\\d\\d|\\d{5}-\\d{4}|[\\d-]{11,15}-\\d");
    private static final Pattern NORTH_AMERICAN =
            Pattern.compile("(?:(?:00)?1[ .-]?)?(?:\\(\\d{3}\\) ?\\d{3}[ .-]|\\d{3}([.-])\\d{3}\\1)\\d{4}");
    private static final Pattern AREA_IN_BRACKETS =
            Pattern.compile("\\(\\d{2,5}\\) ?\\d{2,5}[ -]?\\d{2,4}(?:[ -]\\d{2,4})?");
    private static final Phrases CUES = Phrases.of("""
            phone,phones,telephone,tel,ph,mobile,mob,cell,cellphone,fax,call,called,calling,dial,ring,text,sms,whatsapp,
            reach me,contact,answering,messages to,my number,telefon,handy,téléphone,portable,teléfono,móvil,celular,telefone,telefono,cellulare,telefoon""");
    private static final Phrases LABELS_AFTER = Phrases.of("mobile,cell,fax,office,home,work");
    private static final Phrases OTHER_NUMBERS =
            Phrases.of("order,invoice,ticket,tracking,ref,reference,isbn,sku,serial,account,id");
    /** Where a national number begins with a zero, and where it does not. Each further country costs time. */
    private static final List<String> WITH_ZERO = List.of("GB", "DE", "FR", "IT", "NL", "AU", "IN", "JP", "SE", "ZA");

    private static final List<String> WITHOUT_ZERO = List.of("US", "ES", "BR", "CN", "IN", "PL", "RU");

    private Phones() {}

    static void find(Text text, List<Span> spans) {
        int done = 0;
        for (int token = 0; token < text.size(); token++) {
            int start = text.start(token);
            if (start < done
                    || !text.isNumber(token)
                    || (text.isJoined(token - 1, "-./_") && !CUES.startsAt(text, token - 1))) {
                continue;
            }
            while (start > text.start(token) - 2 && (text.at(start - 1) == '+' || text.at(start - 1) == '(')) {
                start--;
            }
            Matcher number = text.match(CANDIDATE, start);
            if (number == null && text.at(start) == '(') {
                number = text.match(CANDIDATE, start + 1);
            }
            if (number != null) {
                done = number.end();
                Span.Strength strength = strength(text, token, number);
                if (strength != null) {
                    spans.add(new Span(ValueClass.PHONE, number.start(), done, strength, "a phone number"));
                }
            }
        }
    }

    private static Span.@Nullable Strength strength(Text text, int token, Matcher number) {
        String written = number.group(1);
        String digits = written.length() < 7 ? "" : PhoneNumberUtil.normalizeDigitsOnly(written);
        if (digits.length() < 7 || digits.length() > 15) {
            return null;
        }
        if (written.lastIndexOf('+', 1) >= 0 && isInternational(written)) {
            return Span.Strength.CERTAIN;
        }
        if (SOMETHING_ELSE.matcher(written).matches() || OTHER_NUMBERS.precedes(text, token, 2)) {
            return null;
        }
        boolean grouped = written.length() > digits.length();
        if (CUES.precedes(text, token, 6)
                || (grouped && LABELS_AFTER.startsAt(text, text.tokenBefore(number.end()) + 1))
                || (written.charAt(0) == '+' && digits.length() >= 10)
                || NORTH_AMERICAN.matcher(written).matches()
                || AREA_IN_BRACKETS.matcher(written).matches()) {
            return Span.Strength.LIKELY;
        }
        if (digits.startsWith("00")) {
            return grouped && isInternational("+" + digits.substring(2)) ? Span.Strength.LIKELY : null;
        }
        boolean zero = digits.charAt(0) == '0';
        // Some country's plan takes almost any bare number, so these must be American or begin with a zero.
        List<String> regions = zero ? WITH_ZERO : grouped ? WITHOUT_ZERO : List.of("US");
        if (digits.length() < 9
                || digits.length() > 12
                || regions.stream().noneMatch(region -> isValid(digits, region))) {
            return null;
        }
        return zero && grouped ? Span.Strength.LIKELY : Span.Strength.POSSIBLE;
    }

    /** Builds the number directly, since parsing it once for each country would cost more than all else. */
    private static boolean isValid(String digits, String region) {
        PhoneNumberUtil plans = PhoneNumberUtil.getInstance();
        String trunk = plans.getNddPrefixForRegion(region, true);
        boolean dialsTrunk = trunk != null
                && digits.startsWith(trunk)
                && digits.length() - trunk.length() >= (trunk.equals("0") ? 8 : 10);
        String national = dialsTrunk ? digits.substring(1) : digits;
        PhoneNumber number = new PhoneNumber()
                .setCountryCode(plans.getCountryCodeForRegion(region))
                .setNationalNumber(Long.parseLong(national))
                .setItalianLeadingZero(national.charAt(0) == '0');
        return plans.isValidNumberForRegion(number, region);
    }

    private static boolean isInternational(String written) {

        PhoneNumberUtil plans = PhoneNumberUtil.getInstance();
        try {
            return plans.isValidNumber(plans.parse(written, "ZZ"));
        } catch (NumberParseException e) {
            return false;
        }
    }
}
