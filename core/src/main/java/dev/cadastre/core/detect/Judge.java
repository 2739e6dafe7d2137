package dev.cadastre.core.detect;

import static dev.cadastre.core.personal.ValueClass.BIRTH_DATE;
import static dev.cadastre.core.personal.ValueClass.DEMOGRAPHIC;
import static dev.cadastre.core.personal.ValueClass.DEVICE_ID;
import static dev.cadastre.core.personal.ValueClass.ETHNICITY;
import static dev.cadastre.core.personal.ValueClass.HEALTH;
import static dev.cadastre.core.personal.ValueClass.INCOME;
import static dev.cadastre.core.personal.ValueClass.IP_ADDRESS;
import static dev.cadastre.core.personal.ValueClass.PERSON_NAME;
import static dev.cadastre.core.personal.ValueClass.PHONE;
import static dev.cadastre.core.personal.ValueClass.POSTCODE;
import static dev.cadastre.core.personal.ValueClass.PRECISE_LOCATION;
import static dev.cadastre.core.personal.ValueClass.STREET_ADDRESS;

import dev.cadastre.core.detection.Detection;
import dev.cadastre.core.personal.PersonNames;
import dev.cadastre.core.personal.Recogniser;
import dev.cadastre.core.personal.ValueClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts the rules together for one column of plain values. */
record Judge(Vocabulary vocabulary, Recogniser recogniser) {
    /** Below the usual least confidence, so that a team which counts these can still ask for them. */
    private static final double NO_PERSONS = 0.4;

    private static final Set<String> CONTACTS =
            names(PHONE, STREET_ADDRESS, POSTCODE, PRECISE_LOCATION, IP_ADDRESS, DEVICE_ID);
    static final Set<String> TRAITS = names(BIRTH_DATE, DEMOGRAPHIC, HEALTH, ETHNICITY, INCOME);

    /** Every detection, however weak. A class may come more than once. */
    List<Detection> judge(String name, Subject subject, Form form, List<String> texts) {
        List<Term> terms = vocabulary.read(name, subject.name());
        Tally tally = new Tally(texts, vocabulary);
        Recogniser finder = form == Form.FLAG || form == Form.TIME ? text -> List.of() : recogniser;
        Evidence column = new Evidence(
                terms, Owner.ofColumn(terms), subject, form, tally, new Sightings(tally, finder, vocabulary));
        List<Claim> claims = claims(name, column);
        List<Detection> found = new ArrayList<>();
        for (Claim claim : claims) {
            Detection named = isOtherName(claim, column) || isKeyOrCount(name, claim, column)
                    ? null
                    : NameRule.weigh(claim, column);
            if (named != null) {
                found.add(claim.teams() ? named : owned(named, column));
            }
        }
        ValueRule.recognised(column, true).forEach(each -> found.add(owned(each, column)));
        ValueRule.listed(column, vocabulary).forEach(each -> found.add(owned(each, column)));
        // Text about a thing may name someone's illness or phone, but an age in it is the thing's.
        ValueRule.recognised(column, false)
                .forEach(each -> found.add(each.valueClass().equals(DEMOGRAPHIC.name()) ? owned(each, column) : each));
        Detection people = ValueRule.people(
                column, claims.stream().anyMatch(claim -> claim.valueClass().equals(PERSON_NAME)));
        if (people != null) {
            found.add(people);
        }
        Detection houseNumber = NeighbourRule.houseNumber(name, column);
        if (houseNumber != null) {
            found.add(owned(houseNumber, column));
        }
        found.addAll(NeighbourRule.implied(column, claims.isEmpty() && found.isEmpty()));
        return found;
    }

    /** Whether the column is a bare name, and holds those of people. */
    boolean namesRowsAsPeople(String name, String table, List<String> texts) {
        return Subject.bare(vocabulary.read(name, table)).anyMatch(term -> term.isIn("person_name of people"))
                && new Tally(texts, vocabulary).mean(PersonNames::likelihood) >= 0.6;
    }

    /** Whether the name is that of a town, a job or the like, in a table about people. */
    boolean isQuasiIdentifier(String name, Subject subject) {
        List<Term> terms = vocabulary.read(name);
        return subject.concernsPeople()
                && subject.row() != Owner.ESTABLISHMENT
                && !terms.isEmpty()
                && (terms.get(terms.size() - 1).isIn("quasi")
                        || terms.get(terms.size() - 1).isIn("towns"));
    }

    /** A column called number or value takes its meaning from what it is in: passport.number. */
    private List<Claim> claims(String name, Evidence column) {
        List<Claim> claims = new ArrayList<>(Claim.in(column.name(), vocabulary));
        claims.addAll(Claim.byNeighbours(column.name(), column.subject()));
        if (column.endsIn("contents")
                && column.name().stream().allMatch(term -> term.isIn("contents") || term.isNeutral())) {
            List<Term> outer = vocabulary.read(column.subject().name() + " " + name);
            claims.addAll(Claim.in(
                            outer.stream()
                                    .filter(term -> !term.isIn("contents"))
                                    .toList(),
                            vocabulary)
                    .stream()
                    .filter(claim -> column.tally().isEmpty() || isBorneOut(claim, column))
                    .toList());
        }
        return claims;
    }

    private static boolean isBorneOut(Claim claim, Evidence column) {
        return Looks.isFact(claim.valueClass())
                ? column.subject().concernsPeople()
                : column.tally().share(Looks.of(claim.valueClass()).allows()) >= 0.6;
    }

    /** A bare name is that of the row, so it is a person's only where a row is a person. */
    private boolean isOtherName(Claim claim, Evidence column) {
        return claim.valueClass().equals(PERSON_NAME)
                && claim.needs() == Claim.Needs.PEOPLE
                && ((column.holder() != Owner.PERSON && !isFullName(claim))
                        || ValueRule.holdsOtherNames(column.tally(), vocabulary));
    }

    /** Small whole numbers under `address` are keys, and under a plural such as `medications` counts. */
    private static boolean isKeyOrCount(String name, Claim claim, Evidence column) {
        if (claim.teams()
                || claim.valueClass().equals(INCOME)
                || claim.valueClass().equals(DEMOGRAPHIC)) {
            return false;
        }
        Tally tally = column.tally();
        if (claim.valueClass().equals(STREET_ADDRESS)) {
            return tally.share(Looks.NUMBER) > 0.95
                    && column.name().stream().noneMatch(term -> term.isIn("street_address as number"));
        }
        return NameWords.ofValue(name).endsWith(NameWords.ofValue(claim.phrase()) + "s")
                && tally.distinct() > 2
                && tally.share(Looks.COUNT) > 0.95;
    }

    private static boolean isFullName(Claim claim) {
        return claim.phrase().contains(" ") && !claim.phrase().equals("display name");
    }

    /** A shop's phone and a product's gender are no person's. */
    private static Detection owned(Detection found, Evidence column) {
        if (TRAITS.contains(found.valueClass()) && NeighbourRule.listsOptions(column)) {
            return noPersons(found, " The table seems to list the possible values, and no people.");
        }
        Owner holder = column.holder();
        boolean named = column.owner() != Owner.UNKNOWN;
        boolean establishments = holder == Owner.ESTABLISHMENT && CONTACTS.contains(found.valueClass());
        boolean things = (holder == Owner.ESTABLISHMENT || holder == Owner.THING)
                && TRAITS.contains(found.valueClass())
                && !(named ? column.subject().clinical() : column.subject().concernsPeople());
        if (!establishments && !things) {
            return found;
        }
        return noPersons(
                found,
                " It seems to be that of " + (holder == Owner.THING ? "a thing" : "a firm, a place or a machine")
                        + ", not of a person.");
    }

    private static Detection noPersons(Detection found, String why) {
        return new Detection(
                found.valueClass(),
                found.level(),
                Math.min(NO_PERSONS, found.confidence()),
                found.share(),
                found.reason() + why);
    }

    private static Set<String> names(ValueClass... classes) {
        return Arrays.stream(classes).map(ValueClass::name).collect(Collectors.toSet());
    }
}
