package dev.cadastre.core.propagation;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.name.DatasetName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spreads each reviewed level along the flows of values, strictest first. It passes through unreviewed and too weak
 * columns, and stops at a reason to be lower. Each flow is followed at most once for each level, so cycles end.
 */
final class Demands {
    private final Reviews reviews;
    private final Map<ColumnRef, List<ValueFlow>> onward = new LinkedHashMap<>();
    private final Map<ColumnRef, Arrival> arrivals = new HashMap<>();

    private record Arrival(Classification level, ValueFlow by) {}

    Demands(Collection<DatasetName> datasets, ValueFlows flows, Reviews reviews) {
        this.reviews = reviews;
        Deque<ColumnRef> pending = new ArrayDeque<>();
        datasets.forEach(dataset ->
                reviews.of(dataset).forEach(review -> pending.add(new ColumnRef(dataset, review.path()))));
        Set<ColumnRef> seen = new HashSet<>(pending);
        while (!pending.isEmpty()) {
            for (ValueFlow flow : flows.into(pending.poll())) {
                onward.computeIfAbsent(flow.from(), unused -> new ArrayList<>(2))
                        .add(flow);
                if (seen.add(flow.from())) {
                    pending.add(flow.from());
                }
            }
        }
        Stream.of(Classification.values()).sorted(Comparator.reverseOrder()).forEach(this::spread);
    }

    /** Null when no reviewed column flows into it. */
    @Nullable
    Classification levelOf(ColumnRef column) {
        Arrival arrival = arrivals.get(column);
        return arrival == null ? null : arrival.level();
    }

    /** For a column that has a level. */
    Demand on(ColumnRef column) {
        Arrival last = requireNonNull(arrivals.get(column));
        Deque<ValueFlow> path = new ArrayDeque<>(List.of(last.by()));
        while (reviewed(path.getFirst().from()) != last.level()) {
            path.addFirst(requireNonNull(arrivals.get(path.getFirst().from())).by());
        }
        return new Demand(last.level(), List.copyOf(path));
    }

    private void spread(Classification level) {
        Deque<ColumnRef> pending = onward.keySet().stream()
                .filter(column -> reviewed(column) == level)
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!pending.isEmpty()) {
            for (ValueFlow flow : onward.getOrDefault(pending.poll(), List.of())) {
                if (arrivals.putIfAbsent(flow.to(), new Arrival(level, flow)) == null && passesOn(flow.to(), level)) {
                    pending.add(flow.to());
                }
            }
        }
    }

    private boolean passesOn(ColumnRef column, Classification level) {
        Classification own = reviewed(column);
        return own == null || (level.isStricterThan(own) && !reviews.of(column).isLoweredFrom(level));
    }

    private @Nullable Classification reviewed(ColumnRef column) {
        return column.column() == null ? null : reviews.of(column).level();
    }
}
