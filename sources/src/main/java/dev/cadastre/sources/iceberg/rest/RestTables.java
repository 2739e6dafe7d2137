package dev.cadastre.sources.iceberg.rest;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.ScannedDataset;
import dev.cadastre.sources.iceberg.catalog.CatalogSettings;
import dev.cadastre.sources.iceberg.catalog.Identifiers;
import dev.cadastre.sources.iceberg.catalog.Loaded;
import dev.cadastre.sources.iceberg.catalog.OpenTable;
import dev.cadastre.sources.iceberg.metadata.Definition;
import dev.cadastre.sources.iceberg.metadata.Metadata;
import dev.cadastre.sources.iceberg.metadata.TableLayout;
import dev.cadastre.sources.iceberg.storage.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.rest.RESTCatalogProperties;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.requests.CreateNamespaceRequest;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.responses.CreateNamespaceResponse;
import org.apache.iceberg.rest.responses.GetNamespaceResponse;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.jspecify.annotations.Nullable;

/** Loads datasets for a scan or an engine, and opens their storage in the way that the server says. */
final class RestTables implements AutoCloseable {
    private static final String DELEGATION = "X-Iceberg-Access-Delegation";
    private static final int FORBIDDEN = 403;
    private static final int CONFLICT = 409;

    /** The source's own login, which must not be mixed into a vended one. */
    private static final List<String> OWN_LOGIN = List.of(
            "s3.session-token",
            "s3.profile-name",
            "s3.anonymous",
            "s3.role-arn",
            "client.profile-name",
            "client.role-arn",
            "client.assume-role.arn",
            "client.credentials-provider");

    private final CatalogSettings settings;
    private final RestSession session;
    private final Storage shared;
    private final Map<String, String> delegation;

    RestTables(CatalogSettings settings, RestSession session) {
        this.settings = settings;
        this.session = session;
        this.shared = new Storage(settings.withProperties(session.properties()));
        boolean chosen = session.properties().keySet().stream().anyMatch(("header." + DELEGATION)::equalsIgnoreCase);
        this.delegation = chosen ? Map.of() : Map.of(DELEGATION, "vended-credentials");
    }

    /** Enough to tell whether the table has changed. It asks for no credentials, which cost the server a login. */
    LoadedMetadata briefly(DatasetName name) {
        return briefly(name, LoadedMetadata.class, answer -> answer.metadata().definition());
    }

    /** Only where a field was dropped or renamed does it take all snapshots to tell which schemas can be read. */
    <T extends RESTResponse> T briefly(DatasetName name, Class<T> type, Function<T, Definition> definition) {
        T answer = session.get(path(name), Map.of("snapshots", "refs"), type);
        return definition.apply(answer).evolved() ? session.get(path(name), Map.of("snapshots", "all"), type) : answer;
    }

    LoadedMetadata fully(DatasetName name) {
        return fully(name, LoadedMetadata.class);
    }

    <T extends RESTResponse> T fully(DatasetName name, Class<T> answer) {
        return delegated(headers -> session.get(path(name), Map.of("snapshots", "all"), headers, answer));
    }

    /** Has the server lay out a table, which is not made until it is committed. */
    LoadTableResponse stage(DatasetName name, Schema schema) {
        for (int depth = 1; depth < name.path().size(); depth++) {
            addNamespace(Identifiers.namespace(name.path().subList(0, depth)));
        }
        CreateTableRequest request = CreateTableRequest.builder()
                .withName(name.table())
                .withSchema(schema)
                .stageCreate()
                .build();
        String path = session.paths().tables(Identifiers.namespace(name.namespace()));
        return delegated(headers -> session.create(path, request, headers, LoadTableResponse.class));
    }

    /** It looks first, because a user who may make tables often may not make namespaces. */
    private void addNamespace(Namespace namespace) {
        try {
            session.get(session.paths().namespace(namespace), Map.of(), GetNamespaceResponse.class);
        } catch (StatusException answer) {
            if (answer.meansAbsent()) {
                createNamespace(namespace);
            }
        }
    }

    private void createNamespace(Namespace namespace) {
        CreateNamespaceRequest request =
                CreateNamespaceRequest.builder().withNamespace(namespace).build();
        try {
            session.create(session.paths().namespaces(), request, Map.of(), CreateNamespaceResponse.class);
        } catch (StatusException refused) {
            // Another writer has just made it.
            if (refused.status() != CONFLICT) {
                throw refused;
            }
        }
    }

    private <T> T delegated(Function<Map<String, String>, T> request) {
        try {
            return request.apply(delegation);
        } catch (StatusException refused) {
            // A user who gets no credentials, or whose server has none to give, may have a login of their own.
            if (delegation.isEmpty() || (refused.status() != FORBIDDEN && refused.status() != 400)) {
                throw refused;
            }
            return request.apply(Map.of());
        }
    }

    LoadedMetadata view(DatasetName name) {
        return session.get(session.paths().view(Identifiers.of(name)), Map.of(), LoadedMetadata.class);
    }

    ScannedDataset facts(DatasetName name, LoadedMetadata answer) {
        Metadata metadata = answer.metadata();
        return Loaded.facts(settings, name, metadata, Loaded.labels(answer.labels(), metadata.definition()));
    }

    Loaded open(DatasetName name, LoadedMetadata answer) {
        TableLayout layout = answer.metadata().layout();
        String location = Storage.manifestsOf(layout);
        return hiding(answer.grant(), forget -> {
            Storage own = ownStorage(name, answer.grant().settingsFor(location), false);
            return own == null
                    ? new Loaded(facts(name, answer), layout, shared, Storage.bucketOf(location), forget)
                    : new Loaded(
                            facts(name, answer), layout, own, Storage.bucketOf(location), both(forget, own::close));
        });
    }

    OpenTable open(DatasetName name, LoadTableResponse answer, Consumer<TableMetadata> commit) {
        StorageGrant grant = StorageGrant.of(answer);
        String planning = answer.config()
                .getOrDefault(
                        RESTCatalogProperties.SCAN_PLANNING_MODE,
                        session.properties().get(RESTCatalogProperties.SCAN_PLANNING_MODE));
        return hiding(grant, forget -> {
            GrantedFileIO io = new GrantedFileIO(grant, shared, vended -> ownStorage(name, vended, true));
            return new OpenTable(
                    answer.tableMetadata(), io, commit, both(forget, io::close), "server".equalsIgnoreCase(planning));
        });
    }

    /** Hides a grant's secrets until what is opened with it runs the action that it is given. */
    private <T> T hiding(StorageGrant grant, Function<Runnable, T> opener) {
        Runnable forget = settings.redactor().borrow(grant::hideIn);
        try {
            return opener.apply(forget);
        } catch (RuntimeException | LinkageError failure) {
            forget.run();
            throw failure;
        }
    }

    private static Runnable both(Runnable forget, Runnable close) {
        return () -> {
            try {
                close.run();
            } finally {
                forget.run();
            }
        };
    }

    /** Null when the server adds nothing to the source's settings. */
    private @Nullable Storage ownStorage(DatasetName name, Map<String, String> vended, boolean renewing) {
        // Each table has its own route for signing.
        boolean signed = Boolean.parseBoolean(session.properties().get("s3.remote-signing-enabled"));
        if (!signed && session.properties().entrySet().containsAll(vended.entrySet())) {
            return null;
        }

        Map<String, String> properties = new HashMap<>(session.properties());
        if (vended.containsKey("s3.access-key-id")) {
            OWN_LOGIN.forEach(properties::remove);
        }
        properties.putAll(vended);
        properties.put(
                RESTCatalogProperties.REMOTE_SIGNING_ENDPOINT, session.paths().remoteSign(Identifiers.of(name)));
        for (String key : List.of("signer.uri", "signer.endpoint")) {
            // Older servers send these spellings, which Iceberg's signer no longer reads.
            String older = properties.get("s3." + key);
            if (older != null) {
                properties.putIfAbsent(key, older);
            }
        }
        if (!renewing) {
            properties.remove("client.refresh-credentials-endpoint");
        }
        return new Storage(settings.withProperties(properties));
    }

    @Override
    public void close() {
        shared.close();
    }

    private String path(DatasetName name) {
        return session.paths().table(Identifiers.of(name));
    }
}
