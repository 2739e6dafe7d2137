package dev.cadastre.core.detect;

import dev.cadastre.core.personal.ValueClass;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a table, a struct or a JSON object is about.
 *
 * @param row what one row is
 * @param concernsPeople whether a row belongs to a person, as an order with a customer_id does
 * @param lists the vocabulary's lists that hold a word of its name or of a field's
 */
record Subject(String name, Owner row, boolean concernsPeople, boolean clinical, Layout layout, Set<String> lists) {
    enum Layout {
        /** A list of the values that a fact can take, such as a table of genders. */
        OPTIONS,
        /** So many columns are medical that the other measures will be too. */
        CHART,
        OTHER
    }

    private static final Subject NOTHING = new Subject("", Owner.UNKNOWN, false, false, Layout.OTHER, Set.of());
    private static final List<String> ONLY_PEOPLE_HAVE =
            List.of("person_name", "birth_date", "ethnicity", "only people have");
    private static final List<String> CLEAR_SIGNS = List.of("demographic", "income", "email", "government_id");
    private static final List<String> WEAK_SIGNS =
            List.of("demographic of people", "ethnicity of people", "health of people", "health", "income of people");

    /** @param namesPeople whether the values of the column that names the rows are people's names */
    static Subject ofTable(String name, Collection<String> columns, boolean namesPeople, Vocabulary vocabulary) {
        return NOTHING.inner(name, columns, namesPeople, vocabulary);
    }

    /** The subject of a field of this one that has fields of its own. */
    Subject inner(String innerName, Collection<String> fields, Vocabulary vocabulary) {
        return inner(innerName, fields, false, vocabulary);
    }

    private Subject inner(String innerName, Collection<String> fields, boolean namesPeople, Vocabulary vocabulary) {
        List<Term> terms = vocabulary.read(innerName);
        List<List<Term>> members =
                fields.stream().map(field -> vocabulary.read(field, innerName)).toList();
        List<Term> all = Stream.concat(terms.stream(), members.stream().flatMap(List::stream))
                .toList();
        Set<String> mentioned =
                all.stream().flatMap(term -> term.lists().stream()).collect(Collectors.toSet());
        Owner named = head(terms);
        List<Term> own = members.stream().flatMap(Subject::bare).toList();
        if (named != Owner.PERSON && isAnimal(terms, own)) {
            return new Subject(innerName, Owner.THING, false, false, Layout.OTHER, mentioned);
        }
        boolean describesPerson = signs(own, ONLY_PEOPLE_HAVE) > 0
                || (named == Owner.UNKNOWN ? namesPeople || hasSigns(own, 2) : hasSigns(own, 3));
        boolean people = concernsPeople
                || describesPerson
                || named == Owner.PERSON
                || all.stream()
                        .anyMatch(term -> term.isIn("people") || term.isIn("user_name") || term.isIn("device_id"));
        Owner innerRow = named;
        if (named == Owner.UNKNOWN) {
            boolean place = !people
                    && (terms.stream().anyMatch(term -> term.isIn("places")) || mentioned.contains("only places have"));
            boolean ownAddress = row == Owner.PERSON && terms.stream().anyMatch(term -> term.isIn("street_address"));
            if (describesPerson || ownAddress) {
                innerRow = Owner.PERSON;
            } else if (place || row == Owner.ESTABLISHMENT || Owner.lastIn(terms) == Owner.ESTABLISHMENT) {
                innerRow = Owner.ESTABLISHMENT;
            }
        } else if (named != Owner.PERSON && describesPerson) {
            // A flat table is often named for its topic, as bank or hospital, though its rows are people.
            innerRow = Owner.UNKNOWN;
        }
        boolean patients = all.stream().anyMatch(term -> term.isIn("patients") || (people && term.isIn("health")));
        Layout innerLayout = layout(terms, members, people, mentioned);
        return new Subject(
                innerName,
                innerRow,
                people,
                clinical || patients || innerLayout == Layout.CHART,
                innerLayout,
                mentioned);
    }

    private Layout layout(List<Term> terms, List<List<Term>> members, boolean people, Set<String> mentioned) {
        long medical = members.stream()
                .filter(member ->
                        member.stream().anyMatch(term -> term.isIn("health") || term.isIn("health of people")))
                .count();
        if (people && medical >= 3 && medical * 4 >= members.size()) {
            return Layout.CHART;
        }
        boolean namedForFact = signs(terms, List.of("demographic", "ethnicity", "belief", "health")) > 0;
        return namedForFact && members.size() <= 4 && !concernsPeople && !mentioned.contains("people")
                ? Layout.OPTIONS
                : Layout.OTHER;
    }

    boolean mentions(ValueClass valueClass) {
        return lists.contains(valueClass.name()) || lists.contains(valueClass.name() + " neighbours");
    }

    /** Whether a bare age or income here would be a person's. */
    boolean isOfPeople() {
        return row == Owner.PERSON || (row == Owner.UNKNOWN && concernsPeople);
    }

    /** A row of customer_orders is an order, and one of dim_customer_v2 a customer. */
    private static Owner head(List<Term> terms) {
        return terms.stream()
                .filter(term -> !term.isNeutral())
                .map(Owner::of)
                .reduce(Owner.UNKNOWN, (first, last) -> last);
    }

    /** A shoe has a gender and a building an age, but little except a person has both. */
    private static boolean hasSigns(List<Term> own, int fewest) {
        long clear = signs(own, CLEAR_SIGNS);
        return (clear > 0 || isAgedPatient(own)) && clear + signs(own, WEAK_SIGNS) >= fewest;
    }

    private static boolean isAgedPatient(List<Term> own) {
        return signs(own, List.of("ages")) > 0 && signs(own, List.of("health", "health of people")) > 0;
    }

    private static long signs(List<Term> own, List<String> lists) {
        return lists.stream()
                .filter(list -> own.stream().anyMatch(term -> term.isIn(list)))
                .count();
    }

    /** A first name beside a breed is the keeper's, and so may be the other columns. */
    private static boolean isAnimal(List<Term> name, List<Term> own) {
        return Stream.concat(bare(name), own.stream()).anyMatch(term -> term.isIn("animals"))
                && own.stream().noneMatch(term -> term.isIn("person_name") || term.isIn("email"));
    }

    /** The one telling term of a name such as first_name, and none for manager_first_name. */
    static Stream<Term> bare(List<Term> column) {
        List<Term> telling = column.stream().filter(term -> !term.isNeutral()).toList();
        return telling.size() == 1 ? telling.stream() : Stream.empty();
    }
}
