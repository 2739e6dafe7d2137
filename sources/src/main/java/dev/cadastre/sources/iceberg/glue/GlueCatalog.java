package dev.cadastre.sources.iceberg.glue;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Scope;
import dev.cadastre.sources.iceberg.aws.AwsFailures;
import dev.cadastre.sources.iceberg.catalog.CatalogSettings;
import dev.cadastre.sources.iceberg.catalog.Causes;
import dev.cadastre.sources.iceberg.catalog.Edit;
import dev.cadastre.sources.iceberg.catalog.Entry;
import dev.cadastre.sources.iceberg.catalog.Listing;
import dev.cadastre.sources.iceberg.catalog.NamespaceWalk;
import dev.cadastre.sources.iceberg.catalog.Namespaces;
import dev.cadastre.sources.iceberg.pointer.PointerCatalog;
import dev.cadastre.sources.iceberg.pointer.SwapUnknownException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.aws.util.RetryDetector;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.AlreadyExistsException;
import software.amazon.awssdk.services.glue.model.ConcurrentModificationException;
import software.amazon.awssdk.services.glue.model.Database;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

/**
 * Iceberg tables in Glue. A page of Glue's listing has each table's metadata location, so unlike Iceberg's GlueCatalog
 * this needs no request for each table.
 */
public final class GlueCatalog implements PointerCatalog, Namespaces {
    private final CatalogSettings settings;
    private final GlueClient glue;
    private final @Nullable String catalogId;

    private GlueCatalog(CatalogSettings settings) {
        this.settings = settings;
        this.glue = GlueClients.of(settings);
        this.catalogId = settings.properties().get("glue.id");
    }

    public static PointerCatalog open(CatalogSettings settings) {
        if (Boolean.parseBoolean(settings.properties().get("glue.lakeformation-enabled"))) {
            throw new CadastreException(
                    ErrorCode.SETTING_INVALID,
                    settings.place("properties") + " asks for storage credentials from Lake Formation, which type:"
                            + " glue does not fetch.",
                    "Use Glue's Iceberg REST endpoint with type: rest, or let this user read the metadata in S3.");
        }
        return new GlueCatalog(settings);
    }

    @Override
    public Listing list(Scope scope) {
        return NamespaceWalk.list(this, settings, scope);
    }

    /** Lake Formation leaves out of a listing what its user may not describe. */
    @Override
    public boolean listingMayHide() {
        return true;
    }

    @Override
    public List<List<String>> children(List<String> namespace) {
        if (!namespace.isEmpty()) {
            return List.of();
        }
        return ask(() -> glue.getDatabasesPaginator(request -> request.catalogId(catalogId)).stream()
                .flatMap(page -> page.databaseList().stream())
                .map(database -> List.of(database.name()))
                .toList());
    }

    @Override
    public List<Entry> datasets(List<String> namespace) {
        return ask(() ->
                glue.getTablesPaginator(request -> request.catalogId(catalogId).databaseName(namespace.get(0))).stream()
                        .flatMap(page -> page.tableList().stream())
                        .filter(GlueTables::isIceberg)
                        .map(table -> new Entry(
                                DatasetName.of(settings.name(), namespace, table.name()),
                                ObservedDataset.Kind.TABLE,
                                GlueTables.location(table)))
                        .toList());
    }

    @Override
    public Optional<String> locate(DatasetName name) {
        return find(name)
                .map(table ->
                        Optional.ofNullable(GlueTables.location(table)).orElseThrow(PointerCatalog::withoutLocation));
    }

    @Override
    public boolean swap(DatasetName name, String expected, String replacement, Edit edit) {
        return update(name, expected, table -> GlueTables.pointedAt(table, replacement, edit));
    }

    @Override
    public boolean swap(DatasetName name, String expected, String replacement, TableMetadata content) {
        return update(name, expected, table -> GlueTables.pointedAt(table, replacement, content));
    }

    @Override
    public Optional<String> folderOf(List<String> namespace) {
        if (namespace.size() != 1) {
            throw new CadastreException(
                    ErrorCode.COMMIT_FAILED,
                    "Glue has exactly one level of namespaces.",
                    "Name the table as database.table.");
        }
        return database(namespace.get(0)).map(Database::locationUri).filter(location -> !location.isBlank());
    }

    @Override
    public boolean register(DatasetName name, String location, TableMetadata content) {
        if (name.path().stream().anyMatch(part -> !part.equals(part.toLowerCase(Locale.ROOT)))) {
            throw new CadastreException(
                    ErrorCode.COMMIT_FAILED,
                    "Glue cannot hold " + name + ": it has only lower-case names.",
                    "Write the table's name in lower case.");
        }
        String database = name.namespace().get(0);
        try {
            if (database(database).isEmpty()) {
                glue.createDatabase(
                        request -> request.catalogId(catalogId).databaseInput(input -> input.name(database)));
            }
        } catch (AlreadyExistsException justMade) {
            // By another writer, which is as good.
        } catch (SdkException failure) {
            throw explain(failure);
        }
        return commit(retries -> glue.createTable(request -> request.catalogId(catalogId)
                .databaseName(database)
                .tableInput(GlueTables.created(name.table(), location, content))
                .overrideConfiguration(call -> call.addMetricPublisher(retries))));
    }

    private Optional<Database> database(String name) {
        try {
            return Optional.of(
                    glue.getDatabase(request -> request.catalogId(catalogId).name(name))
                            .database());
        } catch (EntityNotFoundException absent) {
            return Optional.empty();
        } catch (SdkException failure) {
            throw explain(failure);
        }
    }

    private boolean update(DatasetName name, String expected, Function<Table, TableInput> change) {
        if (settings.properties().containsKey("lock-impl")) {
            throw new CadastreException(
                    ErrorCode.SETTING_INVALID,
                    "The source's writers take a lock (lock-impl), which Cadastre does not.",
                    "Remove lock-impl once all of them use Glue's own version check, or run the output of plan"
                            + " --format sql.");
        }
        Table table = find(name).orElse(null);
        if (table == null || !expected.equals(GlueTables.location(table))) {
            return false;
        }
        return commit(retries -> glue.updateTable(request -> request.catalogId(catalogId)
                .databaseName(name.namespace().get(0))
                .tableInput(change.apply(table))
                .versionId(table.versionId())
                .skipArchive(Boolean.parseBoolean(settings.properties().getOrDefault("glue.skip-archive", "true")))
                .overrideConfiguration(call -> call.addMetricPublisher(retries))));
    }

    private boolean commit(Consumer<RetryDetector> request) {
        RetryDetector retries = new RetryDetector();
        try {
            request.accept(retries);
            return true;
        } catch (SdkException failure) {
            // After a retry, the update that got in first may be our own first attempt.
            if (retries.retried() || !(failure instanceof AwsServiceException answer) || answer.statusCode() >= 500) {
                throw new SwapUnknownException(failure);
            }
            if (failure instanceof ConcurrentModificationException
                    || failure instanceof EntityNotFoundException
                    || failure instanceof AlreadyExistsException) {
                return false;
            }
            throw explain(failure);
        }
    }

    @Override
    public void close() {
        glue.close();
    }

    private Optional<Table> find(DatasetName name) {
        if (name.namespace().size() != 1) {
            return Optional.empty();
        }
        try {
            Table table = glue.getTable(request -> request.catalogId(catalogId)
                            .databaseName(name.namespace().get(0))
                            .name(name.table()))
                    .table();
            // Glue ignores case, and names here do not.
            return Optional.of(table)
                    .filter(GlueTables::isIceberg)
                    .filter(found -> found.name().equals(name.table()));
        } catch (EntityNotFoundException absent) {
            return Optional.empty();
        } catch (SdkException failure) {
            throw explain(failure);
        }
    }

    private <T> T ask(Supplier<T> request) {
        try {
            return request.get();
        } catch (SdkException failure) {
            throw explain(failure);
        }
    }

    private CadastreException explain(SdkException failure) {
        return Causes.outage("Glue", settings, failure)
                .or(() -> AwsFailures.explain("Glue", settings, failure))
                .orElseGet(() -> Causes.explained("use Glue", ErrorCode.SOURCE_UNREADABLE, failure));
    }
}
