package dev.cadastre.core.odcs;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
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
    private static final Pattern KEY = Pattern.compile("(?is).*(?:" + WORDS + ")");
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
        String text = part.text(key);
        if (text != null && !Part.isFlag(part.get(key)) && !clean.apply(text).equals(text)) {
            part.set(key, clean.apply(text));
            lines.add(part.key(key).line());
        }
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
