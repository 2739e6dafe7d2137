package dev.cadastre.core.personal;

import java.util.List;
import java.util.Locale;
import org.apache.commons.validator.routines.IBANValidator;

/** Finds IBANs, in one piece or in groups, in either case. */
final class Ibans {
    private Ibans() {}

    static void find(Text text, List<Span> spans) {
        for (int first = 0; first < text.size(); first++) {
            int start = text.start(first);
            if (!Character.isLetter(text.at(start))
                    || !Character.isLetter(text.at(start + 1))
                    || !Character.isDigit(text.at(start + 2))) {
                continue;
            }
            StringBuilder compact = new StringBuilder();
            for (int last = first; compact.length() + text.length(last) <= 34; last++) {
                compact.append(text.word(last).toUpperCase(Locale.ROOT));
                if (compact.length() >= 15 && IBANValidator.getInstance().isValid(compact.toString())) {
                    spans.add(text.span(
                            ValueClass.BANK_ACCOUNT,
                            first,
                            last,
                            Span.Strength.CERTAIN,
                            "an IBAN with a valid checksum"));
                }
                if (!text.isJoined(last, " -")) {
                    break;
                }
            }
        }
    }
}
