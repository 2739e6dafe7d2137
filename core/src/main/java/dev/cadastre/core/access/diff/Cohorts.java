package dev.cadastre.core.access.diff;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.access.Grant;
import dev.cadastre.core.access.GrantIndex;
import dev.cadastre.core.access.Group;
import dev.cadastre.core.access.Policy;
import dev.cadastre.core.access.Principal;
import dev.cadastre.core.access.Right;
import dev.cadastre.core.access.RowFilter;
import dev.cadastre.core.access.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the parties into those for whom a table's decisions must come out alike, so that one of each is asked. Any
 * thread may use it.
 */
final class Cohorts {
    private final List<Party> parties = new ArrayList<>();
    private final Side before;
    private final Side after;
    private final Map<Holdings, BitSet> byHoldings = new LinkedHashMap<>();
    private final Map<List<BitSet>, List<Cohort>> byReach = new ConcurrentHashMap<>();

    /**
     * @param members their positions among the parties
     * @param differs false when only a change to the table can change their decision
     */
    record Cohort(Principal example, BitSet members, boolean differs) {}

    /** @param self set where a spill may turn on who the user is */
    private record Holdings(
            Held before, Held after, @Nullable Party self) {}

    private record Held(BitSet grants, Map<String, List<String>> attributes) {}

    /** What some grants give, whichever group has them and however they select. */
    private record Terms(Set<Integer> kinds, Map<String, List<String>> attributes) {}

    /** One policy, with its grants numbered. */
    private static final class Side {
        final Policy policy;
        final List<Grant> grants = new ArrayList<>();
        final GrantIndex grantIndex;
        final List<Integer> kinds = new ArrayList<>();
        final Map<String, Integer> firstOfGroup = new HashMap<>();

        Side(Policy policy, Map<List<Object>, Integer> knownKinds) {
            this.policy = policy;
            for (Group group : policy.groups().values()) {
                firstOfGroup.put(group.name(), grants.size());
                grants.addAll(group.grants());
            }
            grantIndex = new GrantIndex(grants);
            for (Grant grant : grants) {
                List<Object> kind = List.of(
                        grant.can(), grant.sees(), grant.unmask(), grant.mask(), Optional.ofNullable(grant.rows()));
                knownKinds.putIfAbsent(kind, knownKinds.size());
                kinds.add(knownKinds.get(kind));
            }
        }

        Held heldBy(Principal who) {
            BitSet held = new BitSet();
            for (Group group : policy.groupsOf(who)) {
                int first = requireNonNull(firstOfGroup.get(group.name()));
                held.set(first, first + group.grants().size());
            }
            return new Held(held, attributesUsed(held, policy.attributesOf(who.user())));
        }

        boolean maySpill(Held held) {
            return held.grants().stream().mapToObj(grants::get).anyMatch(Grant::mayShowPersonalData)
                    && writes(held.grants());
        }

        boolean writes(BitSet some) {
            return some.stream()
                    .mapToObj(grants::get)
                    .anyMatch(grant -> !grant.can().equals(Set.of(Right.READ)));
        }

        BitSet reaching(@Nullable Target target) {
            return target == null ? new BitSet() : grantIndex.applyingTo(target);
        }

        Terms terms(BitSet some, Held held) {
            return new Terms(
                    some.stream().mapToObj(kinds::get).collect(Collectors.toSet()),
                    attributesUsed(some, held.attributes()));
        }

        private Map<String, List<String>> attributesUsed(BitSet some, Map<String, List<String>> attributes) {
            Map<String, List<String>> used = new HashMap<>();
            some.stream()
                    .mapToObj(grants::get)
                    .flatMap(Cohorts::attributesOf)
                    .forEach(name -> used.put(name, attributes.getOrDefault(name, List.of())));
            return used;
        }
    }

    Cohorts(Policy earlier, Policy later) {
        SortedSet<String> users = new TreeSet<>(earlier.users());
        users.addAll(later.users());
        Map<List<Object>, Integer> kinds = new HashMap<>();
        this.before = new Side(withPlaces(earlier, later, users), kinds);
        this.after = new Side(withPlaces(later, earlier, users), kinds);
        listParties(users);
        for (int index = 0; index < parties.size(); index++) {
            Party party = parties.get(index);
            Held was = before.heldBy(party.principal());
            Held is = after.heldBy(party.principal());
            byHoldings
                    .computeIfAbsent(
                            new Holdings(was, is, before.maySpill(was) || after.maySpill(is) ? party : null),
                            unused -> new BitSet())
                    .set(index);
        }
    }

    /** The earlier policy, in which an attribute that has not changed stands as its place: {@code ${user.region}}. */
    Policy before() {
        return before.policy;
    }

    Policy after() {
        return after.policy;
    }

    List<Party> parties(BitSet members) {
        return members.stream().mapToObj(parties::get).toList();
    }

    /** Those with a grant on a dataset. It is null on a side that lacks its source. */
    List<Cohort> of(@Nullable Target earlier, @Nullable Target later) {
        return byReach.computeIfAbsent(
                List.of(before.reaching(earlier), after.reaching(later)), reach -> sort(reach.get(0), reach.get(1)));
    }

    private List<Cohort> sort(BitSet reachedBefore, BitSet reachedAfter) {
        Map<List<Object>, Cohort> cohorts = new LinkedHashMap<>();
        byHoldings.forEach((holdings, members) -> {
            BitSet was = both(holdings.before().grants(), reachedBefore);
            BitSet is = both(holdings.after().grants(), reachedAfter);
            if (!was.isEmpty() || !is.isEmpty()) {
                Terms earlier = before.terms(was, holdings.before());
                Terms later = after.terms(is, holdings.after());
                Optional<Party> self =
                        Optional.ofNullable(before.writes(was) || after.writes(is) ? holdings.self() : null);
                cohorts.computeIfAbsent(
                                List.of(earlier, later, self),
                                unused -> new Cohort(
                                        parties.get(members.nextSetBit(0)).principal(),
                                        new BitSet(),
                                        self.isPresent() || !earlier.equals(later)))
                        .members()
                        .or(members);
            }
        });
        return List.copyOf(cohorts.values());
    }

    private void listParties(SortedSet<String> users) {
        parties.add(Party.ANYONE);
        users.forEach(user -> parties.add(new Party(user, null)));
        List<Group> groups = Stream.of(before, after)
                .flatMap(side -> side.policy.groups().values().stream())
                .filter(group -> !group.members().contains(Group.EVERYONE))
                .toList();
        groups.stream().map(Group::name).distinct().sorted().forEach(group -> parties.add(new Party(null, group)));
        // A user may be in the file only to have attributes for a group that the engine keeps.
        Set<Party> attributed = new LinkedHashSet<>();
        for (Group group : groups) {
            List<String> used = group.members().isEmpty()
                    ? group.grants().stream()
                            .flatMap(Cohorts::attributesOf)
                            .distinct()
                            .toList()
                    : List.of();
            for (String attribute : used) {
                users.stream()
                        .filter(user -> !Objects.equals(
                                before.policy.attributesOf(user).get(attribute),
                                after.policy.attributesOf(user).get(attribute)))
                        .forEach(user -> attributed.add(new Party(user, group.name())));
            }
        }
        parties.addAll(attributed);
    }

    /** Otherwise a filter by each user's name would make a change of its own for each of them. */
    private static Policy withPlaces(Policy policy, Policy other, Set<String> users) {
        Map<String, Map<String, List<String>>> attributes = new HashMap<>();
        for (String user : Stream.concat(
                        users.stream(), Stream.of(Party.ANYONE.principal().user()))
                .toList()) {
            Map<String, List<String>> own = new HashMap<>(policy.attributesOf(user));
            Map<String, List<String>> others = other.attributesOf(user);
            own.replaceAll((name, values) ->
                    !values.isEmpty() && Set.copyOf(values).equals(Set.copyOf(others.getOrDefault(name, List.of())))
                            ? placeOf(name)
                            : values);
            attributes.put(user, own);
        }
        attributes.put(
                Party.ENGINE_MEMBER,
                policy.groups().values().stream()
                        .flatMap(group -> group.grants().stream())
                        .flatMap(Cohorts::attributesOf)
                        .distinct()
                        .collect(Collectors.toMap(name -> name, Cohorts::placeOf)));
        return policy.withAttributes(attributes);
    }

    private static List<String> placeOf(String attribute) {
        return List.of(RowFilter.placeOf(attribute));
    }

    private static Stream<String> attributesOf(Grant grant) {
        return grant.rows() == null ? Stream.empty() : grant.rows().attributes().stream();
    }

    private static BitSet both(BitSet one, BitSet other) {
        BitSet both = (BitSet) one.clone();
        both.and(other);
        return both;
    }
}
