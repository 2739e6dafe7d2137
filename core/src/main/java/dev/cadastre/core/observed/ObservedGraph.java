package dev.cadastre.core.observed;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.events.DatasetRecord;
import dev.cadastre.core.events.EventName;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.events.Production;
import dev.cadastre.core.events.Query;
import dev.cadastre.core.events.Recipe;
import dev.cadastre.core.known.KnownDataset;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lineage that events show. It is kept under the events' own names, and those are resolved to datasets here, so a
 * later scan or alias moves edges that are already stored. It changes as events arrive, and any thread may use it.
 */
public final class ObservedGraph implements Lineage {
    private final EventStore store;
    private final StoredColumns stored;
    private final Map<EventName, Name> bySpelling = new HashMap<>();
    private final Map<EventName, Name> byIdentity = new HashMap<>();
    private final Map<String, Writing> writings = new HashMap<>();
    private final Map<DatasetName, List<Name>> nodes = new ConcurrentHashMap<>();
    private final Map<DatasetName, Supplier<ColumnNames>> columns = new HashMap<>();
    private final Renames renames = new Renames();
    private final Set<Name> unresolved = new HashSet<>();
    private final Set<Name> reshaped = new HashSet<>();
    /** Those whose columns may not be in memory. */
    private final Set<Writing> cold = new LinkedHashSet<>();

    private KnownDatasets known = new KnownDatasets(List.of());
    private long position;

    ObservedGraph(EventStore store) {
        this.store = store;
        this.stored = new StoredColumns(store, this);
    }

    /** Takes in what has been committed since the last call. */
    synchronized void catchUp(KnownDatasets known, Resolver resolver, boolean resolveAll) {
        if (resolveAll) {
            this.known = known;
            // Columns are also asked for of datasets that no event names, which no name would bring up to date.
            columns.clear();
            unresolved.addAll(byIdentity.values());
            reshaped.addAll(byIdentity.values());
        }
        try {
            position = store.changesAfter(position, (key, changed) -> {
                if (changed instanceof Production production) {
                    take(key, production);
                } else {
                    take((DatasetRecord) changed);
                }
            });
        } finally {
            settle(resolver);
        }
    }

    private void take(DatasetRecord dataset) {
        Name name = name(dataset.name());
        DatasetRecord before = name.replace(dataset);
        if (before != null ? !before.hasSameSchemaAs(dataset) : name.resolved() != null) {
            reshaped.add(name);
        }
        if (!dataset.oldNames().equals(before == null ? Map.of() : before.oldNames())) {
            dataset.oldNames().forEach((spelling, time) -> {
                Name old = name(spelling);
                if (old != name) {
                    renames.add(old, name, time);
                    renames.newNames(old).keySet().forEach(this::link);
                }
            });
            renames.newNames(name).keySet().forEach(this::link);
        }
        if (!dataset.links().equals(before == null ? List.of() : before.links())) {
            link(name);
        }
    }

    private void link(Name name) {
        List<EventName> symlinks =
                name.records.stream().flatMap(each -> each.links().stream()).toList();
        name.link(
                Stream.concat(symlinks.stream().map(this::name), renames.joinedTo(name))
                        .filter(link -> link != name)
                        .distinct()
                        .toList(),
                unresolved::add);
    }

    private void take(String key, Production production) {
        Map<Name, Instant> inputs = new HashMap<>();
        BinaryOperator<Instant> later = BinaryOperator.maxBy(Comparator.naturalOrder());
        production.inputs().forEach((input, time) -> inputs.merge(name(input), time, later));
        Map<Recipe, Writing.Method> methods = new LinkedHashMap<>();
        for (Recipe recipe : production.recipes()) {
            List<EventName> read = recipe.inputs();
            String json = recipe.isQuery() && read.isEmpty() ? store.text(recipe.text()) : null;
            if (json != null) {
                read = QueryColumns.tablesOf(Query.decode(json), production.output());
                read.forEach(input -> inputs.merge(name(input), production.lastSeen(), later));
            }
            methods.put(
                    recipe,
                    new Writing.Method(
                            recipe.isQuery(),
                            recipe.text(),
                            read.stream().map(this::name).toList()));
        }
        Name output = name(production.output());
        Writing writing = writings.computeIfAbsent(key, unused -> new Writing(output, production.family()));
        writing.update(production, inputs, methods);
        cold.add(writing);
        writingsLike(writing).forEach(Writing::reconsider);
        renames.newNames(output).keySet().forEach(this::link);
    }

    /** Those of the same job for the same dataset, under any of its names. */
    synchronized List<Writing> writingsLike(Writing writing) {
        DatasetName node = writing.output().resolved();
        List<Name> names = node == null ? List.of() : namesAt(node);
        return names.size() <= 1
                ? List.of(writing)
                : names.stream()
                        .flatMap(name -> name.writtenBy.stream())
                        .filter(writing::isOfOneJobWith)
                        .toList();
    }

    private Name name(EventName spelling) {
        Name name = bySpelling.get(spelling);
        if (name == null) {
            name = byIdentity.computeIfAbsent(Uris.identity(spelling), Name::new);
            name.spellings.add(spelling);
            Collections.sort(name.spellings);
            bySpelling.put(spelling, name);
            unresolved.add(name);
        }
        return name;
    }

    private void settle(Resolver resolver) {
        for (Name start : List.copyOf(unresolved)) {
            if (unresolved.contains(start)) {
                resolver.resolve(start).forEach(this::place);
            }
        }
        Set<DatasetName> changed = new HashSet<>();
        reshaped.forEach(name -> changed.add(name.node()));
        reshaped.clear();
        changed.forEach(this::forget);
    }

    private void place(Name name, DatasetName node) {
        unresolved.remove(name);
        DatasetName before = name.resolved();
        if (node.equals(before)) {
            return;
        }
        if (before != null) {
            forget(before);
            namesAt(before).remove(name);
            nodes.remove(before, List.of());
        }
        name.resolveTo(node);
        nodes.computeIfAbsent(node, unused -> new ArrayList<>(1)).add(name);
        // A further name may bring a schema, or be the one that some SQL uses.
        if (namesAt(node).size() > 1 || columns.containsKey(node)) {
            reshaped.add(name);
        }
    }

    private void forget(DatasetName node) {
        columns.remove(node);
        for (Name name : namesAt(node)) {
            name.writtenBy.forEach(this::forget);
            name.readBy.forEach(this::forget);
        }
    }

    private void forget(Writing writing) {
        writing.forget();
        writingsLike(writing).forEach(Writing::reconsider);
        cold.add(writing);
    }

    /** Spends up to so long fetching column lineage before any walk asks for it, which suits a server. */
    public void warm(Duration longest) {
        long end = System.nanoTime() + longest.toNanos();
        for (List<Derivation> next = nextCold(); !next.isEmpty(); next = nextCold()) {
            next.stream().map(Derivation::columns).forEach(columns -> requireNonNull(columns.get()));
            if (System.nanoTime() - end >= 0) {
                return;
            }
        }
    }

    private synchronized List<Derivation> nextCold() {
        if (cold.isEmpty()) {
            return List.of();
        }
        Writing writing = cold.iterator().next();
        cold.remove(writing);
        return writing.derivations(stored);
    }

    @Override
    public synchronized List<Derivation> into(DatasetName output) {
        List<Derivation> derivations = new ArrayList<>();
        for (Name name : namesAt(output)) {
            name.writtenBy.forEach(writing -> derivations.addAll(writing.derivations(stored)));
            renames.addEdges(name, true, this, derivations);
        }
        return derivations;
    }

    @Override
    public synchronized List<Derivation> outOf(DatasetName input) {
        Set<Writing> readers = new LinkedHashSet<>();
        namesAt(input).forEach(name -> readers.addAll(name.readBy));
        List<Derivation> derivations = new ArrayList<>();
        readers.forEach(writing -> derivations.addAll(writing.derivations(stored)));
        derivations.removeIf(derivation -> !derivation.inputs().contains(input));
        namesAt(input).forEach(name -> renames.addEdges(name, false, this, derivations));
        return derivations;
    }

    @Override
    public Set<DatasetName> datasets() {
        return Collections.unmodifiableSet(nodes.keySet());
    }

    @Override
    public @Nullable Schema schemaOf(DatasetName dataset) {
        return columnsOf(dataset).schema();
    }

    /** Every name that events have used for the dataset. */
    public synchronized List<EventName> namesOf(DatasetName dataset) {
        return namesAt(dataset).stream()
                .flatMap(name -> name.spellings.stream())
                .sorted()
                .toList();
    }

    @Override
    public synchronized @Nullable DatasetName alsoKnownAs(DatasetName typed) {
        Name name = byIdentity.get(Uris.identity(new EventName(typed.source(), String.join(".", typed.path()))));
        return name == null ? null : name.node();
    }

    synchronized @Nullable Instant lastWritten(DatasetName dataset) {
        return namesAt(dataset).stream()
                .flatMap(name -> name.writtenBy.stream())
                .map(Writing::lastSeen)
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    @Override
    public synchronized @Nullable Instant droppedAt(DatasetName dataset) {
        Instant dropped = namesAt(dataset).stream()
                .flatMap(name -> name.records.stream())
                .flatMap(each -> Stream.ofNullable(each.droppedAt()))
                .max(Comparator.naturalOrder())
                .orElse(null);
        if (dropped == null) {
            return null;
        }
        Instant written = lastWritten(dataset);
        KnownDataset table = known.get(dataset);
        boolean seenSince =
                table != null && (table.seenAt() == null || table.seenAt().isAfter(dropped));
        return seenSince || (written != null && written.isAfter(dropped)) ? null : dropped;
    }

    synchronized List<DatasetRecord> recordsOf(DatasetName dataset) {
        return namesAt(dataset).stream()
                .flatMap(name -> name.records.stream())
                .sorted(Comparator.comparing(DatasetRecord::name))
                .toList();
    }

    synchronized DatasetName nodeOf(EventName spelling) {
        Name name = bySpelling.get(spelling);
        return name == null ? Resolver.plain(spelling) : name.node();
    }

    ColumnNames columnsOf(DatasetName dataset) {
        return columnSource(dataset).get();
    }

    private synchronized Supplier<ColumnNames> columnSource(DatasetName dataset) {
        return columns.computeIfAbsent(dataset, unused -> {
            KnownDataset table = known.get(dataset);
            if (table != null) {
                return stored.namesIn(table::schema);
            }
            String hash = recordsOf(dataset).stream()
                    .filter(each -> each.schema() != null)
                    .max(Comparator.comparing(DatasetRecord::hasWrittenSchema))
                    .map(DatasetRecord::schema)
                    .orElse(null);
            return hash == null ? () -> ColumnNames.NONE : stored.namesIn(() -> stored.schema(hash));
        });
    }

    private List<Name> namesAt(DatasetName dataset) {
        return nodes.getOrDefault(dataset, List.of());
    }
}
