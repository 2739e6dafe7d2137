package dev.cadastre.core.importing;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the name that another is one slip of the finger away from, without comparing each with all. */
public final class Misspellings {
    private static final int SHORTEST = 4;
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private final Map<String, String> byVariant = new HashMap<>();

    /** It answers only for the typed names, and keeps only what is near them, since the others may be a whole estate's. */
    public Misspellings(Collection<String> typed, Stream<String> names) {
        Set<String> wanted = typed.stream().flatMap(Misspellings::variants).collect(Collectors.toSet());
        if (!wanted.isEmpty()) {
            names.forEachOrdered(name ->
                    variants(name).filter(wanted::contains).forEach(variant -> byVariant.putIfAbsent(variant, name)));
        }
    }

    /** Names that differ only in their digits, such as orders_v1 and orders_v2, are meant to differ. */
    public Optional<String> meantBy(String typed) {
        return variants(typed)
                .flatMap(variant -> Stream.ofNullable(byVariant.get(variant)))
                .filter(name -> name.equals(typed) || !withoutDigits(name).equals(withoutDigits(typed)))
                .findFirst();
    }

    private static String withoutDigits(String name) {
        return DIGITS.matcher(name).replaceAll("");
    }

    /** The name, and it without each one of its letters. Two names that are a slip apart share one of these. */
    private static Stream<String> variants(String name) {
        String folded = TableFinder.fold(name);
        return Stream.concat(
                Stream.of(folded),
                IntStream.range(0, folded.length() < SHORTEST ? 0 : folded.length())
                        .mapToObj(index -> folded.substring(0, index) + folded.substring(index + 1)));
    }
}
