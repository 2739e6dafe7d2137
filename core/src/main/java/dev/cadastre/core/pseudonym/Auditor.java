package dev.cadastre.core.pseudonym;

import dev.cadastre.core.access.Access;
import dev.cadastre.core.access.Grant;
import dev.cadastre.core.access.GrantIndex;
import dev.cadastre.core.access.Group;
import dev.cadastre.core.access.GuardedEstate;
import dev.cadastre.core.access.GuardedTable;
import dev.cadastre.core.access.Masking;
import dev.cadastre.core.access.Policy;
import dev.cadastre.core.access.Principal;
import dev.cadastre.core.access.RowFilter;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.source.ObservedDataset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds who can re-identify through one table. People with the same grants are decided once, and so are their grants
 * for each set of tables that the same grants select, so the work does not grow as users times tables.
 */
final class Auditor {
    private final Policy policy;
    private final Trail trail;
    private final Seen resolver;
    private final List<Grant> grants;
    private final GrantIndex grantIndex;
    private final Map<String, BitSet> grantsByGroup = new HashMap<>();
    private final Map<BitSet, List<Seen>> tablesByGrants = new LinkedHashMap<>();
    private final Map<Question, List<Exposure.Reading>> answers = new HashMap<>();

    private record Seen(GuardedTable guarded, ObservedDataset table, List<Carrier> carriers) {}

    /** All that a decision depends on: some grants, and which of their filters' attributes are there. */
    private record Profile(BitSet grants, Set<String> attributes) {}

    private record Question(BitSet selecting, Profile profile, Set<Sight> ofId) {}

    private record Someone(Exposure.Kind kind, String name, Principal who) {}

    private Auditor(GuardedEstate guarded, Trail trail, ObservedDataset resolving) {
        this.policy = guarded.policy();
        this.trail = trail;
        this.resolver = new Seen(guarded.table(resolving.name()), resolving, List.of());
        this.grants = policy.groups().values().stream()
                .flatMap(group -> group.grants().stream())
                .filter(Grant::reads)
                .toList();
        this.grantIndex = new GrantIndex(grants);
        BitSet relevant = selecting(resolver);
        trail.byDataset().forEach((name, carriers) -> {
            ObservedDataset table = guarded.estate().observed().get(name);
            if (table != null && !name.equals(resolving.name())) {
                Seen seen = new Seen(guarded.table(name), table, carriers);
                BitSet selecting = selecting(seen);
                relevant.or(selecting);
                tablesByGrants
                        .computeIfAbsent(selecting, unused -> new ArrayList<>())
                        .add(seen);
            }
        });
        relevant.stream()
                .forEach(index -> grantsByGroup
                        .computeIfAbsent(grants.get(index).group(), unused -> new BitSet())
                        .set(index));
    }

    static Audit.Id audit(GuardedEstate guarded, Trail trail, List<String> doubts) {
        ObservedDataset resolving = guarded.estate().observed().get(trail.resolver());
        return resolving == null
                ? new Audit.Id(trail.id(), List.of(), List.of(), List.of(), doubts)
                : new Auditor(guarded, trail, resolving).audit(doubts);
    }

    private Audit.Id audit(List<String> doubts) {
        Map<Profile, List<Someone>> alike = new LinkedHashMap<>();
        everyone()
                .forEach(one -> alike.computeIfAbsent(profileOf(one), unused -> new ArrayList<>())
                        .add(one));
        List<Exposure> exposures = new ArrayList<>();
        List<String> seeing = new ArrayList<>();
        List<String> reading = new ArrayList<>();
        alike.forEach((profile, people) -> {
            Principal who = people.get(0).who();
            Access access = policy.decide(who, Opening.placeholders(profile.attributes()), resolver.guarded());
            List<Exposure.Personal> personal = personal(access);
            List<String> groups = people.stream()
                    .filter(one -> one.kind() == Exposure.Kind.GROUP)
                    .map(Someone::name)
                    .toList();
            if (personal.isEmpty()) {
                if (!groups.isEmpty()
                        && !readings(who, profile, Set.of(Sight.CLEAR)).isEmpty()) {
                    reading.addAll(groups);
                }
                return;
            }
            List<List<Exposure.Reading>> batches = readings(who, profile, sightOfId(access));
            if (batches.isEmpty()) {
                seeing.addAll(groups);
            } else {
                exposures.add(new Exposure(readers(people), Opening.of(access), personal, batches));
            }
        });
        exposures.sort(Comparator.comparing(exposure -> !exposure.isCertain()));
        return new Audit.Id(trail.id(), exposures, seeing, reading, doubts);
    }

    private List<Someone> everyone() {
        List<Someone> all = new ArrayList<>();
        all.add(new Someone(Exposure.Kind.ANYONE, Group.EVERYONE, Principal.of(Group.EVERYONE)));
        policy.users().forEach(user -> all.add(new Someone(Exposure.Kind.USER, user, Principal.of(user))));
        for (Group group : policy.groups().values()) {
            if (group.members().isEmpty()) {
                all.add(new Someone(
                        Exposure.Kind.GROUP, group.name(), new Principal(Group.EVERYONE, Set.of(group.name()))));
            }
        }
        return all;
    }

    /** A member of the engine's group may have any attribute. */
    private Profile profileOf(Someone one) {
        BitSet held = new BitSet();
        policy.groupsOf(one.who()).forEach(group -> held.or(grantsByGroup.getOrDefault(group.name(), new BitSet())));
        Map<String, List<String>> own = policy.attributesOf(one.who().user());
        return profile(
                held,
                name -> one.kind() == Exposure.Kind.GROUP
                        || !own.getOrDefault(name, List.of()).isEmpty());
    }

    private Profile profile(BitSet held, Predicate<String> hasAttribute) {
        Set<String> attributes = new HashSet<>();
        for (int index = held.nextSetBit(0); index >= 0; index = held.nextSetBit(index + 1)) {
            RowFilter filter = grants.get(index).rows();
            if (filter != null) {
                filter.attributes().stream().filter(hasAttribute).forEach(attributes::add);
            }
        }
        return new Profile(held, attributes);
    }

    private BitSet selecting(Seen table) {
        return grantIndex.applyingTo(table.guarded().target());
    }

    private List<Exposure.Reader> readers(List<Someone> people) {
        return people.stream()
                .map(one -> new Exposure.Reader(
                        one.kind(),
                        one.name(),
                        one.kind() == Exposure.Kind.USER
                                ? Opening.rowsOf(policy.decide(one.who(), resolver.guarded()))
                                : null))
                .toList();
    }

    /** The ID names nobody, even where it is itself classified as personal. */
    private List<Exposure.Personal> personal(Access access) {
        List<ColumnPath> ids = trail.id().certain();
        return resolver.guarded().columns().values().stream()
                .filter(guard -> !guard.level().letsValuesOut()
                        && !ids.contains(ColumnPath.of(guard.name()))
                        && Sight.shows(access, guard.name()))
                .map(guard -> {
                    Masking masking = access.enforced() ? access.masking(guard.name()) : null;
                    return new Exposure.Personal(guard, masking == null ? null : Opening.written(masking.shownWhere()));
                })
                .toList();
    }

    /** An ID that no column is known for may be any that is shown. */
    private Set<Sight> sightOfId(Access access) {
        return trail.id().columns().isEmpty()
                ? Set.of(Sight.CLEAR)
                : trail.id().columns().stream()
                        .map(candidate -> Sight.of(access, candidate.column(), resolver.table()))
                        .collect(Collectors.toSet());
    }

    private List<List<Exposure.Reading>> readings(Principal who, Profile profile, Set<Sight> ofId) {
        List<List<Exposure.Reading>> batches = new ArrayList<>();
        tablesByGrants.forEach((selecting, tables) -> {
            BitSet applying = (BitSet) selecting.clone();
            applying.and(profile.grants());
            Profile here = profile(applying, profile.attributes()::contains);
            List<Exposure.Reading> batch = answers.computeIfAbsent(
                    new Question(selecting, here, ofId), unused -> decide(who, here, ofId, tables));
            if (!batch.isEmpty()) {
                batches.add(batch);
            }
        });
        return batches;
    }

    private List<Exposure.Reading> decide(Principal who, Profile profile, Set<Sight> ofId, List<Seen> tables) {
        Map<String, List<String>> attributes = Opening.placeholders(profile.attributes());
        List<Exposure.Reading> readings = new ArrayList<>();
        for (Seen table : tables) {
            Access access = policy.decide(who, attributes, table.guarded());
            List<Exposure.Join> joins = new ArrayList<>(1);
            for (Carrier carrier : table.carriers()) {
                Link link = Link.of(carrier, Sight.of(access, carrier.column().column(), table.table()), ofId);
                if (link != null) {
                    joins.add(new Exposure.Join(carrier, link));
                }
            }
            if (!joins.isEmpty()) {
                readings.add(new Exposure.Reading(Opening.of(access), joins));
            }
        }
        return readings;
    }
}
