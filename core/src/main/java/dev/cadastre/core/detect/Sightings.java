package dev.cadastre.core.detect;

import dev.cadastre.core.personal.Recogniser;
import dev.cadastre.core.personal.Span;
import dev.cadastre.core.personal.ValueClass;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the recognisers found in a column's values, and how much of it is more than chance. */
final class Sightings {
    private static final double MOST = 0.8;
    private static final int FEWEST_CHECKSUMS = 8;
    private static final int FEWEST_CARDS = 3;
    private static final int FEWEST_POSITIONS = 3;
    private static final Set<ValueClass> WITH_CHECKSUMS =
            Set.of(ValueClass.CARD, ValueClass.GOVERNMENT_ID, ValueClass.BANK_ACCOUNT, ValueClass.DEVICE_ID);
    private static final Pattern DIGITS = Pattern.compile("\\d{7,}");

    private static final Pattern PROSE = Pattern.compile("\\p{Ll}{2},? \\p{L}{1,20} \\p{Ll}{2}");

    /** Values in which one form was found, in one way. */
    static final class Group {
        final ValueClass valueClass;
        final String form;
        final Span.Strength strength;
        final boolean whole;
        private final Set<String> values = new HashSet<>();
        private final Set<String> found = new HashSet<>();

        private Group(Key key) {
            valueClass = key.valueClass;
            form = key.form;
            strength = key.strength;
            whole = key.whole;
        }
    }

    private record Key(ValueClass valueClass, String form, Span.Strength strength, boolean whole) {}

    private final Tally tally;
    private final Map<Key, Group> groups = new LinkedHashMap<>();

    Sightings(Tally tally, Recogniser recogniser, Vocabulary vocabulary) {
        this.tally = tally;
        for (String value : tally.counts().keySet()) {
            for (Span span : recogniser.find(value)) {
                String found = value.substring(span.start(), span.end());
                if (isRoleMailbox(span, found, vocabulary)) {
                    continue;
                }
                boolean bareNumber = ValueClass.BUILT_IN.contains(span.valueClass()) && Looks.NUMBER.test(value);
                Key key = new Key(
                        span.valueClass(),
                        span.form(),
                        bareNumber ? Span.Strength.POSSIBLE : span.strength(),
                        found.length() >= MOST * value.length());
                Group group = groups.computeIfAbsent(key, Group::new);
                group.values.add(value);
                group.found.add(found);
            }
        }
    }

    /** The share of the values that hold the class, however weakly. */
    double share(ValueClass valueClass) {
        return share(groups.values().stream()
                .filter(group -> group.valueClass.equals(valueClass))
                .toList());
    }

    double share(List<Group> some) {
        return some.isEmpty() ? 0 : tally.share(value -> some.stream().anyMatch(group -> group.values.contains(value)));
    }

    /**
     * The groups that need no name, the largest of each class first.
     *
     * @param code whether the column is named as a code or a phone number, which often looks like something else
     * @param ofPeople whether the rows concern people, whose notes are apt to say how to reach them
     */
    Map<ValueClass, List<Group>> convincing(boolean code, boolean ofPeople) {
        return groups.values().stream()
                .filter(group -> isConvincing(group, code) || (!code && isContactInProse(group, ofPeople)))
                .sorted(Comparator.comparing((Group group) -> -group.values.size())
                        .thenComparing(group -> group.form))
                .collect(Collectors.groupingBy(group -> group.valueClass, LinkedHashMap::new, Collectors.toList()));
    }

    private boolean isConvincing(Group group, boolean code) {
        if (!ValueClass.BUILT_IN.contains(group.valueClass) || group.form.contains("team's")) {
            return true;
        }
        return switch (group.strength) {
            // A version, or a French phone number, can be a valid IP address.
            case CERTAIN -> !(code && group.whole && group.valueClass.equals(ValueClass.IP_ADDRESS));
            case LIKELY -> !code && (group.whole ? isLikelyWhole(group) : isLikelyInText(group));
            case POSSIBLE ->
                group.valueClass.equals(ValueClass.PRECISE_LOCATION)
                        ? !code && group.found.size() >= FEWEST_POSITIONS
                        : isBeyondChance(group, code);
        };
    }

    /** Among words, a phone number or a street is seldom a code that only looks like one, so fewer will do. */
    private static boolean isContactInProse(Group group, boolean ofPeople) {
        boolean phone = group.valueClass.equals(ValueClass.PHONE);
        if (group.whole
                || group.strength != Span.Strength.LIKELY
                || !(phone || (ofPeople && group.valueClass.equals(ValueClass.STREET_ADDRESS)))) {
            return false;
        }
        return group.values.stream().filter(PROSE.asPredicate()).count() >= (phone && ofPeople ? 1 : 2);
    }

    /** One code in a hundred may look like a postcode. It counts when most of the same shape do. */
    private boolean isLikelyWhole(Group group) {
        // Streets have no one shape, and many lack the number or the kind that the rules need.
        if (group.valueClass.equals(ValueClass.STREET_ADDRESS)
                && group.found.size() >= 3
                && share(firm(group)) >= 0.15) {
            return true;
        }
        return !group.valueClass.equals(ValueClass.PERSON_NAME)
                && isRepeated(group)
                && shareOfItsShape(group, firm(group)) >= 0.6;
    }

    /** A name or a medical term may be an everyday word too. One that keeps coming back probably is. */
    private boolean isLikelyInText(Group group) {
        boolean names = group.valueClass.equals(ValueClass.PERSON_NAME);
        if (!names && !group.valueClass.equals(ValueClass.HEALTH)) {
            return isRepeated(group);
        }
        return isRepeated(group)
                && group.found.size() >= Math.min(3, group.values.size())
                && (!names || share(List.of(group)) >= 0.05);
    }

    private boolean isRepeated(Group group) {
        List<Group> firm = firm(group);
        return firm.stream().mapToInt(other -> other.found.size()).sum() >= 3 || share(firm) >= 0.05;
    }

    /** One number in ten passes a checksum by chance. It counts when nearly all numbers of that length do. */
    private boolean isBeyondChance(Group group, boolean code) {
        if (!WITH_CHECKSUMS.contains(group.valueClass)) {
            return false;
        }
        boolean card = group.valueClass.equals(ValueClass.CARD);
        List<Group> alike = sameClass(group)
                .filter(other -> card || other.form.equals(group.form))
                .toList();
        Set<String> passed =
                alike.stream().flatMap(other -> other.found.stream()).collect(Collectors.toSet());
        if (passed.size() < (card && !code ? FEWEST_CARDS : FEWEST_CHECKSUMS)) {
            return false;
        }
        if (group.whole) {
            return shareOfItsShape(group, alike) >= MOST;
        }
        Set<Integer> lengths = group.found.stream().map(String::length).collect(Collectors.toSet());
        List<String> numbers = tally.counts().keySet().stream()
                .flatMap(value -> DIGITS.matcher(value).results().map(run -> run.group()))
                .filter(run -> lengths.contains(run.length()))
                .distinct()
                .toList();
        return numbers.stream().filter(passed::contains).count() >= Math.max(FEWEST_CARDS, MOST * numbers.size());
    }

    /** Of the values that are shaped like the group's, the share that is in one of the others. */
    private double shareOfItsShape(Group group, List<Group> others) {
        Set<List<Long>> shapes = group.values.stream().map(Sightings::shape).collect(Collectors.toSet());
        return tally.counts().keySet().stream()
                .filter(value -> shapes.contains(shape(value)))
                .mapToInt(value -> others.stream().anyMatch(other -> other.values.contains(value)) ? 1 : 0)
                .average()
                .orElse(0);
    }

    private List<Group> firm(Group group) {
        return sameClass(group)
                .filter(other -> other.strength != Span.Strength.POSSIBLE)
                .toList();
    }

    private Stream<Group> sameClass(Group group) {
        return groups.values().stream().filter(other -> other.valueClass.equals(group.valueClass));
    }

    private static boolean isRoleMailbox(Span span, String found, Vocabulary vocabulary) {
        int at = found.indexOf('@');
        return span.valueClass().equals(ValueClass.EMAIL)
                && at > 0
                && vocabulary.listsOf(found.substring(0, at)).contains("roles");
    }

    /** How many digits and letters a value has. */
    private static List<Long> shape(String value) {
        return List.of(
                value.chars().filter(Character::isDigit).count(),
                value.chars().filter(Character::isLetter).count());
    }
}
