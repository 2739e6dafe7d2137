package dev.cadastre.core.access.diff;

import dev.cadastre.core.access.Guard;
import dev.cadastre.core.access.GuardedTable;
import dev.cadastre.core.access.Policy;
import dev.cadastre.core.access.Target;
import dev.cadastre.core.access.diff.AccessDiff.Change;
import dev.cadastre.core.access.diff.AccessDiff.Item;
import dev.cadastre.core.access.diff.AccessDiff.State;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameIndex;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.source.ObservedDataset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks both policies about every table, and puts equal answers together. */
final class Comparison {
    /** The one column of a table that is yet to come. */
    private static final Guard ANY_COLUMN = Guard.unknown("*");

    private final Revision before;
    private final Revision after;
    private final Map<DatasetName, ObservedDataset> observed;
    private final Cohorts cohorts;
    private final boolean hashingChanged;

    private record Felt(BitSet who, Effect effect) {}

    private record Found(Felt felt, Item item) {}

    Comparison(Revision before, Revision after, Map<DatasetName, ObservedDataset> observed) {
        this.before = before;
        this.after = after;
        this.observed = observed;
        this.cohorts = new Cohorts(before.policyOrNone(), after.policyOrNone());
        this.hashingChanged = !Objects.equals(
                before.policyOrNone().hashFunction(), after.policyOrNone().hashFunction());
    }

    List<Change> changes() {
        SortedSet<DatasetName> names = new TreeSet<>(observed.keySet());
        Stream.of(before, after)
                .flatMap(side -> side.governance().files().values().stream())
                .filter(file -> !file.dropped())
                .forEach(file -> names.add(file.dataset()));
        Map<Felt, List<Item>> items = new LinkedHashMap<>();
        Stream.concat(List.copyOf(names).parallelStream().map(this::ofTable).toList().stream(), ofTablesToCome(names))
                .flatMap(List::stream)
                .forEach(found -> items.computeIfAbsent(found.felt(), unused -> new ArrayList<>())
                        .add(found.item()));
        Map<BitSet, List<Party>> parties = new HashMap<>();
        return items.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparing((Felt felt) -> felt.effect().section())
                                .thenComparing(felt -> !felt.who().get(0))
                                .thenComparing(felt -> -felt.who().cardinality())
                                .thenComparing(felt -> felt.who().nextSetBit(0))
                                .thenComparing(felt -> felt.who().hashCode())
                                .thenComparing(felt -> felt.effect().aspect())))
                .map(each -> new Change(
                        parties.computeIfAbsent(each.getKey().who(), cohorts::parties),
                        each.getKey().effect(),
                        each.getValue()))
                .toList();
    }

    private List<Found> ofTable(DatasetName name) {
        ObservedDataset seen = observed.get(name);
        GuardedTable was = before.table(name, seen);
        GuardedTable is = after.table(name, seen);
        boolean planned =
                Stream.of(was, is).map(table -> table.target().file()).anyMatch(file -> file != null && file.planned());
        return compare(was, is, name.toString(), seen != null ? State.LIVE : planned ? State.PLANNED : State.UNSEEN);
    }

    /** A pattern that is new, gone or matches nothing yet changes access that no table shows. */
    private Stream<List<Found>> ofTablesToCome(Set<DatasetName> names) {
        Set<NamePattern> earlier = before.patterns().collect(Collectors.toSet());
        Set<NamePattern> later = after.patterns().collect(Collectors.toSet());
        NameIndex index = new NameIndex(names);
        return Stream.concat(after.patterns(), before.patterns())
                .distinct()
                .filter(pattern -> !earlier.contains(pattern)
                        || !later.contains(pattern)
                        || index.matching(pattern).isEmpty())
                .flatMap(pattern -> pattern.namesIn(after.project().sourceNames()).stream())
                .distinct()
                .filter(name -> !names.contains(name))
                .map(name -> compare(
                        toCome(name, before),
                        toCome(name, after),
                        name.source() + ":" + String.join(".", name.path()),
                        State.FUTURE));
    }

    private static GuardedTable toCome(DatasetName name, Revision side) {
        return new GuardedTable(
                Target.of(name, side.governance()),
                false,
                Map.of(ANY_COLUMN.name(), ANY_COLUMN),
                Map.of(),
                Set.of(),
                null);
    }

    private List<Found> compare(GuardedTable was, GuardedTable is, String dataset, State state) {
        boolean knownBefore =
                before.policy() != null && before.hasSourceOf(was.target().dataset());
        boolean knownAfter =
                after.policy() != null && after.hasSourceOf(is.target().dataset());
        Policy earlier = knownBefore ? cohorts.before() : Policy.NONE;
        Policy later = knownAfter ? cohorts.after() : Policy.NONE;
        Map<Map.Entry<Effect, List<String>>, BitSet> felt = new LinkedHashMap<>();
        boolean enforced = later.rollout().enforces(is.target());
        if (earlier.rollout().enforces(was.target()) != enforced && knownAfter) {
            // The first party is anyone.
            Effects.ofEnforcing(knownBefore, enforced, is)
                    .forEach((effect, columns) -> felt.put(Map.entry(effect, columns), BitSet.valueOf(new long[] {1})));
        }
        boolean changed = hashingChanged || !protectsAlike(was, is);
        for (Cohorts.Cohort cohort : cohorts.of(knownBefore ? was.target() : null, knownAfter ? is.target() : null)) {
            if (changed || cohort.differs()) {
                Effects.between(earlier.decide(cohort.example(), was), later.decide(cohort.example(), is))
                        .forEach((effect, columns) -> felt.computeIfAbsent(
                                        Map.entry(effect, columns), unused -> new BitSet())
                                .or(cohort.members()));
            }
        }
        return felt.entrySet().stream()
                .map(each -> new Found(
                        new Felt(each.getValue(), each.getKey().getKey()),
                        new Item(dataset, state, each.getKey().getValue())))
                .toList();
    }

    private static boolean protectsAlike(GuardedTable one, GuardedTable other) {
        return one.exists() == other.exists()
                && one.columns().equals(other.columns())
                && one.renamed().equals(other.renamed())
                && one.doubtful().equals(other.doubtful());
    }
}
