package dev.cadastre.core.observed;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.events.ColumnFacet;
import dev.cadastre.core.events.EventName;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.events.Query;
import dev.cadastre.core.events.SchemaFacet;
import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.support.Lazy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fetches schemas and column lineage from the store when they are first asked for, since most walks need few. */
final class StoredColumns implements Writing.Columns {
    private static final ColumnLineage REPLACED = new ColumnLineage(
            List.of(), List.of(), List.of("A newer run has just replaced this column lineage. Ask again."));

    private final EventStore store;
    private final ObservedGraph graph;
    /** Column names recur across tables, and millions of edges would each hold a copy. */
    private final Map<ColumnPath, ColumnPath> paths = new ConcurrentHashMap<>();

    StoredColumns(EventStore store, ObservedGraph graph) {
        this.store = store;
        this.graph = graph;
    }

    @Override
    public Supplier<ColumnLineage> of(Writing.Method method, DatasetName output, List<DatasetName> inputs) {
        return new Lazy<>(() -> {
            String json = store.text(method.text());
            if (json == null) {
                return REPLACED;
            }
            return method.isQuery()
                    ? new QueryColumns(graph, output, inputs).of(Query.decode(json))
                    : ColumnFacet.decode(json, new FacetNames(graph.columnsOf(output)));
        });
    }

    @Override
    public Supplier<ColumnLineage> remainder(
            Supplier<ColumnLineage> older, List<Supplier<ColumnLineage>> later, DatasetName output) {
        return new Lazy<>(() -> Rewrites.remainder(older.get(), later, graph.columnsOf(output)));
    }

    @Override
    public List<Writing> alike(Writing writing) {
        return graph.writingsLike(writing);
    }

    @Nullable
    Schema schema(String hash) {
        String json = store.text(hash);
        return json == null ? null : SchemaFacet.decode(json);
    }

    Supplier<ColumnNames> namesIn(Supplier<@Nullable Schema> source) {
        return new Lazy<>(() -> {
            Schema schema = source.get();
            return schema == null
                    ? ColumnNames.NONE
                    : new ColumnNames(
                            source,
                            schema.columns().stream()
                                    .map(column -> shared(column.path()))
                                    .toList());
        });
    }

    private ColumnPath shared(ColumnPath path) {
        return requireNonNullElse(paths.putIfAbsent(path, path), path);
    }

    private final class FacetNames implements ColumnFacet.Names {
        private record Input(DatasetName node, ColumnNames columns) {}

        private final ColumnNames output;
        private final Map<EventName, Input> inputs = new HashMap<>();

        FacetNames(ColumnNames output) {
            this.output = output;
        }

        @Override
        public ColumnInput input(EventName dataset, String field, Flow flow) {
            Input input = inputs.computeIfAbsent(dataset, name -> {
                DatasetName node = graph.nodeOf(name);
                return new Input(node, graph.columnsOf(node));
            });
            return new ColumnInput(input.node(), find(input.columns(), field), flow);
        }

        @Override
        public @Nullable ColumnPath output(String field) {
            return find(output, field);
        }

        private @Nullable ColumnPath find(ColumnNames columns, String field) {
            ColumnPath path = columns.find(field);
            return path == null ? null : shared(path);
        }
    }
}
