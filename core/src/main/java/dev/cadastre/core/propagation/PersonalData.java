package dev.cadastre.core.propagation;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.Release;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Layers;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where personal and sensitive values stand, and where they came from. One thread uses it at a time. */
public final class PersonalData {
    private final Propagation propagation;
    private final Lineage declared;

    /**
     * A column that holds such values.
     *
     * @param entry only while it counts for this column
     * @param level null when it is here only because nobody has reviewed it
     * @param proof the path by which they flow in; null when its own classification says so
     * @param releases what reviewers have allowed it, and the structs around it
     */
    public record Holder(
            ColumnRef column,
            @Nullable Integer fieldId,
            @Nullable ColumnEntry entry,
            @Nullable Classification level,
            @Nullable String proof,
            List<Release> releases) {
        /** An unreviewed field does not hide what is known of the struct around it. */
        private boolean speaksFor(Holder outer) {
            return requireNonNull(column.column()).isInside(requireNonNull(outer.column.column()))
                    && (level != null || outer.level == null);
        }
    }

    /**
     * The way from a column upstream to a holder.
     *
     * @param estimated whether a step is known only between two tables, or could not be resolved
     */
    public record Route(List<ColumnRef> path, boolean estimated) {
        public ColumnRef origin() {
            return path.get(0);
        }

        Route from(ColumnRef earlier, boolean stepEstimated) {
            return new Route(Stream.concat(Stream.of(earlier), path.stream()).toList(), estimated || stepEstimated);
        }
    }

    /** The declared edges stand in where no SQL or event tells a column's sources. */
    public PersonalData(Propagation propagation, Lineage declared) {
        this.propagation = propagation;
        this.declared = declared;
    }

    /** Unreviewed columns too, which count as sensitive. A struct is left out when a field inside it is among them. */
    public List<Holder> in(DatasetName dataset) {
        List<Holder> holding = propagation.reviews.of(dataset).stream()
                .filter(review -> mayBePersonal(new ColumnRef(dataset, review.path())))
                .map(review -> holder(new ColumnRef(dataset, review.path()), review))
                .toList();
        return holding.stream()
                .filter(holder -> holding.stream().noneMatch(inner -> inner.speaksFor(holder)))
                .toList();
    }

    /** The shortest route from each column that is the first, going upstream, to lie in one of some datasets. */
    public List<Route> routesTo(ColumnRef holder, Predicate<DatasetName> isOrigin) {
        List<Route> routes = new ArrayList<>();
        Set<ColumnRef> seen = new HashSet<>(Set.of(holder));
        Deque<Route> pending = new ArrayDeque<>(List.of(new Route(List.of(holder), false)));
        while (!pending.isEmpty()) {
            Route route = pending.poll();
            sourcesOf(route.origin()).forEach((source, estimated) -> {
                if (mayBePersonal(source) && seen.add(source)) {
                    boolean arrived = !source.dataset().equals(holder.dataset()) && isOrigin.test(source.dataset());
                    (arrived ? routes : pending).add(route.from(source, estimated));
                }
            });
        }
        return routes;
    }

    /** Each with whether the step is only estimated. */
    private Map<ColumnRef, Boolean> sourcesOf(ColumnRef column) {
        Map<ColumnRef, Boolean> sources = new LinkedHashMap<>();
        propagation
                .flows
                .into(column)
                .forEach(flow -> sources.merge(flow.from(), flow.estimated(), Boolean::logicalAnd));
        if (sources.isEmpty()) {
            for (DatasetName input : inputsWithoutColumns(column.dataset())) {
                Collection<Reviews.Review> columns = propagation.reviews.of(input);
                columns.forEach(review -> sources.put(new ColumnRef(input, review.path()), true));
                if (columns.isEmpty()) {
                    sources.put(new ColumnRef(input, null), true);
                }
            }
        }
        return sources;
    }

    private Set<DatasetName> inputsWithoutColumns(DatasetName dataset) {
        Set<DatasetName> untold = new TreeSet<>();
        Set<DatasetName> told = new HashSet<>();
        for (Derivation derivation : Layers.of(propagation.lineage, declared).into(dataset)) {
            (derivation.columns().get().columns().isEmpty() ? untold : told).addAll(derivation.inputs());
        }
        untold.removeAll(told);
        return untold;
    }

    private Holder holder(ColumnRef column, Reviews.Review review) {
        List<Release> releases = new ArrayList<>();
        List<String> parts = review.path().parts();
        for (int length = parts.size(); length > 0; length--) {
            ColumnEntry entry = propagation
                    .reviews
                    .of(new ColumnRef(column.dataset(), new ColumnPath(parts.subList(0, length))))
                    .entry();
            if (entry != null && entry.isReviewed()) {
                releases.add(entry.release());
            }
        }
        Classification level = isPersonal(levelOf(column)) ? levelOf(column) : null;
        String proof = level == null || level == review.level()
                ? null
                : propagation.demands.on(column).proof();
        return new Holder(column, review.fieldId(), review.entry(), level, proof, releases);
    }

    /** What nobody has classified counts as sensitive. */
    private boolean mayBePersonal(ColumnRef column) {
        return column.column() == null || propagation.reviews.of(column).level() == null || isPersonal(levelOf(column));
    }

    /** Its own level, or a stricter one that flows in and that no reviewer has given a reason against. */
    private @Nullable Classification levelOf(ColumnRef column) {
        Reviews.Review review = propagation.reviews.of(column);
        Classification demanded = propagation.demands.levelOf(column);
        return demanded == null || review.isLoweredFrom(demanded)
                ? review.level()
                : Classification.strictest(review.level(), demanded);
    }

    private static boolean isPersonal(@Nullable Classification level) {
        return level != null && !level.letsValuesOut();
    }
}
