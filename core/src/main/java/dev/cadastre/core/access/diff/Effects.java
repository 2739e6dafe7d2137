package dev.cadastre.core.access.diff;

import dev.cadastre.core.access.Access;
import dev.cadastre.core.access.Admission;
import dev.cadastre.core.access.Grant;
import dev.cadastre.core.access.Guard;
import dev.cadastre.core.access.GuardedTable;
import dev.cadastre.core.access.Mask;
import dev.cadastre.core.access.Masking;
import dev.cadastre.core.access.Right;
import dev.cadastre.core.access.RowFilter;
import dev.cadastre.core.access.diff.Effect.Aspect;
import dev.cadastre.core.access.diff.Effect.Direction;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compares two decisions for one user and one table. Conditions on rows are compared by their words. */
final class Effects {
    /** Among conditions, it stands for every row. No filter is empty. */
    private static final Set<String> ALL_ROWS = Set.of("");

    private final Access before;
    private final Access after;
    private final Map<Effect, List<String>> found = new LinkedHashMap<>();

    private Effects(Access before, Access after) {
        this.before = before;
        this.after = after;
    }

    /** Each with the columns that it concerns: for a right or for rows, the personal ones that are shown. */
    static Map<Effect, List<String>> between(Access before, Access after) {
        Effects effects = new Effects(before, after);
        effects.reading();
        effects.writing(Aspect.WRITE, Right.WRITE);
        effects.writing(Aspect.DDL, Right.DDL);
        return effects.found;
    }

    /** In audit mode everyone sees everything. */
    static Map<Effect, List<String>> ofEnforcing(boolean hadPolicy, boolean now, GuardedTable table) {
        List<String> personal = columns(table, guard -> !now && !guard.level().letsValuesOut());
        return Map.of(
                now
                        ? new Effect(Aspect.ENFORCEMENT, Direction.LOSS, "audit", "enforce", false, true)
                        : new Effect(
                                Aspect.ENFORCEMENT,
                                Direction.GAIN,
                                hadPolicy ? "enforce" : "no policy",
                                "audit",
                                !personal.isEmpty(),
                                true),
                personal);
    }

    private void reading() {
        Set<String> was = rows(before, grant -> true);
        Set<String> is = rows(after, grant -> true);
        if (!was.equals(is)) {
            Direction direction = direction(was, is);
            // Where a mask is in play, the column has an effect of its own.
            List<String> personal = columns(
                    after.table(),
                    guard -> direction != Direction.LOSS
                            && isPersonal(guard)
                            && (was.isEmpty()
                                    ? showsAnyOf(after, guard)
                                    : before.masking(guard.name()) == null && after.masking(guard.name()) == null));
            found.put(
                    effect(
                            was.isEmpty() || is.isEmpty() ? Aspect.READ : Aspect.ROWS,
                            direction,
                            rowsText(was),
                            rowsText(is),
                            !personal.isEmpty()),
                    personal);
        }
        if (!was.isEmpty() && !is.isEmpty()) {
            after.table().columns().values().forEach(this::column);
            before.table().columns().forEach((key, guard) -> {
                if (!after.table().columns().containsKey(key)) {
                    column(Guard.unknown(guard.name()));
                }
            });
        }
    }

    private void column(Guard guard) {
        Masking was = before.masking(guard.name());
        Masking is = after.masking(guard.name());
        if (was == null && is == null) {
            return;
        }
        Set<String> shownBefore = shown(before, guard.name());
        Set<String> shownAfter = shown(after, guard.name());
        Direction direction;
        if (!shownBefore.equals(shownAfter)) {
            direction = direction(shownBefore, shownAfter);
        } else if (was != null && is != null && was.mask() != is.mask()) {
            direction = is.mask().compareTo(was.mask()) < 0 ? Direction.GAIN : Direction.LOSS;
        } else if (was == null && is != null && is.mask() != Mask.REDACT) {
            // The rows that are new to the user show a part of it.
            direction = Direction.GAIN;
        } else {
            return;
        }
        boolean personal = direction != Direction.LOSS && isPersonal(guard);
        found.computeIfAbsent(
                        effect(
                                Aspect.COLUMNS,
                                direction,
                                maskText(was, shownBefore),
                                maskText(is, shownAfter),
                                personal),
                        unused -> new ArrayList<>())
                .add(guard.name());
    }

    private void writing(Aspect aspect, Right right) {
        List<String> states = List.of(Effect.DENIED, "granted, but a spill", Effect.ALLOWED);
        int was = state(before, right);
        int is = state(after, right);
        if (was != is) {
            found.put(
                    effect(aspect, is > was ? Direction.GAIN : Direction.LOSS, states.get(was), states.get(is), false),
                    List.of());
        }
    }

    private static int state(Access access, Right right) {
        return !access.can(right) ? 0 : access.spill() != null ? 1 : 2;
    }

    private Effect effect(Aspect aspect, Direction direction, String was, String is, boolean personal) {
        return new Effect(aspect, direction, was, is, personal, before.enforced() || after.enforced());
    }

    /** A lowered column is as personal as it was, but a first review is no lowering. */
    private boolean isPersonal(Guard guard) {
        return !guard.level().letsValuesOut()
                || before.table().guard(guard.name()).holders().stream()
                        .anyMatch(holder -> !holder.reviewedAs().isEmpty()
                                && !holder.level().letsValuesOut());
    }

    private static boolean showsAnyOf(Access access, Guard guard) {
        Masking masking = access.masking(guard.name());
        return masking == null || masking.shownWhere() != null || masking.mask() == Mask.PARTIAL;
    }

    private static List<String> columns(GuardedTable table, Predicate<Guard> wanted) {
        return table.columns().values().stream().filter(wanted).map(Guard::name).toList();
    }

    private static Set<String> shown(Access access, String column) {
        Guard guard = access.table().guard(column);
        return rows(access, grant -> grant.shows(guard));
    }

    private static Set<String> rows(Access access, Predicate<Grant> wanted) {
        Set<String> conditions = new TreeSet<>();
        for (Admission admission : access.admissions()) {
            if (admission.counts() && wanted.test(admission.grant())) {
                if (admission.rows() == null) {
                    return ALL_ROWS;
                }
                conditions.add(admission.rows());
            }
        }
        return conditions;
    }

    private static Direction direction(Set<String> was, Set<String> is) {
        if (is.equals(ALL_ROWS) || is.containsAll(was)) {
            return Direction.GAIN;
        }
        return was.equals(ALL_ROWS) || was.containsAll(is) ? Direction.LOSS : Direction.CHANGE;
    }

    private static String rowsText(Set<String> conditions) {
        return conditions.isEmpty() ? Effect.DENIED : conditions.equals(ALL_ROWS) ? "all rows" : where(conditions);
    }

    private static String maskText(@Nullable Masking masking, Set<String> shown) {
        return masking == null
                ? "shown"
                : Words.spelling(masking.mask()) + (shown.isEmpty() ? "" : ", but shown " + where(shown));
    }

    private static String where(Set<String> conditions) {
        return "where "
                + RowFilter.withBarePlaces(
                        conditions.size() == 1
                                ? conditions.iterator().next()
                                : "(" + String.join(") OR (", conditions) + ")");
    }
}
