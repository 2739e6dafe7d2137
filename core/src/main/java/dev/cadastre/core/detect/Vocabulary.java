package dev.cadastre.core.detect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.personal.ValueClass;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lists of class-names.txt and context-words.txt, and the names that a team adds. */
final class Vocabulary {
    /** Religion, politics and the like: facts about a person that the law singles out. */
    static final ValueClass BELIEF = new ValueClass(ValueClass.DEMOGRAPHIC.name(), Classification.SENSITIVE);

    private static final Set<String> VALUE_LISTS = Set.of("blanks", "answers", "roles", "company forms");
    private static final Set<String> SHORT_WORDS = Set.of("id", "no", "nr", "of", "dt", "cd", "is", "at");
    private static final int MOST_WORDS_IN_PHRASE = 5;
    private static final int LONGEST_WORD = 60;
    private static final int SHORTEST_ENDING = 5;

    private final Map<String, ValueClass> classes = new LinkedHashMap<>();
    private final Map<String, Term> terms = new HashMap<>();
    private final Set<String> words = new HashSet<>();
    private final Map<String, Set<String>> values = new HashMap<>();

    Vocabulary(List<TeamClass> teamClasses) {
        ValueClass.BUILT_IN.forEach(valueClass -> classes.put(valueClass.name(), valueClass));
        classes.put("belief", BELIEF);
        load("class-names.txt");
        load("context-words.txt");
        for (TeamClass team : teamClasses) {
            String list = "team:" + team.valueClass().name();
            classes.put(list, team.valueClass());
            team.columns().forEach(name -> add(list, name));
        }
    }

    /** Each class, under the name that its lists start with. */
    Map<String, ValueClass> classes() {
        return classes;
    }

    /** The lists that hold a whole value. */
    Set<String> listsOf(String value) {
        return value.length() > LONGEST_WORD ? Set.of() : values.getOrDefault(NameWords.ofValue(value), Set.of());
    }

    /** A name's terms, each as long as it can be. */
    List<Term> read(String name) {
        List<String> parts = NameWords.of(name).stream()
                .flatMap(word -> takenApart(word).stream())
                .toList();
        List<Term> read = new ArrayList<>();
        int start = 0;
        while (start < parts.size()) {
            int end = Math.min(parts.size(), start + MOST_WORDS_IN_PHRASE);
            Term term = find(String.join("", parts.subList(start, end)));
            while (term == null && end > start + 1) {
                term = find(String.join("", parts.subList(start, --end)));
            }
            read.add(term == null ? new Term("", Set.of(), parts.get(start).length()) : term);
            start = end;
        }
        return read;
    }

    private @Nullable Term find(String letters) {
        Term term = terms.get(letters);
        if (term == null && letters.endsWith("s") && letters.length() > 2) {
            term = terms.get(letters.substring(0, letters.length() - 1));
        }
        return term == null && letters.endsWith("sses") ? terms.get(letters.substring(0, letters.length() - 2)) : term;
    }

    /** The words that were run together in one, or else the one. */
    private List<String> takenApart(String word) {
        if (word.length() > LONGEST_WORD || find(word) != null || words.contains(word)) {
            return List.of(word);
        }
        if (NameWords.isUnspaced(word)) {
            return knownStretches(word);
        }
        List<String> pieces = fewestPieces(word);
        if (!pieces.isEmpty()) {
            return pieces;
        }
        for (int cut = 1; cut <= word.length() - SHORTEST_ENDING; cut++) {
            Term ending = find(word.substring(cut));
            if (ending != null && ending.lists().stream().anyMatch(classes::containsKey)) {
                return List.of(word.substring(0, cut), word.substring(cut));
            }
        }
        return List.of(word);
    }

    /** Empty unless all of the word is made of known ones. */
    private List<String> fewestPieces(String word) {
        Map<Integer, List<String>> upTo = new HashMap<>(Map.of(0, List.of()));
        for (int end = 1; end <= word.length(); end++) {
            for (int start = 0; start < end; start++) {
                List<String> before = upTo.get(start);
                String piece = word.substring(start, end);
                if (before != null && isPiece(piece, word)) {
                    List<String> longer =
                            Stream.concat(before.stream(), Stream.of(piece)).toList();
                    upTo.merge(end, longer, (one, other) -> other.size() < one.size() ? other : one);
                }
            }
        }
        return upTo.getOrDefault(word.length(), List.of());
    }

    private boolean isPiece(String piece, String word) {
        if (piece.length() <= 2) {
            // userip, but not strip.
            return SHORT_WORDS.contains(piece) || (piece.equals("ip") && word.length() > 5);
        }
        return words.contains(piece) || (piece.length() > 3 && find(piece) != null);
    }

    private List<String> knownStretches(String word) {
        List<String> stretches = new ArrayList<>();
        int start = 0;
        while (start < word.length()) {
            int end = word.length();
            while (end > start + 1 && !terms.containsKey(word.substring(start, end))) {
                end--;
            }
            stretches.add(word.substring(start, end));
            start = end;
        }
        return stretches;
    }

    private void load(String resource) {
        try (InputStream in = requireNonNull(Vocabulary.class.getResourceAsStream(resource), resource)) {
            String list = "";
            for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
                if (line.startsWith("[")) {
                    list = line.substring(1, line.length() - 1);
                } else if (!line.isBlank() && !line.startsWith("#")) {
                    for (String phrase : line.split(", ", -1)) {
                        add(list, phrase);
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void add(String list, String phrase) {
        boolean builtInClass = !list.startsWith("team:") && classes.containsKey(list.split(" ", -1)[0]);
        for (String spelling : NameWords.spellings(phrase, builtInClass)) {
            if (VALUE_LISTS.contains(list) || (list.endsWith(" values") && !list.endsWith(" if values"))) {
                values.computeIfAbsent(NameWords.ofValue(spelling), unused -> new HashSet<>())
                        .add(list);
            } else {
                List<String> parts = NameWords.of(spelling);
                words.addAll(parts);
                terms.computeIfAbsent(
                                String.join("", parts), letters -> new Term(phrase, new HashSet<>(), letters.length()))
                        .lists()
                        .add(list);
            }
        }
    }
}
