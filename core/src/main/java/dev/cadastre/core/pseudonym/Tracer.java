package dev.cadastre.core.pseudonym;

import dev.cadastre.core.access.Names;
import dev.cadastre.core.contract.Contracts;
import dev.cadastre.core.contract.Entity;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.Quarantine;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.propagation.Reviews;
import dev.cadastre.core.propagation.ValueFlow;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.source.ObservedDataset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one table's ID. What is certain is settled before what is not, and a copy before a function, each by the
 * fewest steps. A column is settled once, so cycles end.
 */
final class Tracer {
    /** Every table has one of these, so they tell nothing. */
    private static final Set<String> COMMON_NAMES = Set.of("id", "key", "pk", "uuid", "value", "element");

    private final Scene scene;
    private final IdColumns id;
    private final DatasetName resolver;
    private final Map<ColumnRef, Carrier> settled = new LinkedHashMap<>();
    private final Set<ColumnRef> cleared = new LinkedHashSet<>();
    private final Set<DatasetName> reached = new HashSet<>();
    private final List<Deque<Carrier>> pendingByRank =
            List.of(new ArrayDeque<>(), new ArrayDeque<>(), new ArrayDeque<>());

    private Tracer(Scene scene, DatasetName resolver) {
        this.scene = scene;
        this.resolver = resolver;
        this.id = IdColumnFinder.find(scene, resolver);
    }

    /** Only what the ID and the declaring columns flow into, which takes no look at anything but what is upstream. */
    static Trail downstream(Scene scene, DatasetName resolver) {
        Tracer tracer = new Tracer(scene, resolver);
        tracer.starts().forEach(tracer::offer);
        return tracer.spread(false);
    }

    /** Also where those came from, and whatever is in doubt. */
    static Trail everywhere(Scene scene, DatasetName resolver) {
        Tracer tracer = new Tracer(scene, resolver);
        List<Carrier> starts = tracer.starts();
        starts.forEach(tracer::offer);
        tracer.spread(true);
        tracer.origins(starts).forEach(tracer::offer);
        tracer.spread(true);
        tracer.namesakes(starts).forEach(tracer::offer);
        return tracer.spread(true);
    }

    private List<Carrier> starts() {
        List<Carrier> starts = new ArrayList<>();
        for (IdColumns.Candidate candidate : id.columns()) {
            ColumnRef column = new ColumnRef(resolver, candidate.column());
            starts.add(Carrier.start(column, Carrier.Basis.ID, candidate.certain(), placeOf(column)));
        }
        if (starts.isEmpty()) {
            starts.add(Carrier.start(new ColumnRef(resolver, null), Carrier.Basis.ID, false, null));
        }
        for (Declaration declaration : scene.declarations().of(resolver)) {
            starts.add(Carrier.start(declaration.column(), Carrier.Basis.DECLARED, true, declaration.place()));
        }
        return starts;
    }

    private @Nullable Place placeOf(ColumnRef column) {
        TableFile file = scene.files().get(column.dataset());
        ColumnEntry entry = scene.reviews().of(column).entry();
        return file == null || entry == null ? null : file.atLine(entry.lines().entry());
    }

    private Trail spread(boolean withDoubts) {
        for (Carrier carrier = next(); carrier != null; carrier = next()) {
            Carrier before = settled.get(carrier.column());
            if (before != null && rank(before) <= rank(carrier)) {
                continue;
            }
            settled.put(carrier.column(), carrier);
            for (ColumnRef name : namesOf(carrier)) {
                for (ValueFlow flow : scene.outOf(name)) {
                    boolean surely = !flow.estimated() && flow.from().column() != null;
                    offer(carrier.step(flow.to(), Carrier.Basis.LINEAGE, flow.derivation(), surely, !flow.copy()));
                }
            }
            if (withDoubts && reached.add(carrier.column().dataset())) {
                offerUnknown(carrier);
                offerQuarantine(carrier);
            }
        }
        return new Trail(id, List.copyOf(settled.values()), List.copyOf(cleared));
    }

    /** Lineage may know a declaring column by its former name, or read only a field inside it. */
    private List<ColumnRef> namesOf(Carrier carrier) {
        ColumnRef column = carrier.column();
        Declaration declaration = scene.declarations().on(column);
        if (declaration == null || !declaration.column().equals(column)) {
            return List.of(column);
        }
        return Stream.of(
                        Stream.of(declaration.path()),
                        Stream.ofNullable(declaration.formerName()),
                        scene.reviews().inside(column.dataset(), declaration.path()).stream())
                .flatMap(paths -> paths)
                .map(path -> new ColumnRef(column.dataset(), path))
                .toList();
    }

    /** A reviewer's {@code none} holds against anything but a plain copy. */
    private void offer(Carrier carrier) {
        if (rank(carrier) > 0 && scene.declarations().isCleared(carrier.column())) {
            cleared.add(carrier.column());
        } else {
            pendingByRank.get(rank(carrier)).add(carrier);
        }
    }

    private @Nullable Carrier next() {
        for (Deque<Carrier> pending : pendingByRank) {
            if (!pending.isEmpty()) {
                return pending.poll();
            }
        }
        return null;
    }

    private static int rank(Carrier carrier) {
        return !carrier.certain() ? 2 : carrier.computed() ? 1 : 0;
    }

    /** The rows that did not fit a landed table are the same people's. */
    private void offerQuarantine(Carrier carrier) {
        DatasetName table = carrier.column().dataset();
        for (Derivation derivation : scene.lineage().into(table)) {
            DatasetName quarantine = Entity.quarantineOf(table);
            if (Contracts.isContract(derivation.producer()) && scene.tables().containsKey(quarantine)) {
                ColumnRef rows = new ColumnRef(quarantine, Quarantine.ROW);
                offer(carrier.step(rows, Carrier.Basis.UNKNOWN_LINEAGE, derivation, false, false));
            }
        }
    }

    private void offerUnknown(Carrier carrier) {
        DatasetName input = carrier.column().dataset();
        for (Derivation derivation : scene.lineage().outOf(input)) {
            if (!derivation.output().equals(input)) {
                unexplained(derivation, input)
                        .forEach(column ->
                                offer(carrier.step(column, Carrier.Basis.UNKNOWN_LINEAGE, derivation, false, false)));
            }
        }
    }

    /** The columns of the output that a derivation may have filled without saying from what. */
    private List<ColumnRef> unexplained(Derivation derivation, DatasetName input) {
        DatasetName output = derivation.output();
        List<Derivation> telling = scene.lineage().into(output).stream()
                .filter(other -> other.inputs().contains(input)
                        && !other.columns().get().columns().isEmpty())
                .toList();
        if (derivation.columns().get().columns().isEmpty()) {
            // An `upstream` that a pipeline or a job bears out is that very edge.
            return derivation.origin() == Origin.DECLARED && !telling.isEmpty()
                    ? List.of()
                    : List.of(new ColumnRef(output, null));
        }
        // SQL names every column that it writes. An event may name only some.
        return derivation.origin() != Origin.OBSERVED
                ? List.of()
                : scene.reviews().of(output).stream()
                        .map(Reviews.Review::path)
                        .filter(path -> !path.isNested() && telling.stream().noneMatch(other -> names(other, path)))
                        .map(path -> new ColumnRef(output, path))
                        .toList();
    }

    private static boolean names(Derivation derivation, ColumnPath topLevel) {
        return derivation.columns().get().columns().stream()
                .anyMatch(written ->
                        written.name() == null || written.name().parts().get(0).equalsIgnoreCase(topLevel.last()));
    }

    /** A raw table holds the ID before the resolving one does. What goes through a function on the way only may. */
    private List<Carrier> origins(List<Carrier> starts) {
        Map<ColumnRef, Carrier> origins = new LinkedHashMap<>();
        Deque<Carrier> pending = new ArrayDeque<>(starts);
        while (!pending.isEmpty()) {
            Carrier carrier = pending.poll();
            for (ValueFlow flow : scene.into(carrier.column())) {
                Carrier origin =
                        carrier.step(flow.from(), Carrier.Basis.UPSTREAM, flow.derivation(), flow.copy(), false);
                Carrier before = origins.getOrDefault(flow.from(), settled.get(flow.from()));
                if (!flow.from().dataset().equals(resolver)
                        && (before == null || (origin.certain() && !before.certain()))) {
                    origins.put(flow.from(), origin);
                    pending.add(origin);
                }
            }
            if (carrier.column().dataset().equals(resolver) || carrier.basis() == Carrier.Basis.UPSTREAM) {
                unknownInputs(carrier).forEach(origin -> origins.putIfAbsent(origin.column(), origin));
            }
        }
        return List.copyOf(origins.values());
    }

    /** The ID came from somewhere, and when no column is named for it, it is one of these. */
    private List<Carrier> unknownInputs(Carrier carrier) {
        return !scene.into(carrier.column()).isEmpty()
                ? List.of()
                : scene.lineage().into(carrier.column().dataset()).stream()
                        .filter(derivation ->
                                derivation.columns().get().columns().isEmpty())
                        .flatMap(derivation -> derivation.inputs().stream()
                                .filter(input -> !reached.contains(input))
                                .map(input -> carrier.step(
                                        new ColumnRef(input, null), Carrier.Basis.UPSTREAM, derivation, false, false)))
                        .toList();
    }

    private List<Carrier> namesakes(List<Carrier> starts) {
        Set<String> names = starts.stream()
                .flatMap(start -> Stream.ofNullable(start.column().column()))
                .map(path -> Names.fold(path.last()))
                .filter(name -> !COMMON_NAMES.contains(name))
                .collect(Collectors.toSet());
        Map<DatasetName, ObservedDataset> tables = new TreeMap<>();
        names.forEach(name -> scene.withColumn(name).forEach(table -> tables.put(table.name(), table)));
        return tables.values().stream()
                .flatMap(table -> Scene.everyColumnOf(table)
                        .filter(column ->
                                names.contains(Names.fold(column.path().last())))
                        .map(column -> new ColumnRef(table.name(), nameNow(column, table))))
                .filter(column -> scene.declarations().on(column) == null)
                .map(column -> Carrier.start(column, Carrier.Basis.NAME, false, null))
                .toList();
    }

    private static ColumnPath nameNow(Column column, ObservedDataset table) {
        return table.schema().columns().stream()
                .filter(now -> now.id() != null && now.id().equals(column.id()))
                .findFirst()
                .orElse(column)
                .path();
    }
}
