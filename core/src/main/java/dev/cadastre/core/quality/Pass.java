package dev.cadastre.core.quality;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.governance.QualityRule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One aggregate query that answers several rules. Those without a group add up the groups of the others. */
record Pass(@Nullable Target group, List<Measure> measures) {
    static final Duration USUAL_LIMIT = Duration.ofMinutes(10);

    /** One for each column that is grouped by. Uniqueness across groups cannot be added up, and takes another. */
    static List<Pass> plan(Collection<Measure> measures) {
        Map<Optional<Target>, List<Measure>> byGroup = new LinkedHashMap<>();
        measures.forEach(
                measure -> byGroup.computeIfAbsent(Optional.ofNullable(measure.group()), unused -> new ArrayList<>())
                        .add(measure));
        List<Measure> whole = byGroup.getOrDefault(Optional.<Target>empty(), List.of());
        byGroup.keySet().stream()
                .flatMap(Optional::stream)
                .filter(group -> whole.stream()
                        .allMatch(measure -> measure.rule().kind() != QualityRule.Kind.UNIQUE
                                || (measure.targets().size() > 1
                                        && measure.targets().contains(group))))
                .findFirst()
                .ifPresent(group -> {
                    requireNonNull(byGroup.get(Optional.of(group))).addAll(whole);
                    byGroup.remove(Optional.<Target>empty());
                });
        return byGroup.entrySet().stream()
                .map(pass -> new Pass(pass.getKey().orElse(null), pass.getValue()))
                .toList();
    }

    /** Each rule's tallies, in the order of the rules. */
    List<Map<Group, Tally>> run(Rows rows) {
        QuerySyntax syntax = rows.syntax();
        List<List<String>> wanted =
                measures.stream().map(measure -> measure.aggregates(syntax)).toList();
        List<String> selected = wanted.stream().flatMap(List::stream).distinct().toList();
        List<List<@Nullable String>> result = rows.select(
                new Rows.Columns(
                        measures.stream().flatMap(Measure::columns).collect(Collectors.toSet()),
                        measures.stream().flatMap(Measure::typedColumns).collect(Collectors.toSet())),
                from -> query(selected, from, syntax),
                measures.stream()
                        .map(measure -> requireNonNullElse(measure.rule().timeout(), USUAL_LIMIT))
                        .max(Comparator.naturalOrder())
                        .orElseThrow());
        if (group != null) {
            Group.requireFew(result.size(), group);
        }
        List<Map<Group, Tally>> all = new ArrayList<>();
        for (int index = 0; index < measures.size(); index++) {
            Target own = measures.get(index).group();
            int counted = selected.indexOf(wanted.get(index).get(0));
            int offending = selected.indexOf(wanted.get(index).get(1));
            Map<Group, Tally> tallies = new HashMap<>();
            for (List<@Nullable String> row : result) {
                tallies.merge(
                        own == null ? Group.WHOLE : Group.of(own, row.get(selected.size())),
                        new Tally(number(row.get(counted)), number(row.get(offending))),
                        Tally::plus);
            }
            all.add(tallies);
        }
        return all;
    }

    private String query(List<String> selected, String from, QuerySyntax syntax) {
        StringJoiner list = new StringJoiner(", ", "SELECT ", " FROM " + from);
        for (int index = 0; index < selected.size(); index++) {
            list.add(selected.get(index) + " AS cadastre_" + index);
        }
        if (group == null) {
            return list.toString();
        }
        String key = group.value(syntax);
        return list.add(syntax.shown(key, group.type()) + " AS cadastre_key") + syntax.groupBy(key, Group.MOST + 1);
    }

    /** Some engines count no rows as null. */
    static long number(@Nullable String count) {
        return count == null ? 0 : Long.parseLong(count);
    }
}
