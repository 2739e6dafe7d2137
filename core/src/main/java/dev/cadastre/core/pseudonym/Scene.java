package dev.cadastre.core.pseudonym;

import dev.cadastre.core.access.Names;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.propagation.Reviews;
import dev.cadastre.core.propagation.ValueFlow;
import dev.cadastre.core.propagation.ValueFlows;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.support.Lazy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The files, tables and lineage through which IDs are followed. One thread uses it at a time. */
final class Scene {
    private final Lineage lineage;
    private final Map<DatasetName, TableFile> files;
    private final Map<DatasetName, ObservedDataset> tables;
    private final Reviews reviews;
    private final ValueFlows flows;
    private final Declarations declarations;
    private final Set<DatasetName> outputsRead = new HashSet<>();
    private final Map<DatasetName, Map<ColumnRef, List<ValueFlow>>> onward = new HashMap<>();
    private final Set<DatasetName> inputsRead = new HashSet<>();
    private final Supplier<Map<String, List<ObservedDataset>>> byColumnName = new Lazy<>(this::indexColumnNames);

    /** {@code alsoKnown} are the datasets that exist or have a file, beyond those that are given. */
    Scene(
            Lineage lineage,
            Map<DatasetName, TableFile> files,
            Map<DatasetName, ObservedDataset> tables,
            Collection<DatasetName> alsoKnown,
            Identity matchBy) {
        this.lineage = lineage;
        this.files = files;
        this.tables = tables;
        this.reviews = new Reviews(files, tables::get, matchBy, lineage);
        this.flows = new ValueFlows(lineage, reviews);
        Set<DatasetName> known = new HashSet<>(alsoKnown);
        known.addAll(files.keySet());
        known.addAll(tables.keySet());
        this.declarations = new Declarations(files, tables, known, matchBy);
    }

    Lineage lineage() {
        return lineage;
    }

    Map<DatasetName, TableFile> files() {
        return files;
    }

    Map<DatasetName, ObservedDataset> tables() {
        return tables;
    }

    Reviews reviews() {
        return reviews;
    }

    Declarations declarations() {
        return declarations;
    }

    /** The tables that have or had a field of this folded name, at any depth. */
    List<ObservedDataset> withColumn(String foldedName) {
        return byColumnName.get().getOrDefault(foldedName, List.of());
    }

    static Stream<Column> everyColumnOf(ObservedDataset table) {
        return Stream.concat(Stream.of(table.schema()), table.earlier().stream())
                .flatMap(schema -> schema.columns().stream());
    }

    private Map<String, List<ObservedDataset>> indexColumnNames() {
        Map<String, List<ObservedDataset>> index = new HashMap<>();
        for (ObservedDataset table : tables.values()) {
            everyColumnOf(table)
                    .map(column -> Names.fold(column.path().last()))
                    .distinct()
                    .forEach(name -> index.computeIfAbsent(name, unused -> new ArrayList<>(1))
                            .add(table));
        }
        return index;
    }

    List<ValueFlow> into(ColumnRef column) {
        return flows.into(column);
    }

    /** The flows that start in a column, or may. */
    List<ValueFlow> outOf(ColumnRef column) {
        DatasetName input = column.dataset();
        if (inputsRead.add(input)) {
            lineage.outOf(input).stream()
                    .map(Derivation::output)
                    .filter(outputsRead::add)
                    .forEach(this::index);
        }
        Map<ColumnRef, List<ValueFlow>> byColumn = onward.getOrDefault(input, Map.of());
        return column.column() == null
                ? byColumn.values().stream().flatMap(List::stream).toList()
                : Stream.of(column, new ColumnRef(input, null))
                        .flatMap(from -> byColumn.getOrDefault(from, List.of()).stream())
                        .toList();
    }

    private void index(DatasetName output) {
        for (ColumnRef column : columnsOf(output)) {
            for (ValueFlow flow : flows.into(column)) {
                onward.computeIfAbsent(flow.from().dataset(), unused -> new LinkedHashMap<>())
                        .computeIfAbsent(flow.from(), unused -> new ArrayList<>(2))
                        .add(flow);
            }
        }
    }

    /** Those that it has, and those that were written and are gone, since snapshots and copies outlive a column. */
    private List<ColumnRef> columnsOf(DatasetName output) {
        Map<String, ColumnRef> gone = new LinkedHashMap<>();
        boolean unnamed = false;
        for (Derivation derivation : lineage.into(output)) {
            for (OutputColumn written : derivation.columns().get().columns()) {
                if (written.name() == null) {
                    unnamed = true;
                } else {
                    gone.putIfAbsent(Names.fold(written.name().toString()), new ColumnRef(output, written.name()));
                }
            }
        }
        List<ColumnRef> columns = new ArrayList<>();
        for (Reviews.Review review : reviews.of(output)) {
            columns.add(new ColumnRef(output, review.path()));
            review.names().forEach(name -> gone.remove(Names.fold(name.toString())));
        }
        if (unnamed && columns.isEmpty()) {
            columns.add(new ColumnRef(output, null));
        }
        columns.addAll(gone.values());
        return columns;
    }
}
