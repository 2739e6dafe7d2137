package dev.cadastre.core.detect;

import dev.cadastre.core.detection.Detection;
import dev.cadastre.core.personal.ValueClass;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds what only the rest of the table gives away. */
final class NeighbourRule {
    private static final Set<Set<String>> SEXES = Set.of(Set.of("m", "f"), Set.of("m", "w"), Set.of("h", "f"));
    private static final List<String> NO_MEASURES = List.of("keys", "money", "towns", "quasi", "places", "calendar");

    private NeighbourRule() {}

    /** @param unexplained whether no other rule made anything of the column */
    static List<Detection> implied(Evidence column, boolean unexplained) {
        if (isHomeTown(column)) {
            return List.of(column.found(
                    ValueClass.STREET_ADDRESS,
                    0.55,
                    1,
                    "It is the town of a row that is a person, and so part of an address."));
        }
        if (unexplained && isSex(column)) {
            return List.of(column.found(
                    ValueClass.DEMOGRAPHIC,
                    0.55,
                    1,
                    "Its values are the letters for the sexes, and a row is a person."));
        }
        if (unexplained && isMeasure(column)) {
            return List.of(column.found(
                    ValueClass.HEALTH, 0.5, 1, "It is a measure or a grade among medical facts about people."));
        }
        return List.of();
    }

    /** A number between a street and its town is that of the house or the flat, whatever it is called. */
    static @Nullable Detection houseNumber(String name, Evidence column) {
        boolean inside = column.subject().layout().insideAddress().contains(name)
                && column.name().stream()
                        .allMatch(term -> term.isNeutral() || term.lists().isEmpty());
        double share = inside ? column.tally().share(Looks.HOUSE_NUMBER) : 0;
        return share >= 0.6
                ? column.found(
                        ValueClass.STREET_ADDRESS,
                        0.55,
                        share,
                        "It is a number between a street and its postcode or town.")
                : null;
    }

    /** In a list of options no value comes twice. */
    static boolean listsOptions(Evidence column) {
        Tally tally = column.tally();
        return column.subject().layout().options() && tally.total() > 1 && tally.distinct() == tally.total();
    }

    private static boolean isHomeTown(Evidence column) {
        return column.form() == Form.TEXT
                && column.subject().row() == Owner.PERSON
                && column.endsIn("towns")
                && column.name().stream()
                        .allMatch(term -> term.isIn("towns")
                                || term.isNeutral()
                                || term.isIn("people")
                                || term.isIn("street_address"));
    }

    private static boolean isSex(Evidence column) {
        return column.holder() == Owner.PERSON
                && column.tally().distinct() == 2
                && !column.subject().layout().lists().contains("sexes")
                && SEXES.contains(column.tally().counts().keySet().stream()
                        .map(value -> value.toLowerCase(Locale.ROOT))
                        .collect(Collectors.toSet()));
    }

    private static boolean isMeasure(Evidence column) {
        Tally tally = column.tally();
        return column.subject().layout().medical()
                && column.subject().concernsPeople()
                && column.form() != Form.TIME
                && (column.owner() == Owner.UNKNOWN || column.endsIn("health with"))
                && column.name().stream().noneMatch(term -> NO_MEASURES.stream().anyMatch(term::isIn))
                && tally.distinct() < tally.total()
                && (tally.isCategorical() || tally.share(Looks.NUMBER) > 0.9);
    }
}
