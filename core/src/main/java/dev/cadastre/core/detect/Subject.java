package dev.cadastre.core.detect;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a table, a struct or a JSON object is about.
 *
 * @param row what one row is
 * @param concernsPeople whether a row belongs to a person, as an order with a customer_id does
 */
record Subject(String name, Owner row, boolean concernsPeople, boolean clinical, Layout layout) {
    private static final Subject NOTHING = new Subject("", Owner.UNKNOWN, false, false, Layout.NONE);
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
        Owner named = head(terms);
        List<Term> own = members.stream().flatMap(Subject::bare).toList();
        if (named != Owner.PERSON && isAnimal(terms, own)) {
            return new Subject(innerName, Owner.THING, false, false, Layout.NONE);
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
                    && (terms.stream().anyMatch(term -> term.isIn("places"))
                            || all.stream().anyMatch(term -> term.isIn("only places have")));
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
        Layout inside = Layout.of(terms, List.copyOf(fields), members, concernsPeople);
        return new Subject(innerName, innerRow, people, clinical || patients || (people && inside.medical()), inside);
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
