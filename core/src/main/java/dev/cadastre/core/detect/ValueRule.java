package dev.cadastre.core.detect;

import dev.cadastre.core.detection.Detection;
import dev.cadastre.core.personal.PersonNames;
import dev.cadastre.core.personal.Span;
import dev.cadastre.core.personal.ValueClass;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds classes from a column's values, whatever it is called. */
final class ValueRule {
    private static final double MOST = 0.8;
    /** What exports and anonymisers put between and after the parts of a name: Ada_Byron, Ada12 Byron7. */
    private static final Pattern DECORATION = Pattern.compile("_|(?<=\\p{Ll})\\d{1,4}\\b");

    private ValueRule() {}

    /** What the recognisers found. The whole values come apart, since only they can be a shop's own address. */
    static List<Detection> recognised(Evidence column, boolean whole) {
        List<Detection> found = new ArrayList<>();
        column.sightings()
                .convincing(
                        column.endsIn("codes") || column.endsIn("phone"),
                        column.subject().concernsPeople())
                .forEach((valueClass, all) -> {
                    Sightings.Group largest = all.get(0);
                    boolean namesOfThings = valueClass.equals(ValueClass.PERSON_NAME) && !mayMentionPeople(column);
                    // Streets are named after Parkinson too.
                    boolean inAddress = valueClass.equals(ValueClass.HEALTH) && column.endsIn("street_address");
                    if (largest.whole == whole && !namesOfThings && !inAddress) {
                        double share = column.sightings().share(all);
                        boolean certain = all.stream().anyMatch(group -> group.strength == Span.Strength.CERTAIN);
                        long count = Math.round(share * column.tally().total());
                        String reason = Words.number(count) + " of "
                                + Words.count(column.tally().total(), "value") + (count == 1 ? " holds " : " hold ")
                                + largest.form + (whole ? "." : ", inside longer text.");
                        double repeated = 1 - 1.0 / count;
                        found.add(column.found(
                                valueClass, (certain ? 0.7 : 0.55) + 0.14 * repeated + 0.15 * share, share, reason));
                    }
                });
        return found;
    }

    /** Columns whose values are nearly all words such as female or asthma. */
    static List<Detection> listed(Evidence column, Vocabulary vocabulary) {
        List<Detection> found = new ArrayList<>();
        Tally tally = column.tally();
        vocabulary.classes().forEach((list, valueClass) -> {
            String telling = list + " values";
            if (!tally.hasAnyIn(telling)) {
                return;
            }
            String weak = list + " weak values";
            double shown = tally.share(value -> tally.isIn(value, telling));
            double all = tally.share(value -> tally.isIn(value, telling) || tally.isIn(value, weak));
            long kinds = tally.counts().keySet().stream()
                    .filter(value -> tally.isIn(value, telling))
                    .count();
            if ((shown > 0 && all >= MOST) || (kinds >= 3 && all >= 0.3)) {
                found.add(column.found(valueClass, 0.5 + 0.3 * all, all, "Its values are words of this class."));
            }
        });
        return found;
    }

    /** Names of people, where the name of the column does not settle it. */
    static @Nullable Detection people(Evidence column, boolean namedSo) {
        Tally tally = column.tally();
        if (column.form() != Form.TEXT
                || tally.isEmpty()
                || tally.share(value -> tally.isIn(value, "answers")) >= MOST) {
            return null;
        }
        ToDoubleFunction<String> score = namedSo ? ValueRule::undecoratedLikelihood : PersonNames::likelihood;
        double likelihood = tally.mean(score);
        boolean role = column.endsIn("people") || column.endsIn("agents");
        Owner holder = column.holder();
        double needed;
        if (role) {
            needed = tally.share(ValueRule::mayBeFullName) >= MOST ? 0.33 : 0.45;
        } else if (namedSo && column.name().stream().anyMatch(term -> term.isIn("people at times"))) {
            needed = 0.55;
        } else if (column.owner() == Owner.THING
                || column.owner() == Owner.ESTABLISHMENT
                || column.endsIn("quasi")
                || column.endsIn("kinds")
                || column.endsIn("places")
                || column.endsIn("towns")) {
            needed = 0.9;
        } else if (holder == Owner.THING || holder == Owner.ESTABLISHMENT) {
            needed = column.subject().concernsPeople() ? 0.7 : 0.85;
        } else if (namedSo && hasContacts(column.subject()) && tally.share(PersonNames::isOrdinaryWords) < 0.2) {
            needed = 0.4;
        } else {
            needed = namedSo ? 0.55 : 0.65;
        }
        if (likelihood >= needed && (role || namedSo || tally.distinct() >= 3)) {
            return column.found(
                    ValueClass.PERSON_NAME,
                    0.35 + 0.55 * likelihood,
                    tally.share(value -> score.applyAsDouble(value) >= 0.5),
                    "Its values look like the names of people.");
        }
        if (!role) {
            return null;
        }
        double logins = tally.share(value -> Looks.HANDLE.test(value)
                && !Looks.HASH.test(value)
                && !tally.isIn(value, "roles")
                && value.chars().filter(Character::isDigit).count() * 3 <= value.length());
        if (logins >= 0.6 && tally.distinct() >= 3 && (column.endsIn("agents") || !tally.isCategorical())) {
            return column.found(
                    ValueClass.USER_NAME, 0.55, logins, "It is named for a person, and its values look like logins.");
        }
        return null;
    }

    /** Several words and no everyday one, as in the many names that the lists lack. */
    private static boolean mayBeFullName(String value) {
        return value.contains(" ") && PersonNames.likelihood(value) >= 0.35;
    }

    private static boolean hasContacts(Subject subject) {
        return subject.layout().mentions(ValueClass.EMAIL) || subject.layout().mentions(ValueClass.PHONE);
    }

    private static double undecoratedLikelihood(String value) {
        return PersonNames.likelihood(DECORATION.matcher(value).replaceAll(" ").strip());
    }

    /** Whether a column called name holds companies or categories, though its table is one of customers. */
    static boolean holdsOtherNames(Tally tally, Vocabulary vocabulary) {
        double companies =
                tally.share(value -> vocabulary.listsOf(lastWord(value)).contains("company forms"));
        double people = tally.share(value -> undecoratedLikelihood(value) >= 0.5);
        double ordinary = tally.share(PersonNames::isOrdinaryWords);
        return people < 0.2 && (companies >= 0.3 || ordinary >= 0.5 || tally.isCategorical());
    }

    /** Empty for a value of one word. Where words have no spaces between them, most have two characters. */
    private static String lastWord(String value) {
        if (NameWords.isUnspaced(value) && value.length() > 2) {
            return value.substring(value.length() - 2);
        }
        return value.contains(" ") ? value.substring(value.lastIndexOf(' ')) : "";
    }

    /** Titles, streets and product names borrow people's names. */
    private static boolean mayMentionPeople(Evidence column) {
        Tally tally = column.tally();
        boolean sentences =
                tally.mean(value -> value.chars().filter(each -> each == ' ').count()) >= 3
                        && tally.mean(value -> (double) value.chars()
                                                .filter(Character::isLetter)
                                                .count()
                                        / value.length())
                                >= 0.62;
        boolean address = column.name().stream().anyMatch(term -> term.isIn("street_address"));
        boolean ofThings = column.holder() == Owner.THING || column.holder() == Owner.ESTABLISHMENT;
        return sentences && !address && (column.subject().concernsPeople() || !ofThings);
    }
}
