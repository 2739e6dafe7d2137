package dev.cadastre.sources.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.text.Percent;
import dev.cadastre.core.text.Words;
import java.net.URLEncoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Makes a message fit to print: one line of bounded length, with no secret in it. Any thread may call it. */
public final class Redactor {
    private static final String MASK = "***";
    private static final int LONGEST_MESSAGE = 600;

    /** A shorter secret is hidden only where it stands alone, or a password "a" would riddle every message. */
    private static final int DISTINCTIVE_LENGTH = 8;

    /** How many ended loans are still hidden, for a failure that is on its way out of a table just closed. */
    static final int LINGERING_LOANS = 256;

    private final Map<String, String> standIns = new ConcurrentHashMap<>();
    private final Set<Redactor> loans = ConcurrentHashMap.newKeySet();
    private final Deque<Redactor> endedLoans = new ArrayDeque<>();

    /**
     * Hides secrets that serve one table for a while, and that would pile up if they were all kept.
     *
     * @param teacher tells the secrets to the redactor that it is given
     * @return ends the loan. A message that is redacted much later needs {@link #keepSecretsOf} before that
     */
    public Runnable borrow(Consumer<Redactor> teacher) {
        Redactor loan = new Redactor();
        teacher.accept(loan);
        if (loan.standIns.isEmpty()) {
            return () -> {};
        }
        loans.add(loan);
        return () -> end(loan);
    }

    private synchronized void end(Redactor loan) {
        endedLoans.add(loan);
        if (endedLoans.size() > LINGERING_LOANS) {
            loans.remove(endedLoans.remove());
        }
    }

    /** Hides for good the borrowed secrets that this message quotes. */
    public void keepSecretsOf(String message) {
        borrowedIn(message).forEach(standIns::putIfAbsent);
    }

    private Map<String, String> borrowedIn(String message) {
        Map<String, String> quoted = new HashMap<>();
        loans.forEach(loan -> quoted.putAll(loan.learnedIn(message)));
        return quoted;
    }

    private Map<String, String> learnedIn(String message) {
        Map<String, String> quoted = new HashMap<>();
        standIns.forEach((secret, standIn) -> {
            if (message.contains(secret)) {
                quoted.put(secret, standIn);
            }
        });
        return quoted;
    }

    /** Shows the variable's name wherever its value would appear. */
    public void learnVariable(String name, String value) {
        learn(value, "${" + name + "}");
    }

    /** Hides the values of the secret properties, and the passwords in the URLs among the others. */
    public void learnProperties(Map<String, String> properties) {
        for (Map.Entry<String, String> property : properties.entrySet()) {
            String value = property.getValue();
            if (Secrets.isSecretKey(property.getKey())) {
                learn(value, MASK);
                // The secret half of "client:secret" and of "Bearer token" travels alone.
                learn(value.substring(value.indexOf(':') + 1), MASK);
                learn(value.substring(value.indexOf(' ') + 1), MASK);
            }
            for (Secrets.Span span : Secrets.inUrl(value)) {
                learn(span.of(value), MASK);
                learn(Percent.decodeIfEncoded(span.of(value)), MASK);
            }
        }
    }

    public String redact(String message) {
        String line = Shapes.SPACE
                .matcher(Shapes.hide(hideLearned(message)))
                .replaceAll(" ")
                .strip();
        // Cut last, since half a secret would no longer be recognised.
        return line.length() <= LONGEST_MESSAGE ? line : Words.start(line, LONGEST_MESSAGE) + "...";
    }

    private void learn(String secret, String standIn) {
        if (!secret.isBlank()) {
            standIns.putIfAbsent(secret, standIn);
            standIns.putIfAbsent(secret.strip(), standIn);
            standIns.putIfAbsent(URLEncoder.encode(secret, UTF_8), standIn);
        }
    }

    /** Marks first and replaces afterwards, so that neither an overlap nor a stand-in is searched again. */
    private String hideLearned(String message) {
        Map<String, String> quoted = borrowedIn(message);
        quoted.putAll(learnedIn(message));
        Map<Integer, String> longestAt = new HashMap<>();
        for (String secret : quoted.keySet()) {
            for (int at = message.indexOf(secret); at >= 0; at = message.indexOf(secret, at + 1)) {
                if (secret.length() >= DISTINCTIVE_LENGTH || standsAlone(message, at, at + secret.length())) {
                    longestAt.merge(at, secret, (one, other) -> one.length() > other.length() ? one : other);
                }
            }
        }
        StringBuilder hidden = new StringBuilder();
        int hiddenUntil = 0;
        for (int index = 0; index < message.length(); index++) {
            String secret = longestAt.get(index);
            if (index >= hiddenUntil) {
                hidden.append(secret == null ? String.valueOf(message.charAt(index)) : quoted.get(secret));
            }
            if (secret != null) {
                hiddenUntil = Math.max(hiddenUntil, index + secret.length());
            }
        }
        return hidden.toString();
    }

    private static boolean standsAlone(String message, int start, int end) {
        return (start == 0 || !Character.isLetterOrDigit(message.charAt(start - 1)))
                && (end == message.length() || !Character.isLetterOrDigit(message.charAt(end)));
    }

    /** Secrets that nobody announced, known by their shape. A class apart, so that a clean run compiles none. */
    private static final class Shapes {
        static final Pattern SPACE = Pattern.compile("[\\s\\p{Cc}\\u2028\\u2029]+");
        private static final List<Pattern> SECRETS = List.of(
                Pattern.compile("(://[^\\s:/@]{0,256}:)(?!\\$\\{)[^\\s/]{1,1024}(?=@)"),
                Pattern.compile("(\\b(?:Bearer|Basic) )(?=[A-Za-z]*[0-9=_.+/-]|[a-z]*[A-Z])[\\w.~+/=-]{12,}"),
                Pattern.compile(
                        "((?:password|secret|token|credential|signature|\\bsig|access.key(?:.id)?)"
                                + "(?:=|\"\\s{0,4}:\\s{0,4}\"))(?!\\$\\{)[^\\s\"&;,]+",
                        Pattern.CASE_INSENSITIVE));

        static String hide(String message) {
            String hidden = message;
            for (Pattern secret : SECRETS) {
                hidden = secret.matcher(hidden).replaceAll("$1" + MASK);
            }
            return hidden;
        }
    }

    /** The cause is left behind because a library's message may hold a secret. Its stack trace cannot. */
    public CadastreException redact(CadastreException failure) {
        CadastreException safe =
                new CadastreException(failure.code(), redact(failure.problem()), redact(failure.remedy()));
        safe.setStackTrace(requireNonNullElse(failure.getCause(), failure).getStackTrace());
        return safe;
    }
}
