package dev.cadastre.core.personal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The bundled lists of folded names, places and English words. They load when first asked. */
public final class Lexicon {
    private static final int GIVEN = 1;
    private static final int FAMILY = 2;
    private static final int ENGLISH = 4;
    private static final int PLACE = 8;
    private static final Map<String, Integer> ENTRIES = load();
    private static final Endings FAMILY_ENDINGS = new Endings(
            "ski ska sky cki cka wicz czyk ova eva ov ev enko chuk vich ovic evic sson ssen sen dottir escu eanu oglu"
                    + " poulos akis idis nen shvili dze yan zadeh elli etti ucci mann stein berg strom qvist");

    private Lexicon() {}

    private static Map<String, Integer> load() {
        Map<String, Integer> entries = new HashMap<>(1 << 18);
        Map.of("given-names", GIVEN, "family-names", FAMILY, "english-words", ENGLISH, "places", PLACE)
                .forEach((name, flag) -> {
                    try (BufferedReader lines = new BufferedReader(new InputStreamReader(
                            Objects.requireNonNull(Lexicon.class.getResourceAsStream(name + ".txt")), UTF_8))) {
                        lines.lines().forEach(line -> entries.merge(line, flag, (one, other) -> one | other));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
        // The names of time zones are a list of the world's chief cities.
        for (String zone : ZoneId.getAvailableZoneIds()) {
            String city = Text.fold(zone.substring(zone.lastIndexOf('/') + 1).replace('_', ' '));
            entries.merge(city, PLACE, (one, other) -> one | other);
        }
        for (String language : Locale.getISOLanguages()) {
            // Most languages are named like a people, and in English with a capital.
            entries.merge(
                    Text.fold(Locale.forLanguageTag(language).getDisplayLanguage(Locale.ENGLISH)),
                    ENGLISH,
                    (one, other) -> one | other);
        }
        return entries;
    }

    static boolean isGivenName(String word) {
        return has(word, GIVEN);
    }

    static boolean isFamilyName(String word) {
        return has(word, FAMILY);
    }

    static boolean isName(String word) {
        return has(word, GIVEN | FAMILY);
    }

    public static boolean isEnglish(String word) {
        return has(word, ENGLISH);
    }

    /** An English word that is nobody's usual name. */
    static boolean isOnlyEnglish(String word) {
        return isEnglish(word) && !isName(word);
    }

    static boolean isPlace(String words) {
        return has(words, PLACE);
    }

    static boolean endsLikeFamilyName(String word) {
        return word.length() >= 6 && !isEnglish(word) && FAMILY_ENDINGS.end(word);
    }

    private static boolean has(String word, int flags) {
        return (ENTRIES.getOrDefault(word, 0) & flags) != 0;
    }
}
