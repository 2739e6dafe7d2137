package dev.cadastre.sources.iceberg.pointer;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.Glimpse;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.ScannedDataset;
import dev.cadastre.core.source.Scope;
import dev.cadastre.sources.iceberg.LocalPaths;
import dev.cadastre.sources.iceberg.cache.MetadataCache;
import dev.cadastre.sources.iceberg.cache.Stamp;
import dev.cadastre.sources.iceberg.catalog.CatalogClient;
import dev.cadastre.sources.iceberg.catalog.CatalogSettings;
import dev.cadastre.sources.iceberg.catalog.Draft;
import dev.cadastre.sources.iceberg.catalog.Entry;
import dev.cadastre.sources.iceberg.catalog.Listing;
import dev.cadastre.sources.iceberg.catalog.Loaded;
import dev.cadastre.sources.iceberg.catalog.OpenTable;
import dev.cadastre.sources.iceberg.metadata.Definition;
import dev.cadastre.sources.iceberg.storage.Storage;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;

/** Reads and commits the metadata files that a {@link PointerCatalog} points at. */
public final class PointerClient implements CatalogClient {
    private final PointerCatalog catalog;
    private final CatalogSettings settings;
    private final Storage storage;
    private final MetadataCache cache;

    public PointerClient(PointerCatalog catalog, CatalogSettings settings) {
        this.catalog = catalog;
        this.settings = settings;
        this.storage = new Storage(settings);
        this.cache = new MetadataCache(settings.projectFolder(), settings.source());
    }

    @Override
    public Listing list(Scope scope) {
        if (usesCacheFile(scope)) {
            cache.load();
        }
        return catalog.list(scope);
    }

    @Override
    public boolean listingMayHide() {
        return catalog.listingMayHide();
    }

    @Override
    public Optional<ObservedDataset> read(Entry entry) {
        DatasetName name = entry.name();
        String listed = entry.location();
        Optional<ObservedDataset> dataset = listed == null ? Optional.empty() : readCached(name, listed);
        if (dataset.isPresent()) {
            return dataset;
        }
        // Since the listing, a drop or a commit may have deleted the file.
        return catalog.locate(name).map(current -> readCached(name, current).orElseThrow(() -> missing(current)));
    }

    @Override
    public Optional<Glimpse> lookUp(DatasetName name, @Nullable Glimpse before) {
        return catalog.locate(name).flatMap(location -> {
            Stamp stamp = stamp(location);
            String version = stamp == null ? null : stamp.toString();
            return before != null && version != null && version.equals(before.version())
                    ? Optional.of(before)
                    : read(new Entry(name, null, location)).map(dataset -> new Glimpse(dataset, version));
        });
    }

    @Override
    public Optional<ScannedDataset> glance(Entry entry) {
        Stamp stamp = settings.useCache() && entry.location() != null ? stamp(entry.location()) : null;
        return stamp == null ? Optional.empty() : cache.getFacts(entry.name(), stamp);
    }

    @Override
    public Optional<Loaded> load(Entry entry) {
        DatasetName name = entry.name();
        Optional<Loaded> loaded = entry.location() == null ? Optional.empty() : loadFile(name, entry.location());
        if (loaded.isPresent()) {
            return loaded;
        }
        return catalog.locate(name).map(current -> loadFile(name, current).orElseThrow(() -> missing(current)));
    }

    @Override
    public String dependency(Entry entry) {
        return entry.location() == null ? "" : Storage.bucketOf(entry.location());
    }

    @Override
    public boolean isLocal(Entry entry) {
        return entry.location() != null && LocalPaths.isLocal(entry.location());
    }

    @Override
    public void finishReading(Scope scope) {
        if (usesCacheFile(scope)) {
            cache.save(scope);
        }
    }

    @Override
    public Optional<Draft> draft(DatasetName name) {
        return catalog.locate(name).map(location -> {
            ObservedDataset dataset = readFile(name, location).orElseThrow(() -> missing(location));
            return new Draft(
                    dataset, edit -> new PointerCommit(catalog, storage, name, location).run(dataset.kind(), edit));
        });
    }

    @Override
    public Optional<OpenTable> openTable(DatasetName name) {
        return catalog.locate(name).map(location -> {
            TableOperations table = new PointerCommit(catalog, storage, name, location).table();
            TableMetadata base = table.current();
            return new OpenTable(base, table.io(), changed -> table.commit(base, changed), () -> {});
        });
    }

    @Override
    public OpenTable newTable(DatasetName name, Schema schema) {
        TableOperations table = new PointerCommit(catalog, storage, name, null).table();
        TableMetadata empty = TableMetadata.newTableMetadata(
                schema,
                PartitionSpec.unpartitioned(),
                storage.newLocation(name, catalog.folderOf(name.namespace())),
                PropertyUtil.propertiesWithPrefix(settings.properties(), CatalogProperties.TABLE_DEFAULT_PREFIX));
        return new OpenTable(empty, table.io(), changed -> table.commit(null, changed), () -> {});
    }

    @Override
    public void close() {
        try (catalog) {
            storage.close();
        }
    }

    /** It holds the whole source, and is slower to read than one table's metadata. */
    private boolean usesCacheFile(Scope scope) {
        return settings.useCache() && scope.only() == null;
    }

    private Optional<ObservedDataset> readCached(DatasetName name, String location) {
        // Stamped before reading, so that a file which changes in between is read again next time.
        Stamp stamp = settings.useCache() ? stamp(location) : null;
        if (stamp == null) {
            return readFile(name, location);
        }
        Optional<ObservedDataset> dataset = cache.get(name, stamp);
        if (dataset.isEmpty()) {
            dataset = readFile(name, location);
            if (dataset.isPresent()) {
                cache.put(dataset.get(), stamp);
            }
        }
        return dataset;
    }

    private Optional<Loaded> loadFile(DatasetName name, String location) {
        Stamp stamp = settings.useCache() ? stamp(location) : null;
        return storage.readWhole(location).map(metadata -> {
            ScannedDataset facts = Loaded.facts(settings, name, metadata, Map.of());
            if (stamp != null) {
                cache.putFacts(facts, stamp);
            }
            String server = Storage.bucketOf(Storage.manifestsOf(metadata.layout()));
            return new Loaded(facts, metadata.layout(), storage, server, () -> {});
        });
    }

    private @Nullable Stamp stamp(String location) {
        return LocalPaths.isLocal(location)
                ? Stamp.ofLocal(location, storage.localPath(location))
                : Stamp.ofRemote(location);
    }

    private Optional<ObservedDataset> readFile(DatasetName name, String location) {
        Optional<Definition> definition = storage.read(location);
        return definition.isEmpty() ? Optional.empty() : Optional.of(settings.observed(name, definition.get()));
    }

    private static CadastreException missing(String location) {
        return new CadastreException(
                ErrorCode.SOURCE_UNREADABLE,
                "The metadata file " + location + " does not exist.",
                "Restore the file or mount its storage, or drop the dataset from the catalog.");
    }
}
