package dev.cadastre.core.detect;

import dev.cadastre.core.personal.ValueClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A class that a column's name points to.
 *
 * @param phrase from the vocabulary, and so no value even when the name is a JSON key
 * @param disguised whether the name says that the values are hashed, encrypted or masked
 * @param teams whether a team has listed the name
 */
record Claim(ValueClass valueClass, String phrase, Needs needs, boolean disguised, boolean teams) {
    /** What it takes besides the name, the least first. */
    enum Needs {
        NOTHING(""),
        PEOPLE(" of people"),
        PATIENTS(" of patients"),
        VALUES(" if values"),
        NEIGHBOURS(" beside");

        private final String listEnding;

        Needs(String listEnding) {
            this.listEnding = listEnding;
        }
    }

    /** What a name claims. A qualifier, as in has_ssn or phone_type, takes the claim back. */
    static List<Claim> in(List<Term> name, Vocabulary vocabulary) {
        boolean disguised = name.stream().anyMatch(term -> term.isIn("disguises"));
        List<Claim> claims = new ArrayList<>();
        for (int index = 0; index < name.size(); index++) {
            for (Map.Entry<String, ValueClass> named : vocabulary.classes().entrySet()) {
                String list = named.getKey();
                Term term = name.get(index);
                Needs needs = needs(term, list);
                if (needs != null) {
                    needs = qualified(
                            needs, list, name.subList(0, index), name.subList(index + 1, name.size()), vocabulary);
                }
                if (needs != null) {
                    claims.add(new Claim(named.getValue(), term.phrase(), needs, disguised, list.startsWith("team:")));
                }
            }
        }
        return claims;
    }

    /** What a name such as line_2 or salt claims because of the table's other names. */
    static List<Claim> byNeighbours(List<Term> name, Subject subject) {
        List<Claim> claims = new ArrayList<>();
        for (ValueClass valueClass : ValueClass.BUILT_IN) {
            String list = valueClass.name() + Needs.NEIGHBOURS.listEnding;
            if (subject.layout().mentions(valueClass)
                    && name.stream().allMatch(term -> term.isIn(list) || term.isNeutral())) {
                name.stream()
                        .filter(term -> term.isIn(list))
                        .forEach(term ->
                                claims.add(new Claim(valueClass, term.phrase(), Needs.NEIGHBOURS, false, false)));
            }
        }
        return claims;
    }

    private static @Nullable Needs needs(Term term, String list) {
        return Stream.of(Needs.NOTHING, Needs.PEOPLE, Needs.PATIENTS, Needs.VALUES)
                .filter(needs -> term.isIn(list + needs.listEnding))
                .findFirst()
                .orElse(null);
    }

    /** Null when the other words make the column something else. */
    private static @Nullable Needs qualified(
            Needs plain, String list, List<Term> before, List<Term> after, Vocabulary vocabulary) {
        Predicate<Term> harmless = term -> term.isIn(list + " with") || needs(term, list) != null;
        boolean doubted = false;
        for (Term term : before.stream().filter(harmless.negate()).toList()) {
            if (term.isIn("qualifiers before")) {
                return null;
            }
            // account_age and segment_name are not a person's, even in a table of people.
            doubted |= plain != Needs.NOTHING && !term.isNeutral() && Owner.lastIn(before) != Owner.PERSON;
        }
        for (Term term : after.stream().filter(harmless.negate()).toList()) {
            boolean otherClass = term.lists().stream().anyMatch(vocabulary.classes()::containsKey);
            if (otherClass || term.isIn("qualifiers after")) {
                return null;
            }
            doubted |= !term.isNeutral() && Owner.of(term) == Owner.UNKNOWN;
        }
        if (!doubted) {
            return plain;
        }
        return plain == Needs.NOTHING ? Needs.PEOPLE : Needs.VALUES;
    }
}
