package dev.cadastre.core.detect;

import dev.cadastre.core.personal.ValueClass;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the names of a table and its fields show when they are taken together.
 *
 * @param lists the vocabulary's lists that hold a word of any of them
 * @param medical whether so many fields are medical that the other measures will be too
 * @param options whether it may be a list of the values that a fact can take, such as a table of genders
 * @param insideAddress the fields that stand between a street and its postcode or town
 */
record Layout(Set<String> lists, boolean medical, boolean options, Set<String> insideAddress) {
    static final Layout NONE = new Layout(Set.of(), false, false, Set.of());
    private static final int MOST_INSIDE_ADDRESS = 3;
    private static final int MOST_FIELDS_OF_OPTIONS = 4;

    /** @param members the terms of each of the fields */
    static Layout of(List<Term> name, List<String> fields, List<List<Term>> members, boolean partOfPerson) {
        Set<String> lists = Stream.concat(name.stream(), members.stream().flatMap(List::stream))
                .flatMap(term -> term.lists().stream())
                .collect(Collectors.toSet());
        long medical = members.stream()
                .filter(member -> has(member, "health", "health of people"))
                .count();
        boolean options = has(name, "demographic", "ethnicity", "belief", "health")
                && members.size() <= MOST_FIELDS_OF_OPTIONS
                && !partOfPerson
                && !lists.contains("people");
        return new Layout(
                lists, medical >= 3 && medical * 4 >= members.size(), options, insideAddress(fields, members));
    }

    boolean mentions(ValueClass valueClass) {
        return lists.contains(valueClass.name()) || lists.contains(valueClass.name() + " neighbours");
    }

    private static Set<String> insideAddress(List<String> fields, List<List<Term>> members) {
        Set<String> inside = new HashSet<>();
        int street = -1;
        for (int index = 0; index < members.size(); index++) {
            if (has(members.get(index), "postcode", "towns")) {
                if (street >= 0 && index - street - 1 <= MOST_INSIDE_ADDRESS) {
                    inside.addAll(fields.subList(street + 1, index));
                }
                street = -1;
            } else if (has(members.get(index), "street_address")) {
                street = index;
            }
        }
        return inside;
    }

    private static boolean has(List<Term> name, String... lists) {
        return name.stream().anyMatch(term -> Stream.of(lists).anyMatch(term::isIn));
    }
}
