package dev.cadastre.sources.iceberg.catalog;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.ScanListener;
import dev.cadastre.core.source.ScannedDataset;
import dev.cadastre.core.source.Scope;
import dev.cadastre.sources.iceberg.manifest.Census;
import dev.cadastre.sources.secret.Redactor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** One scan of a catalog. Each dataset is handed over as soon as it is read, and only its name is kept. */
final class Scan {
    /** After so many datasets without one that the listener knows, this is taken for a first scan. */
    private static final int GLANCES_IN_VAIN = 16;

    private final CatalogClient client;
    private final ScanListener listener;
    private final Reading reading;
    private final Redactor redactor;
    private final Semaphore spareThreads;
    private final Set<DatasetName> found = ConcurrentHashMap.newKeySet();
    private final Set<String> listedIds = ConcurrentHashMap.newKeySet();
    private final Map<DatasetName, Supplier<ReadFailure>> problems = Collections.synchronizedMap(new TreeMap<>());
    private final AtomicInteger unknown = new AtomicInteger();
    private volatile boolean anyKnown;

    Scan(CatalogClient client, CatalogSettings settings, ScanListener listener, Progress progress) {
        this.client = client;
        this.listener = listener;
        this.reading = new Reading(client, settings, progress);
        this.redactor = settings.redactor();
        this.spareThreads = new Semaphore(settings.concurrency() - 1);
    }

    void run(Scope scope, Set<DatasetName> expected) {
        Listing listing = client.list(scope);
        reading.forEach(listing.entries(), index -> scan(listing.entries().get(index), true));
        List<Entry> unlisted = reading.unlisted(listing, scope, expected);
        reading.forEach(unlisted, index -> scan(unlisted.get(index), false));
        client.finishReading(scope);
        List<ReadFailure> failures = new ArrayList<>(listing.failures());
        problems.values().forEach(problem -> failures.add(problem.get()));
        FailureSummary.of(failures, found).forEach(listener::failed);
    }

    private void scan(Entry entry, boolean listed) {
        String catalog = client.dependency(entry);
        ScannedDataset dataset = null;
        if (anyKnown || unknown.get() < GLANCES_IN_VAIN) {
            dataset = attempt(entry, "glances at " + catalog, () -> client.glance(entry))
                    .filter(this::isComplete)
                    .orElse(null);
        }
        if (dataset == null && !problems.containsKey(entry.name())) {
            dataset = attempt(entry, catalog, () -> client.load(entry))
                    .flatMap(loaded -> completed(entry, loaded))
                    .orElse(null);
        }
        if (dataset == null) {
            return;
        }
        // A catalog that ignores case answers for crm.Orders with crm.orders, which is not a second table.
        String id = dataset.observed().tableId();
        if (id != null && listed) {
            listedIds.add(id);
        }
        if (id == null || listed || !listedIds.contains(id)) {
            found.add(entry.name());
            listener.found(dataset);
        }
    }

    private Optional<ScannedDataset> completed(Entry entry, Loaded loaded) {
        try (loaded) {
            ScannedDataset facts = loaded.facts();
            if (isComplete(facts)) {
                return Optional.of(facts);
            }
            unknown.incrementAndGet();
            if (!listener.wantsCensus()) {
                return Optional.of(facts.with(loaded.layout().summary(listener.wantsEachSnapshot())));
            }
            String server = "manifests in " + loaded.server();
            return attempt(
                            entry,
                            server,
                            () -> Optional.of(Census.take(loaded.layout(), loaded.storage(), null, spareThreads)))
                    .map(census -> facts.with(census.contents(loaded.layout())));
        }
    }

    private boolean isComplete(ScannedDataset facts) {
        if (facts.contents() != null) {
            return true;
        }
        String known = listener.knownVersion(facts.observed());
        if (known != null) {
            anyKnown = true;
        }
        return known != null && known.equals(facts.contentVersion());
    }

    /**
     * The listener is never called in here, so that what it throws ends the scan. Each kind of request names its server
     * differently, or answers to one kind, as from a cache, would hide that another gets none.
     */
    private <T> Optional<T> attempt(Entry entry, String server, Supplier<Optional<T>> request) {
        try {
            return reading.ask(server, request);
        } catch (RuntimeException | LinkageError failure) {
            // It is redacted when the scan ends, long after the table's credentials were let go.
            CadastreException told = Reading.explained(failure);
            redactor.keepSecretsOf(told.problem() + "\n" + told.remedy());
            problems.put(entry.name(), () -> reading.failure(entry, server, told));
            return Optional.empty();
        }
    }
}
