package dev.cadastre.sources.iceberg.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Scope;
import dev.cadastre.sources.iceberg.catalog.CatalogClient;
import dev.cadastre.sources.iceberg.catalog.CatalogSettings;
import dev.cadastre.sources.iceberg.catalog.Causes;
import dev.cadastre.sources.iceberg.catalog.Draft;
import dev.cadastre.sources.iceberg.catalog.Entry;
import dev.cadastre.sources.iceberg.catalog.Identifiers;
import dev.cadastre.sources.iceberg.catalog.Listing;
import dev.cadastre.sources.iceberg.catalog.Loaded;
import dev.cadastre.sources.iceberg.catalog.NamespaceWalk;
import dev.cadastre.sources.iceberg.catalog.Namespaces;
import dev.cadastre.sources.iceberg.catalog.OpenTable;
import dev.cadastre.sources.iceberg.manifest.TableStorage;
import dev.cadastre.sources.iceberg.metadata.Metadata;
import dev.cadastre.sources.iceberg.metadata.MetadataReader;
import dev.cadastre.sources.iceberg.storage.Storage;
import dev.cadastre.sources.iceberg.storage.StorageFileIO;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.Labels;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SupportsLabels;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.catalog.ViewCatalog;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NoSuchViewException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.view.BaseView;
import org.apache.iceberg.view.ViewMetadata;
import org.apache.iceberg.view.ViewMetadataParser;
import org.apache.iceberg.view.ViewOperations;
import org.jspecify.annotations.Nullable;

/** A catalog that {@code catalog-impl} names. */
public final class PluginClient implements CatalogClient, Namespaces {
    private final CatalogSettings settings;
    private final Catalog catalog;
    private final Storage storage;

    private PluginClient(CatalogSettings settings, Catalog catalog) {
        this.settings = settings;
        this.catalog = catalog;
        this.storage = new Storage(settings);
    }

    public static CatalogClient open(String implementation, CatalogSettings settings) {
        try {
            Class.forName(implementation, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException absent) {
            throw new CadastreException(
                    ErrorCode.SETTING_INVALID,
                    "The source " + settings.name() + " needs the class " + implementation
                            + ", which is not on the class path.",
                    "Put its jar, and the jars that it needs, in plugins/.");
        }
        Map<String, String> properties = Storage.ioProperties(settings);
        properties.remove("type");
        properties.putIfAbsent("io-impl", StorageFileIO.class.getName());
        return new PluginClient(
                settings, CatalogUtil.loadCatalog(implementation, settings.catalog(), properties, null));
    }

    @Override
    public Listing list(Scope scope) {
        if (!(catalog instanceof SupportsNamespaces)) {
            throw new CadastreException(
                    ErrorCode.SETTING_INVALID,
                    catalog.getClass().getName() + " cannot list its namespaces, so its tables cannot be found.",
                    "Use a catalog that implements SupportsNamespaces.");
        }
        return NamespaceWalk.list(this, settings, scope);
    }

    @Override
    public boolean listingMayHide() {
        return true;
    }

    @Override
    public List<List<String>> children(List<String> namespace) {
        return ask(() ->
                Identifiers.levels(((SupportsNamespaces) catalog).listNamespaces(Identifiers.namespace(namespace))));
    }

    @Override
    public List<Entry> datasets(List<String> levels) {
        Namespace namespace = Identifiers.namespace(levels);
        return ask(() -> Identifiers.entries(settings.name(), levels, catalog.listTables(namespace), views(namespace)));
    }

    @Override
    public Optional<ObservedDataset> read(Entry entry) {
        return ask(() -> entry.kind() == ObservedDataset.Kind.VIEW ? view(entry.name()) : tableOrView(entry.name()))
                .map(Draft::dataset);
    }

    @Override
    public Optional<Loaded> load(Entry entry) {
        DatasetName name = entry.name();
        return ask(() -> (entry.kind() == ObservedDataset.Kind.VIEW ? Optional.<BaseTable>empty() : findTable(name))
                .map(table -> loaded(
                        name,
                        table,
                        TableMetadataParser.toJson(table.operations().current()),
                        table.io()))
                .or(() -> findView(name)
                        .map(view -> loaded(
                                name,
                                view,
                                ViewMetadataParser.toJson(view.operations().current()),
                                null))));
    }

    @Override
    public Optional<Draft> draft(DatasetName name) {
        catalog.invalidateTable(Identifiers.of(name));
        return ask(() -> tableOrView(name));
    }

    @Override
    public Optional<OpenTable> openTable(DatasetName name) {
        catalog.invalidateTable(Identifiers.of(name));
        return ask(() -> findTable(name)).map(table -> {
            TableMetadata base = table.operations().current();
            return new OpenTable(base, table.io(), changed -> table.operations().commit(base, changed), () -> {});
        });
    }

    @Override
    public OpenTable newTable(DatasetName name, Schema schema) {
        for (int depth = 1; depth < name.path().size(); depth++) {
            Namespace namespace = Identifiers.namespace(name.path().subList(0, depth));
            if (catalog instanceof SupportsNamespaces namespaces && !namespaces.namespaceExists(namespace)) {
                namespaces.createNamespace(namespace);
            }
        }
        BaseTransaction creation = (BaseTransaction) catalog.newCreateTableTransaction(Identifiers.of(name), schema);
        return new OpenTable(
                creation.currentMetadata(),
                creation.table().io(),
                changed -> creation.underlyingOps().commit(null, changed),
                () -> {});
    }

    @Override
    public void close() {
        try {
            if (catalog instanceof Closeable closeable) {
                closeable.close();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private List<TableIdentifier> views(Namespace namespace) {
        try {
            return catalog instanceof ViewCatalog views ? views.listViews(namespace) : List.of();
        } catch (UnsupportedOperationException switchedOff) {
            return List.of();
        }
    }

    /** By way of JSON, so that one reader decides what metadata means. */
    private Loaded loaded(DatasetName name, Object dataset, String json, @Nullable FileIO io) {
        Metadata metadata;
        try {
            metadata = MetadataReader.readWhole(new ByteArrayInputStream(json.getBytes(UTF_8)));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        Labels labels = dataset instanceof SupportsLabels labelled ? labelled.labels() : Labels.EMPTY;
        return new Loaded(
                Loaded.facts(settings, name, metadata, Loaded.labels(labels, metadata.definition())),
                metadata.layout(),
                io == null ? storage : new PluginStorage(io, storage),
                Storage.bucketOf(Storage.manifestsOf(metadata.layout())),
                () -> {});
    }

    private Optional<Draft> tableOrView(DatasetName name) {
        return findTable(name)
                .map(table -> {
                    TableOperations operations = table.operations();
                    TableMetadata base = operations.current();
                    return Draft.ofTable(settings, name, base, changed -> operations.commit(base, changed));
                })
                .or(() -> view(name));
    }

    private Optional<Draft> view(DatasetName name) {
        return findView(name).map(view -> {
            ViewOperations operations = view.operations();
            ViewMetadata base = operations.current();
            return Draft.ofView(settings, name, base, changed -> operations.commit(base, changed));
        });
    }

    private Optional<BaseTable> findTable(DatasetName name) {
        try {
            // A missing table named history or files loads as a metadata table of its namespace's namesake.
            return catalog.loadTable(Identifiers.of(name)) instanceof BaseTable table
                    ? Optional.of(table)
                    : Optional.empty();
        } catch (NoSuchTableException | NoSuchNamespaceException absent) {
            return Optional.empty();
        }
    }

    private Optional<BaseView> findView(DatasetName name) {
        try {
            return catalog instanceof ViewCatalog views && views.loadView(Identifiers.of(name)) instanceof BaseView view
                    ? Optional.of(view)
                    : Optional.empty();
        } catch (NoSuchViewException | NoSuchNamespaceException | UnsupportedOperationException absent) {
            return Optional.empty();
        }
    }

    /** A table's own FileIO, whose failures are put in the same words as any other's. */
    private record PluginStorage(FileIO io, Storage wording) implements TableStorage {
        @Override
        public InputStream open(String location) {
            return io.newInputFile(location).newStream();
        }

        @Override
        public CadastreException explain(String action, String location, Exception failure) {
            return wording.explain(action, location, failure);
        }
    }

    private <T> T ask(Supplier<T> request) {
        try {
            return request.get();
        } catch (RuntimeException failure) {
            throw Causes.outage("The catalog of " + settings.name(), settings, failure)
                    .orElseGet(() -> Causes.explained("use the catalog", ErrorCode.SOURCE_UNREADABLE, failure));
        }
    }
}
