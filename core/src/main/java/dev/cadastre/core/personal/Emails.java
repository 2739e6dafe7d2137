package dev.cadastre.core.personal;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.validator.routines.DomainValidator;

/** Finds email addresses, from each at sign outwards. */
final class Emails {
    private static final Pattern DOMAIN =
            Pattern.compile("(?:[\\p{L}\\d-]{1,63}\\.){1,8}(\\p{L}{2,24}|xn--[a-z\\d-]{2,30})(?![\\p{L}\\d])");
    private static final Set<String> PRIVATE_DOMAINS =
            Set.of("example", "test", "invalid", "local", "internal", "corp", "lan");
    private static final int LONGEST_LOCAL_PART = 64;

    private Emails() {}

    static void find(Text text, List<Span> spans) {
        for (int at = text.value().indexOf('@'); at >= 0; at = text.value().indexOf('@', at + 1)) {
            int start = at;
            while (at - start < LONGEST_LOCAL_PART && isLocal(text.at(start - 1))) {
                start--;
            }
            while (start < at && !Character.isLetterOrDigit(text.at(start))) {
                start++;
            }
            java.util.regex.Matcher domain = start < at ? text.match(DOMAIN, at + 1) : null;
            if (domain != null && isTopLevel(domain.group(1)) && !isLogin(text, start, domain.end())) {
                spans.add(new Span(ValueClass.EMAIL, start, domain.end(), Span.Strength.CERTAIN, "an email address"));
            }
        }
    }

    private static boolean isLocal(char character) {
        return Character.isLetterOrDigit(character) || "._%+-'".indexOf(character) >= 0;
    }

    private static boolean isTopLevel(String label) {
        return PRIVATE_DOMAINS.contains(label.toLowerCase(Locale.ROOT))
                || DomainValidator.getInstance().isValidTld(label);
    }

    /** The user of a URL or of a Git remote. */
    private static boolean isLogin(Text text, int start, int end) {
        int before = start;
        while (start - before < LONGEST_LOCAL_PART && (isLocal(text.at(before - 1)) || text.at(before - 1) == ':')) {
            before--;
        }
        return text.value().startsWith("://", before - 3)
                || (text.value().startsWith("git@", start) && text.at(end) == ':');
    }
}
