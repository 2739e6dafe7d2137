package dev.cadastre.core.access.check;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.access.Foreseen;
import dev.cadastre.core.access.GuardedTable;
import dev.cadastre.core.access.Selector;
import dev.cadastre.core.access.Target;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The live and planned tables that one check reaches, under one state of the files. */
final class KnownTables {
    private final Estate estate;
    private final Governance governance;
    private final Identity matchBy;
    private final Map<DatasetName, Target> targets = new TreeMap<>();
    private final Map<List<String>, List<Target>> byNamespace;
    private final Map<String, List<Target>> byDomain;
    private final Map<DatasetName, GuardedTable> guarded = new HashMap<>();

    KnownTables(Estate estate, Governance governance, Identity matchBy) {
        this.estate = estate;
        this.governance = governance;
        this.matchBy = matchBy;
        Stream.concat(
                        estate.observed().keySet().stream(),
                        governance.files().values().stream()
                                .filter(TableFile::planned)
                                .map(TableFile::dataset))
                .filter(name -> estate.isInScope(name) && !estate.isUnread(name) && !governance.isInDoubt(name))
                .forEach(name -> targets.put(name, Target.of(name, governance)));
        this.byNamespace = targets.values().stream()
                .collect(Collectors.groupingBy(
                        target -> target.dataset().namespace(), LinkedHashMap::new, Collectors.toList()));
        this.byDomain = targets.values().stream()
                .collect(Collectors.groupingBy(
                        target -> requireNonNullElse(target.settings().domainName(), "")));
    }

    /** Those that the selector may select. With a grant for each domain, going through all would take their product. */
    Stream<Target> near(Selector selector) {
        return selector.domains().isEmpty()
                ? near(selector.datasets())
                : selector.domains().stream()
                        .flatMap(domain -> byDomain.getOrDefault(domain, List.of()).stream())
                        .sorted(Comparator.comparing(Target::dataset));
    }

    boolean hasDomain(String domain) {
        return byDomain.containsKey(domain);
    }

    /** Those in the namespaces that any of the patterns reaches; all when there is none. */
    Stream<Target> near(List<NamePattern> patterns) {
        return byNamespace.entrySet().stream()
                .filter(each -> patterns.isEmpty()
                        || patterns.stream().anyMatch(pattern -> pattern.mayMatchInside(each.getKey())))
                .flatMap(each -> each.getValue().stream());
    }

    Collection<Target> targets() {
        return targets.values();
    }

    GuardedTable guarded(Target target) {
        return guarded.computeIfAbsent(
                target.dataset(),
                name -> Foreseen.table(target, estate.observed().get(name), matchBy));
    }

    /** Whether every table that a pattern could match is here, so that what is not found does not exist. */
    boolean hasAll(NamePattern pattern) {
        List<NamePattern> selected = estate.selection().patterns();
        return governance.faults().isEmpty()
                && estate.failures().stream().noneMatch(failure -> pattern.matchesSource(failure.source()))
                && pattern.namesIn(estate.project().sourceNames()).stream()
                        .allMatch(name ->
                                selected.isEmpty() || selected.stream().anyMatch(each -> each.matchesOrContains(name)));
    }

    boolean hasAll(Selector selector) {
        return selector.datasets().isEmpty()
                ? hasAll(NamePattern.parse("*"))
                : selector.datasets().stream().allMatch(this::hasAll);
    }

    /** A remedy for a pattern that matches nothing. */
    String suggest(NamePattern pattern) {
        return pattern.nearest(targets.keySet())
                .map(near -> "Did you mean " + near + "?")
                .orElse(
                        "Correct or remove it. Case counts, and a table that is yet to be made needs a file with planned: true.");
    }
}
