package dev.cadastre.core.quality;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.governance.QualityRule;
import dev.cadastre.core.source.ObservedDataset;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the groups that ought to have rows, since one that has none cannot be seen by grouping. */
record ExpectedGroups(
        Rows rows, RuleProbe.Others others, Function<ObservedDataset, Rows> opener, ZoneId zone, Instant now) {
    /** How long a group that has vanished is missed. */
    static final Duration MEMORY = Duration.ofDays(7);

    /**
     * A rule's groups.
     *
     * @param showable false when they came from a column whose values may not be shown
     */
    record Found(Map<Group, Tally> tallies, boolean showable) {}

    Found of(Measure measure, Map<Group, Tally> present) {
        QualityRule rule = measure.rule();
        Target column = measure.group();
        if (column == null || rule.kind() != QualityRule.Kind.ROW_COUNT) {
            return new Found(present, true);
        }
        Duration limit = requireNonNullElse(rule.timeout(), Pass.USUAL_LIMIT);
        if (!rule.groups().isEmpty()) {
            return new Found(only(rule.groups().stream().map(text -> listed(text, column)), present), true);
        } else if (rule.groupsFrom() != null) {
            return fromOther(rule.groupsFrom(), column, present, limit);
        }
        Map<Group, Tally> all = new HashMap<>(present);
        if (rule.min() != null) {
            for (Rows before : rows.earlier(now.minus(MEMORY))) {
                keys(before, column, limit).forEach(group -> all.putIfAbsent(group, Tally.NONE));
            }
        }
        // Rows without a key are nobody's slice, so none are owed.
        all.remove(new Group(null), Tally.NONE);
        return new Found(all, true);
    }

    private Found fromOther(QualityRule.GroupsFrom from, Target column, Map<Group, Tally> present, Duration limit) {
        try {
            RuleProbe.Other other = others.find(from.dataset());
            try (Rows list = opener.apply(other.dataset())) {
                List<Group> groups = keys(
                                list,
                                Target.single(other.dataset().schema(), from.column(), list.syntax())
                                        .comparable(),
                                limit)
                        .toList();
                if (groups.isEmpty()) {
                    throw new CannotRun(from.column() + " has no values. Fill that table first.");
                }
                return new Found(
                        only(groups.stream().map(group -> Group.of(column, group.key())), present),
                        other.showable().test(from.column()));
            }
        } catch (CadastreException | CannotRun failure) {
            throw new CannotRun("Its groups come from " + from.dataset() + ". " + failure.getMessage());
        }
    }

    private Group listed(String text, Target column) {
        Object value = column.type().parse(text, zone);
        if (value == null) {
            throw new CannotRun("One of its groups does not fit " + column.path() + ", whose type is "
                    + column.spelling() + ". Write " + column.type().description() + ".");
        }
        return new Group(ValueType.spell(value));
    }

    private static Map<Group, Tally> only(Stream<Group> groups, Map<Group, Tally> present) {
        return groups.distinct()
                .collect(Collectors.toMap(group -> group, group -> present.getOrDefault(group, Tally.NONE)));
    }

    private static Stream<Group> keys(Rows rows, Target column, Duration limit) {
        List<FileFacts> files = rows.facts(Set.of(column.root()));
        if (files != null && files.stream().allMatch(file -> FromFacts.groupOf(file, column) != null)) {
            return files.stream()
                    .map(file -> requireNonNull(FromFacts.groupOf(file, column)))
                    .filter(group -> group.key() != null);
        }
        QuerySyntax syntax = rows.syntax();
        String value = column.value(syntax);
        List<List<@Nullable String>> keys = rows.select(
                Rows.Columns.of(column),
                from -> "SELECT " + syntax.shown(value, column.type()) + " AS cadastre_key FROM " + from
                        + syntax.groupBy(value, Group.MOST + 1),
                limit);
        Group.requireFew(keys.size(), column);
        return keys.stream().map(row -> Group.of(column, row.get(0))).filter(group -> group.key() != null);
    }
}
