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
record Subject(String name, Owner row, boolean concernsPeople, boolean clinical) {
    private static final Subject NOTHING = new Subject("", Owner.UNKNOWN, false, false);
    private static final List<String> ONLY_PEOPLE_HAVE = List.of("person_name", "birth_date", "ethnicity");

    static Subject ofTable(String name, Collection<String> columns, Vocabulary vocabulary) {
        return NOTHING.inner(name, columns, vocabulary);
    }

    /** The subject of a field of this one that has fields of its own. */
    Subject inner(String innerName, Collection<String> fields, Vocabulary vocabulary) {
        List<Term> terms = vocabulary.read(innerName);
        List<List<Term>> members = fields.stream().map(vocabulary::read).toList();
        List<Term> all = Stream.concat(terms.stream(), members.stream().flatMap(List::stream))
                .toList();
        Owner named = head(terms);
        boolean describesPerson = members.stream().anyMatch(Subject::describesPerson);
        boolean people = concernsPeople
                || describesPerson
                || named == Owner.PERSON
                || all.stream()
                        .anyMatch(term -> term.isIn("people") || term.isIn("user_name") || term.isIn("device_id"));
        Owner innerRow = named;
        if (named == Owner.UNKNOWN) {
            boolean place = !people && terms.stream().anyMatch(term -> term.isIn("places"));
            boolean ownAddress = row == Owner.PERSON && terms.stream().anyMatch(term -> term.isIn("street_address"));
            if (describesPerson || ownAddress) {
                innerRow = Owner.PERSON;
            } else if (place || row == Owner.ESTABLISHMENT || Owner.lastIn(terms) == Owner.ESTABLISHMENT) {
                innerRow = Owner.ESTABLISHMENT;
            }
        }
        boolean patients = all.stream().anyMatch(term -> term.isIn("patients") || (people && term.isIn("health")));
        return new Subject(innerName, innerRow, people, clinical || patients);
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

    /** Such as first_name, but not manager_first_name. */
    private static boolean describesPerson(List<Term> column) {
        List<Term> telling = column.stream().filter(term -> !term.isNeutral()).toList();
        return telling.size() == 1 && ONLY_PEOPLE_HAVE.stream().anyMatch(telling.get(0)::isIn);
    }
}
