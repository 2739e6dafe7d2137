package dev.cadastre.core.detect;

import java.util.List;

/** Whose a row or a value is. */
enum Owner {
    PERSON,
    /** A shop, a firm or a server, whose address is no person's. */
    ESTABLISHMENT,
    THING,
    UNKNOWN;

    static Owner of(Term term) {
        if (term.isIn("people") || term.isIn("agents")) {
            return PERSON;
        }
        if (term.isIn("establishments")) {
            return ESTABLISHMENT;
        }
        return term.isIn("things") ? THING : UNKNOWN;
    }

    /** The last owner that a name speaks of, as in supplier_contact_phone. */
    static Owner lastIn(List<Term> terms) {
        return terms.stream().map(Owner::of).filter(owner -> owner != UNKNOWN).reduce(UNKNOWN, (first, last) -> last);
    }

    /** Whose value a column holds. The last word of disability_status or birth_month names no owner. */
    static Owner ofColumn(List<Term> name) {
        boolean qualified =
                name.size() > 1 && name.get(name.size() - 1).lists().stream().anyMatch(list -> list.endsWith(" with"));
        return lastIn(qualified ? name.subList(0, name.size() - 1) : name);
    }
}
