package dev.cadastre.core.odcs;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.text.Words;
import dev.cadastre.core.yaml.Node;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes passwords and tokens out of a contract, which is about to go into git. */
final class Secrets {
    private static final String GONE = "REDACTED";
    private static final String WORDS =
            "password|passwd|pwd|passphrase|secret|token|credentials?|(?:api|access|private|secret|account)[_.-]?key";
    private static final Pattern KEY =
            Pattern.compile("(?is).*(?:(?:" + WORDS + ")|(?:password|secret|(?:api|access)[_.-]?(?:key|token))s)");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{\\w+}");
    private static final List<Pattern> IN_ADDRESS = List.of(
            Pattern.compile("(://[^/\\s:@]*+:)([^/\\s]+)(?=@)"),
            Pattern.compile("(?i)((?:" + WORDS + "|\\bsig|signature)=)([^&;\\s]+)"));

    private Secrets() {}

    /** Gives the lines on which it found one. */
    static Set<Integer> remove(Part contract) {
        Set<Integer> lines = new TreeSet<>();
        // Elsewhere a key such as `password` may be a column's name.
        List<Part> settings = Stream.concat(
                        contract.parts("servers").stream(),
                        contract.all().flatMap(part -> part.parts("customProperties").stream()))
                .flatMap(Part::all)
                .distinct()
                .toList();
        settings.forEach(part -> {
            for (String key : List.copyOf(part.values().keySet())) {
                String name = key.equals("value") ? requireNonNullElse(part.text("property"), key) : key;
                change(part, key, KEY.matcher(name).matches() ? Secrets::hidden : Secrets::address, lines);
            }
        });
        contract.all().forEach(part -> change(part, "url", Secrets::address, lines));
        return lines;
    }

    private static void change(Part part, String key, UnaryOperator<String> clean, Set<Integer> lines) {
        Object value = part.get(key);
        Object cleaned = value == null ? null : cleaned(value, clean);
        if (!Objects.equals(cleaned, value)) {
            part.set(key, cleaned);
            lines.add(part.key(key).line());
        }
    }

    /** A mapping stays as it is, because its own keys say what it holds. */
    private static Object cleaned(Object value, UnaryOperator<String> clean) {
        if (value instanceof List<?> items) {
            return items.stream().map(item -> cleaned(item, clean)).toList();
        }
        String text = value instanceof Node.Scalar scalar && !Part.isNull(value) && !Part.isFlag(value)
                ? Words.tidy(scalar.text())
                : null;
        return text == null || clean.apply(text).equals(text) ? value : clean.apply(text);
    }

    private static String address(String text) {
        String clean = text;
        for (Pattern pattern : IN_ADDRESS) {
            clean = pattern.matcher(clean)
                    .replaceAll(found -> Matcher.quoteReplacement(found.group(1) + hidden(found.group(2))));
        }
        return clean;
    }

    private static String hidden(String secret) {
        return VARIABLE.matcher(secret).matches() ? secret : GONE;
    }
}
