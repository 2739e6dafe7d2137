package dev.cadastre.core.opa;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import dev.cadastre.core.access.Audiences;
import dev.cadastre.core.access.Grant;
import dev.cadastre.core.access.Group;
import dev.cadastre.core.access.Mask;
import dev.cadastre.core.access.Policy;
import dev.cadastre.core.access.Principal;
import dev.cadastre.core.access.Rollout;
import dev.cadastre.core.access.RowFilter;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.text.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** access.yaml, as data. */
final class PolicyFacts {
    private static final List<NamePattern> ANY_NAME = List.of(NamePattern.parse("*"));

    private final Policy policy;
    private final SortedSet<String> sources;
    private final List<Grant> grants;
    private final IdentityHashMap<Grant, String> ids = new IdentityHashMap<>();

    PolicyFacts(Policy policy, Set<String> sources) {
        this.policy = policy;
        this.sources = new TreeSet<>(sources);
        this.grants = grantsOf(policy.groups().values());
        // Of one length, so that they sort in the file's order.
        String digits = "%0" + Integer.toString(grants.size()).length() + "d";
        grants.forEach(grant -> ids.put(grant, String.format(Locale.ROOT, digits, ids.size())));
    }

    List<Grant> grants() {
        return grants;
    }

    String idOf(Grant grant) {
        return requireNonNull(ids.get(grant));
    }

    List<String> idsOf(List<Grant> among, Predicate<Grant> test) {
        return among.stream().filter(test).map(this::idOf).toList();
    }

    /** Leaves out the grants that can select nothing in the namespace, to save asking each about each table. */
    List<Grant> near(String source, Collection<List<String>> spellings) {
        return grants.stream()
                .filter(grant -> datasetsOf(grant).stream()
                        .anyMatch(pattern -> pattern.matchesSource(source)
                                && spellings.stream().anyMatch(pattern::mayMatchInside)))
                .toList();
    }

    Map<String, Object> json() {
        Map<String, Object> byId = new TreeMap<>();
        grants.forEach(grant -> byId.put(idOf(grant), json(grant)));
        Map<String, Object> groups = new TreeMap<>();
        policy.groups().forEach((name, group) -> groups.put(name, idsOf(group.grants(), any -> true)));
        List<Grant> everyones = grantsOf(policy.groupsOf(Principal.of(Audiences.UNLISTED)));
        Map<String, Object> users = new TreeMap<>();
        policy.users().forEach(user -> users.put(user, user(user)));
        Rollout rollout = policy.rollout();
        return new TreeMap<>(Map.of(
                "grants", byId,
                "groups", groups,
                "users", users,
                "everyone", idsOf(everyones, any -> true),
                "rollout",
                        Json.object()
                                .with("audit", json(rollout.audit()))
                                .with("enforce", json(rollout.enforced()))
                                .with("enforces_anything", !rollout.enforcesNothing())));
    }

    /** Its place in facts.special.masks. */
    static int strength(Mask mask) {
        return List.of(Mask.values()).indexOf(mask);
    }

    /** Its texts, and between them the attributes to fill in. */
    static List<Object> parts(RowFilter filter, Function<RowFilter.Word, String> spelling) {
        List<Object> parts = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (RowFilter.Part part : filter.parts()) {
            if (part instanceof RowFilter.Attribute attribute) {
                parts.add(text.toString());
                parts.add(Map.of("attribute", attribute.name()));
                text.setLength(0);
            } else {
                text.append(part instanceof RowFilter.Word word ? spelling.apply(word) : ((RowFilter.Sql) part).text());
            }
        }
        parts.add(text.toString());
        return parts;
    }

    private Json.Members user(String user) {
        Map<String, String> literals = new TreeMap<>();
        policy.attributesOf(user).forEach((name, values) -> {
            if (!values.isEmpty()) {
                literals.put(name, RowFilter.literals(values));
            }
        });
        List<Group> own = policy.groupsOf(Principal.of(user)).stream()
                .filter(group -> !group.members().contains(Group.EVERYONE))
                .toList();
        return Json.object().with("grants", idsOf(grantsOf(own), any -> true)).with("attributes", literals);
    }

    private Json.Members json(Grant grant) {
        RowFilter rows = grant.rows();
        return Json.object()
                .with("group", grant.group())
                .with("can", new TreeSet<>(grant.can()))
                .with("datasets", json(datasetsOf(grant)))
                .with("except", json(grant.selector().leftOut()))
                .with("by_labels", grant.selector().hasLabels())
                .with("sees", grant.sees())
                .with("strength", strength(grant.mask()))
                .with("rows", rows == null ? null : parts(rows, RowFilter.Word::text))
                .with("personal", grant.mayShowPersonalData())
                .withAny("few_outsiders", grant.mayShowPersonalData() ? fewOutsiders(grant) : null);
    }

    /** The groups in which one member at most may not see what the grant shows. Into any other, it would spill. */
    private Map<String, Set<String>> fewOutsiders(Grant seen) {
        Map<String, Set<String>> few = new TreeMap<>();
        policy.groups().forEach((name, group) -> {
            Set<String> outsiders = policy.audiences().outsiders(seen, group);
            if (outsiders.size() < 2 && !outsiders.contains(Audiences.UNLISTED)) {
                few.put(name, outsiders);
            }
        });
        return few;
    }

    private Iterable<Object> json(List<NamePattern> patterns) {
        return Json.array(patterns, pattern -> {
            List<String> literals = pattern.literals();
            return Json.object()
                    .with("text", pattern)
                    .with(
                            "sources",
                            sources.stream().filter(pattern::matchesSource).toList())
                    .with(
                            "regex",
                            TrinoFacts.whole(
                                    literals.stream().map(Pattern::quote).collect(Collectors.joining(".*"))))
                    .with("start", literals.size() > 1 ? literals.get(0) : literals.get(0) + NamePattern.DOT)
                    .with(
                            "ends_in_star",
                            literals.size() > 1
                                    && literals.get(literals.size() - 1).isEmpty());
        });
    }

    private static List<NamePattern> datasetsOf(Grant grant) {
        return grant.selector().datasets().isEmpty()
                ? ANY_NAME
                : grant.selector().datasets();
    }

    private static List<Grant> grantsOf(Collection<Group> groups) {
        return groups.stream().flatMap(group -> group.grants().stream()).toList();
    }
}
