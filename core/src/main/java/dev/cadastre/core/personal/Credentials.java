package dev.cadastre.core.personal;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds keys, tokens, password hashes, and passwords that a URL or a label gives away. */
final class Credentials {
    /** A format that begins with one of a few fixed prefixes. Its span is the pattern's last group, if it has any. */
    private record Format(String form, List<String> prefixes, Pattern pattern) {
        Format(String form, String prefixes, String pattern) {
            this(form, List.of(prefixes.split(" ", -1)), Pattern.compile(pattern));
        }
    }

    private static final List<Format> FORMATS = List.of(
            new Format("an AWS access key", "AKIA ASIA", "\\w{4}[A-Z2-7]{16}\\b"),
            new Format("a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", "\\w{40,255}"),
            new Format(
                    "an API key",
                    "glpat- xoxb- xoxp- xoxa- xapp- sk_live_ sk_test_ rk_live_ whsec_ sk- AIza ya29. SG. npm_ pypi- hf_ dapi shpat_ hvs.",
                    "(?=[\\w.-]{0,40}[A-Za-z\\d]{20})(?=[\\w.-]{4,60}\\d)[\\w.-]{28,255}(?<!\\.)"),
            new Format("a JSON Web Token", "eyJ", "[\\w-]{12,1000}+\\.[\\w-]{2,8000}+\\.[\\w-]{0,1400}"),
            new Format("a private key", "-----BEGIN", "-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"),
            new Format("a password hash", "$2", "\\$2[abxy]?\\$\\d\\d\\$[./A-Za-z\\d]{53}"),
            new Format(
                    "a password hash",
                    "$argon2 $scrypt$ $pbkdf2 $1$ $5$ $6$ $7$ $y$ $apr1$ $P$ $H$ pbkdf2_sha pbkdf2:sha scrypt: argon2$ SCRAM-SHA-256$ {SSHA {SHA} {bcrypt}",
                    "[\\w$:{}=,+./-]{30,300}"),
            new Format("a password in a URL", "://", "://[^\\s/:@]{0,100}:(?![$*{<%]|password@)([^\\s/@]{1,200})@"),
            new Format(
                    "an Authorization header", "Bearer Basic", "\\w{5,6} (?=\\S{0,60}[\\d=])([\\w.~+/=-]{20,2000})"));

    private static final Phrases LABELS = Phrases.of("""
            password,passwd,pwd,passphrase,passcode,secret,secret key,secret access key,api key,apikey,access token,
            auth token,refresh token,accountkey,passwort,kennwort,mot de passe,contraseña,senha,wachtwoord""");
    private static final Pattern LABELLED =
            Pattern.compile("[\"']?(?: {0,3}[:=] {0,3}| (is|was) )[\"']?(?![$*{<%\\[])([^\\s\"'&;,]{4,200})(?<!\\.)");
    private static final Pattern NOT_A_WORD = Pattern.compile("[\\d!@#$%^*+]");

    private static final int SHORTEST = 8;
    /** The formats by the first two characters of their prefixes, and the first of those. */
    private static final Map<String, Set<Format>> BY_OPENING = new HashMap<>();

    private static final BitSet OPENINGS = new BitSet();

    static {
        for (Format format : FORMATS) {
            for (String prefix : format.prefixes()) {
                BY_OPENING
                        .computeIfAbsent(prefix.substring(0, 2), opening -> new LinkedHashSet<>())
                        .add(format);
                OPENINGS.set(prefix.charAt(0));
            }
        }
    }

    private Credentials() {}

    static void find(Text text, List<Span> spans) {
        for (int at = 0; at <= text.value().length() - SHORTEST; at++) {
            char character = text.at(at);
            if (OPENINGS.get(character)
                    && !(Character.isLetter(character) && Character.isLetterOrDigit(text.at(at - 1)))) {
                findFormats(text, at, spans);
            }
        }
        for (int token = 0; token < text.size() - 1; token++) {
            int length = LABELS.lengthAt(text, token);
            Matcher value = length == 0 ? null : text.match(LABELLED, text.end(token + length - 1));
            // "Password: required" and "my password is wrong" give nothing away.
            if (value != null
                    && (NOT_A_WORD.matcher(value.group(2)).find()
                            || (value.group(1) == null && !Lexicon.isEnglish(Text.fold(value.group(2)))))) {
                spans.add(new Span(
                        ValueClass.CREDENTIAL,
                        value.start(2),
                        value.end(2),
                        Span.Strength.LIKELY,
                        "a value labelled as a password or a key"));
            }
        }
    }

    private static void findFormats(Text text, int at, List<Span> spans) {
        for (Format format : BY_OPENING.getOrDefault(text.value().substring(at, at + 2), Set.of())) {
            boolean opens =
                    format.prefixes().stream().anyMatch(prefix -> text.value().startsWith(prefix, at));
            Matcher found = opens ? text.match(format.pattern(), at) : null;
            if (found != null) {
                int group = found.groupCount();
                spans.add(new Span(
                        ValueClass.CREDENTIAL,
                        found.start(group),
                        found.end(group),
                        Span.Strength.CERTAIN,
                        format.form()));
            }
        }
    }
}
