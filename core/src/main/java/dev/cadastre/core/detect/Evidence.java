package dev.cadastre.core.detect;

import dev.cadastre.core.detection.Detection;
import dev.cadastre.core.personal.ValueClass;
import java.util.List;

/**
 * All that is known of one column, or of one key of its JSON.
 *
 * @param owner whose value the name says it is
 */
record Evidence(List<Term> name, Owner owner, Subject subject, Form form, Tally tally, Sightings sightings) {
    /** The name's word for whose it is, or else the table's. */
    Owner holder() {
        return owner == Owner.UNKNOWN ? subject.row() : owner;
    }

    boolean isOfPeople() {
        return owner == Owner.PERSON || (owner == Owner.UNKNOWN && subject.isOfPeople());
    }

    /** Whether the name ends in a word of the list, but for words that change nothing. */
    boolean endsIn(String list) {
        return name.stream()
                .filter(term -> term.isIn(list) || !term.isNeutral())
                .map(term -> term.isIn(list))
                .reduce(false, (first, last) -> last);
    }

    Detection found(ValueClass valueClass, double confidence, double share, String reason) {
        return new Detection(valueClass.name(), valueClass.level(), confidence, tally.isEmpty() ? null : share, reason);
    }
}
