package dev.cadastre.core.detect;

import dev.cadastre.core.detection.Detection;
import dev.cadastre.core.personal.ValueClass;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Weighs what a column's name claims against its type, its table and its values. */
final class NameRule {
    private static final double MOST = 0.6;
    private static final double SOME = 0.3;

    private NameRule() {}

    static @Nullable Detection weigh(Claim claim, Evidence column) {
        ValueClass valueClass = claim.valueClass();
        String says = "Its name says \"" + claim.phrase() + "\"";
        if (claim.teams() && claim.needs() == Claim.Needs.NOTHING) {
            return new Detection(
                    valueClass.name(), valueClass.level(), 0.9, null, says + ", which the team has listed.");
        }
        Looks.Look look = Looks.of(valueClass);
        Tally tally = column.tally();
        if (!look.forms().contains(column.form()) || (!Looks.isFact(valueClass) && holdsAnswers(claim, tally))) {
            return null;
        }
        double shown = Math.max(column.sightings().share(valueClass), tally.share(showing(claim, look, column)));
        boolean enough = switch (claim.needs()) {
            case NOTHING, NEIGHBOURS -> true;
            case PEOPLE -> column.isOfPeople();
            case PATIENTS ->
                column.subject().clinical() && column.owner() != Owner.THING && column.owner() != Owner.ESTABLISHMENT;
            case VALUES -> false;
        };
        if (!enough) {
            boolean isName = valueClass.equals(ValueClass.PERSON_NAME);
            return shown < MOST || isName
                    ? null
                    : column.found(valueClass, 0.5 + 0.35 * shown, shown, says + ", and the values agree.");
        }
        boolean clear = claim.needs() == Claim.Needs.NOTHING;
        if (!clear) {
            says += claim.needs() == Claim.Needs.NEIGHBOURS
                    ? " beside names of this class"
                    : " where the subject is people";
        }
        if (tally.isEmpty()) {
            return column.found(valueClass, clear ? 0.7 : 0.55, 0, says + ". There was no value to look at.");
        }
        if (claim.disguised() || (clear && tally.share(Looks.HASH) >= MOST)) {
            return column.found(
                    valueClass, clear ? 0.75 : 0.55, 1, says + ", and the values are hashed or otherwise disguised.");
        }
        double allowed = Math.max(shown, tally.share(allowing(claim, look)));
        if (allowed >= (clear ? SOME : MOST)) {
            return column.found(
                    valueClass,
                    (clear ? 0.65 : 0.45) + 0.2 * allowed + 0.14 * shown,
                    allowed,
                    says + ", and the values fit.");
        }
        // The name of a row that is a person stands for that person, however it is written.
        return clear || valueClass.equals(ValueClass.PERSON_NAME) ? doubted(claim, column, says) : null;
    }

    /** A flag that is stored as text or as a number. Initials are single letters too. */
    private static boolean holdsAnswers(Claim claim, Tally tally) {
        return !claim.phrase().contains("initial")
                && tally.total() > 1
                && tally.share(value -> tally.isIn(value, "answers")) > 0.95;
    }

    private static Predicate<String> showing(Claim claim, Looks.Look look, Evidence column) {
        if (claim.needs() == Claim.Needs.PEOPLE
                && column.endsIn("ages")
                && column.tally().share(Looks.AGE) > 0.98) {
            return Looks.ADULT_AGE;
        }
        // A position or a point needs both coordinates, since one alone is any number.
        return claim.phrase().equals("long") ? Looks.ONE_COORDINATE : look.shows();
    }

    private static Predicate<String> allowing(Claim claim, Looks.Look look) {
        boolean unclearIncome = claim.valueClass().equals(ValueClass.INCOME) && claim.needs() != Claim.Needs.NOTHING;
        return unclearIncome ? Looks::isAmount : look.allows();
    }

    /** A clear name over values that do not fit it. Varied text may be a form that nobody foresaw, so it still counts. */
    private static Detection doubted(Claim claim, Evidence column, String says) {
        Tally tally = column.tally();
        boolean varied = !tally.isCategorical() && tally.share(Looks.NUMBER) < MOST;
        if (varied
                && claim.valueClass().equals(ValueClass.EMAIL)
                && tally.share(Looks.HANDLE) >= MOST
                && tally.share(value -> value.contains(".")) < 1) {
            return column.found(
                    ValueClass.USER_NAME,
                    0.7,
                    tally.share(Looks.HANDLE),
                    says + ", and the values look like logins, with no domain.");
        }
        // Many other things have an address or a position.
        boolean widelyUsed = claim.valueClass().equals(ValueClass.STREET_ADDRESS)
                || claim.valueClass().equals(ValueClass.PRECISE_LOCATION);
        return column.found(
                claim.valueClass(), varied && !widelyUsed ? 0.5 : 0.3, 0, says + ", but the values do not look so.");
    }
}
