package dev.cadastre.core.personal;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.validator.routines.DomainValidator;
import org.jspecify.annotations.Nullable;

/** Finds email addresses, from each at sign outwards, be it written as {@code @}, {@code %40} or {@code [at]}. */
final class Emails {
    private static final Pattern DOMAIN =
            Pattern.compile("(?:[\\p{L}\\d-]{1,63}\\.){1,8}(\\p{L}{2,24}|xn--[a-z\\d-]{2,30})(?![\\p{L}\\d])");
    private static final Set<String> PRIVATE_DOMAINS =
            Set.of("example", "test", "invalid", "local", "internal", "corp", "lan");
    private static final int LONGEST_LOCAL_PART = 64;
    private static final Pattern HIDDEN_AT = Pattern.compile("(?i) ?[\\[({<]at[\\])}>] ?");
    private static final String HIDDEN_DOT = "(?:\\.| ?[\\[({<]dot[\\])}>] ?| dot )";
    private static final Pattern HIDDEN_DOMAIN =
            Pattern.compile("(?i)(?:[\\p{L}\\d-]{1,63}" + HIDDEN_DOT + "){1,8}(\\p{L}{2,24})(?![\\p{L}\\d])");

    private Emails() {}

    static void find(Text text, List<Span> spans) {
        for (int at = text.value().indexOf('@'); at >= 0; at = text.value().indexOf('@', at + 1)) {
            around(text, at, text.match(DOMAIN, at + 1), spans);
        }
        for (int at = text.value().indexOf("%40"); at >= 0; at = text.value().indexOf("%40", at + 1)) {
            around(text, at, text.match(DOMAIN, at + 3), spans);
        }
        for (int token = 1; token < text.size() - 2; token++) {
            if (text.length(token) == 2 && "[({<".indexOf(text.at(text.start(token) - 1)) >= 0) {
                Matcher sign = text.match(HIDDEN_AT, text.end(token - 1));
                if (sign != null) {
                    around(text, sign.start(), text.match(HIDDEN_DOMAIN, sign.end()), spans);
                }
            }
        }
    }

    private static void around(Text text, int at, @Nullable Matcher domain, List<Span> spans) {
        if (domain == null || !isTopLevel(domain.group(1))) {
            return;
        }
        int start = at;
        while (at - start < LONGEST_LOCAL_PART && isLocal(text.at(start - 1))) {
            start--;
        }
        while (start < at && !Character.isLetterOrDigit(text.at(start))) {
            start++;
        }
        if (start < at && !isLogin(text, start, domain.end())) {
            spans.add(new Span(ValueClass.EMAIL, start, domain.end(), Span.Strength.CERTAIN, "an email address"));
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
