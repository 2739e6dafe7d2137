package dev.cadastre.core.access.check;

import dev.cadastre.core.access.AccessLines;
import dev.cadastre.core.access.Admission;
import dev.cadastre.core.access.Grant;
import dev.cadastre.core.access.Group;
import dev.cadastre.core.access.Mask;
import dev.cadastre.core.access.Policy;
import dev.cadastre.core.access.Right;
import dev.cadastre.core.access.RowFilter;
import dev.cadastre.core.access.Selector;
import dev.cadastre.core.access.Target;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.governance.Inheritable;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the parts of a valid policy that do nothing, or deny where they seem to allow. */
record IneffectiveRule(Policy policy, AccessLines lines, List<Finding> findings) {
    /** What access.yaml shows by itself. */
    void checkFile() {
        for (Group group : policy.groups().values()) {
            group.members().stream()
                    .filter(member -> member.matches("[^=]*[,;][^=]*")
                            || (member.contains("*") && !member.equals(Group.EVERYONE)))
                    .forEach(member -> add(
                            lines.member(group, member),
                            Words.excerpt(member) + " counts as the name of one user.",
                            "List the users in brackets, as [ana, bo]. The only pattern is \"*\", for everyone."));
            group.members().stream()
                    .filter(member -> !Words.printable(member).equals(member))
                    .forEach(member -> add(
                            lines.member(group, member),
                            Words.excerpt(member) + " holds a character that cannot be seen.",
                            "Type the name again."));
            for (Grant grant : group.grants()) {
                checkTerms(grant);
                RowFilter filter = grant.rows();
                if (filter != null && grant.reads()) {
                    filter.attributes().forEach(attribute -> checkAttribute(group, grant, filter, attribute));
                }
            }
        }
    }

    void checkAgainst(KnownTables tables) {
        policy.rollout().audit().forEach(pattern -> matches(pattern, lines.mode("audit", pattern), tables));
        policy.rollout().enforce().forEach(pattern -> keepsOut(pattern, lines.mode("enforce", pattern), tables));
        policy.groups().values().stream()
                .flatMap(group -> group.grants().stream())
                .forEach(grant -> {
                    List<Target> selected = tables.near(grant.selector())
                            .filter(grant::appliesTo)
                            .toList();
                    checkSelector(grant, selected, tables);
                    if (grant.reads() && !selected.isEmpty()) {
                        checkUnmask(grant, selected, tables);
                        checkFilter(grant, selected, tables);
                    }
                });
    }

    private void checkTerms(Grant grant) {
        if (!grant.reads()) {
            if (grant.rows() != null || !grant.unmask().isEmpty() || grant.sees() != Classification.PUBLIC) {
                add(
                        lines.key(grant, "can"),
                        "A grant of " + grant.group() + " does not read, so its sees, unmask and rows do nothing.",
                        "Add read to can, or remove them. A filter does not limit what is written.");
            }
        } else if (grant.mask() == Mask.HASH && policy.hashFunction() == null) {
            add(
                    lines.key(grant, "mask"),
                    "The hash mask of " + grant.group() + " redacts, since there is no hash_function.",
                    "Name the engine's keyed function as hash_function, or write mask: redact.");
        }
    }

    private void checkAttribute(Group group, Grant grant, RowFilter filter, String attribute) {
        boolean listed = !group.members().isEmpty() && !group.members().contains(Group.EVERYONE);
        boolean takesList = filter.takesList(attribute);
        boolean anyHas = attribute.equals(RowFilter.NAME);
        for (String user : listed ? group.members() : policy.users()) {
            Map<String, List<String>> attributes = policy.attributesOf(user);
            List<String> values = attributes.getOrDefault(attribute, List.of());
            anyHas |= !values.isEmpty();
            if (values.isEmpty() && listed) {
                add(
                        lines.member(group, user),
                        user + " has no " + attribute + ", so the grant of " + group.name()
                                + " that filters by it gives them nothing.",
                        Spelling.nearest(attribute, attributes.keySet())
                                        .filter(near -> !near.equals(attribute))
                                        .map(near -> "They have " + near + ". ")
                                        .orElse("")
                                + "Give them one under users.");
            } else if (values.size() > 1 && !takesList) {
                add(
                        lines.attribute(user, attribute),
                        user + " has several values of " + attribute + ", and a filter of " + group.name()
                                + " has room for one, so their queries fail.",
                        "Write the filter with IN (${user." + attribute + "}).");
            }
        }
        if (!anyHas && !listed) {
            add(
                    lines.key(grant, "rows"),
                    "No user has " + attribute + ", so this grant of " + group.name() + " gives nothing.",
                    "Give it to them under users. The engine sends no attributes.");
        }
    }

    private void checkSelector(Grant grant, List<Target> selected, KnownTables tables) {
        Selector selector = grant.selector();
        int before = findings.size();
        selector.except().forEach(pattern -> keepsOut(pattern, lines.item(grant, "except", pattern), tables));
        // It may be there to make the first table.
        boolean creates = grant.can().contains(Right.DDL);
        if (!creates) {
            selector.datasets().forEach(pattern -> matches(pattern, lines.item(grant, "datasets", pattern), tables));
        }
        if (!tables.hasAll(selector) || (creates && !selector.datasets().isEmpty())) {
            return;
        }
        selector.domains().stream()
                .filter(domain -> !tables.hasDomain(domain))
                .forEach(domain -> isUsed(
                        "the domain ", domain, lines.item(grant, "domain", domain), tables, Inheritable::domainName));
        selector.tags()
                .forEach((tag, values) -> values.forEach(value -> isUsed(
                        "the tag " + tag + ": ",
                        value,
                        lines.key(grant, "tags"),
                        tables,
                        settings -> settings.tags().get(tag))));
        if (selected.isEmpty() && findings.size() == before) {
            add(
                    grant.place(),
                    "This grant of " + grant.group() + " selects no dataset.",
                    "A dataset must fit all of its datasets, domain, tier and tags. Write a grant for each, if any one is enough.");
        }
    }

    private void keepsOut(NamePattern pattern, Place place, KnownTables tables) {
        if (tables.near(List.of(pattern)).noneMatch(target -> target.isKeptOutBy(pattern))) {
            matches(pattern, place, tables);
        }
    }

    private void matches(NamePattern pattern, Place place, KnownTables tables) {
        if (tables.hasAll(pattern)
                && tables.near(List.of(pattern)).noneMatch(target -> pattern.matches(target.governedAs()))) {
            add(place, pattern + " matches no dataset.", tables.suggest(pattern));
        }
    }

    private void isUsed(
            String what,
            String value,
            Place place,
            KnownTables tables,
            Function<Inheritable, @Nullable String> setting) {
        if (tables.targets().stream().anyMatch(target -> value.equals(setting.apply(target.settings())))) {
            return;
        }
        Set<String> used = new TreeSet<>();
        tables.targets()
                .forEach(target ->
                        Optional.ofNullable(setting.apply(target.settings())).ifPresent(used::add));
        add(
                place,
                "No dataset has " + what + value + ".",
                used.isEmpty() ? "Correct it, or set it in the tables' files." : Spelling.suggest(value, used));
    }

    private void checkUnmask(Grant grant, List<Target> selected, KnownTables tables) {
        if (grant.unmask().isEmpty() || !tables.hasAll(grant.selector())) {
            return;
        }
        Set<String> entries = selected.stream()
                .flatMap(target -> Stream.ofNullable(target.file()))
                .flatMap(file -> file.columns().stream())
                .flatMap(entry -> Stream.concat(Stream.of(entry.name()), entry.laterNames().stream()))
                .map(name -> name.parts().get(0))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        grant.unmask().stream()
                .filter(name -> !entries.contains(name))
                .forEach(name -> add(
                        lines.item(grant, "unmask", name),
                        "No file of this grant's datasets has a column " + name + ", so " + grant.group()
                                + " gains nothing by unmasking it.",
                        entries.isEmpty() ? "Review the tables first." : Spelling.suggest(name, entries)));
    }

    private void checkFilter(Grant grant, List<Target> selected, KnownTables tables) {
        RowFilter filter = grant.rows();
        if (filter == null) {
            return;
        }
        Map<String, List<DatasetName>> obstructed = new LinkedHashMap<>();
        for (Target target : selected) {
            filter.parts().stream()
                    .flatMap(part -> Stream.ofNullable(
                            part instanceof RowFilter.Word word
                                    ? Admission.obstacle(word, tables.guarded(target))
                                    : null))
                    .findFirst()
                    .ifPresent(obstacle -> obstructed
                            .computeIfAbsent(obstacle, unused -> new ArrayList<>())
                            .add(target.dataset()));
        }
        obstructed.forEach((obstacle, datasets) -> add(
                lines.key(grant, "rows"),
                "This grant of " + grant.group() + " gives nothing in " + Words.list(datasets, 3) + ": " + obstacle
                        + ".",
                "Correct the filter or the table's file, or leave the table out with except."));
    }

    private void add(Place place, String message, String remedy) {
        findings.add(Finding.of(Code.ACCESS_INEFFECTIVE, null, place, message, remedy)
                .causedBy(message));
    }
}
