package dev.cadastre.core.detect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.personal.ValueClass;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The lists of class-names.txt and context-words.txt, and the names that a team adds. */
final class Vocabulary {
    /** Religion, politics and the like: facts about a person that the law singles out. */
    static final ValueClass BELIEF = new ValueClass(ValueClass.DEMOGRAPHIC.name(), Classification.SENSITIVE);

    private static final Set<String> VALUE_LISTS = Set.of("blanks", "answers", "roles", "company forms");
    private static final int LONGEST_WORD = 60;
    private static final int SHORTEST_BEFORE_ES = 5;

    private final Map<String, ValueClass> classes = new LinkedHashMap<>();
    private final Map<String, Term> terms = new HashMap<>();
    private final Set<String> words = new HashSet<>();
    private final Abbreviations abbreviations = new Abbreviations();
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

    List<Term> read(String name) {
        return read(name, "");
    }

    List<Term> read(String column, String table) {
        return new NameReader(this, table).read(column);
    }

    /** The term that is spelt so, or whose plural is. */
    @Nullable
    Term find(String letters) {
        Term term = terms.get(letters);
        if (term != null || !letters.endsWith("s") || letters.length() <= 2) {
            return term;
        }
        term = terms.get(letters.substring(0, letters.length() - 1));
        if (term == null && letters.endsWith("ies")) {
            term = terms.get(letters.substring(0, letters.length() - 3) + "y");
        }
        return term == null && letters.endsWith("es") && letters.length() > SHORTEST_BEFORE_ES + 1
                ? terms.get(letters.substring(0, letters.length() - 2))
                : term;
    }

    /** Whether the word is in any phrase. */
    boolean hasWord(String word) {
        return words.contains(word);
    }

    /** The word that this one stands for, unless it may stand for several that mean different things. */
    String spelledOut(String word) {
        List<String> meanings = abbreviations.meanings(word);
        long senses = meanings.stream()
                .map(this::find)
                .map(term -> term == null ? Set.of() : term.lists())
                .distinct()
                .count();
        return senses == 1 ? meanings.get(0) : word;
    }

    /** Whether the term is a class's name, at least in a table of people. */
    boolean namesClass(Term term) {
        return term.lists().stream().anyMatch(list -> classes.containsKey(list.replace(" of people", "")));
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
                parts.stream().filter(words::add).forEach(abbreviations::add);
                terms.computeIfAbsent(
                                String.join("", parts), letters -> new Term(phrase, new HashSet<>(), letters.length()))
                        .lists()
                        .add(list);
            }
        }
    }
}
