package dev.cadastre.sources.iceberg.catalog;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.ReadFailures;
import dev.cadastre.core.source.Scope;
import dev.cadastre.sources.support.Parallel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Reads a catalog's entries side by side, and stops asking a server that is down. */
final class Reading {
    private final CatalogClient client;
    private final CatalogSettings settings;
    private final Progress progress;
    private final Map<String, Breaker> breakers = new ConcurrentHashMap<>();

    Reading(CatalogClient client, CatalogSettings settings, Progress progress) {
        this.client = client;
        this.settings = settings;
        this.progress = progress;
    }

    /** Gives the task the index of each entry. */
    void forEach(List<Entry> entries, IntConsumer task) {
        int count = entries.size();
        progress.expect(count);
        boolean local = entries.stream().allMatch(client::isLocal);
        Parallel.run(count, threads(settings, local), turn -> {
            task.accept(local ? turn : scattered(turn, count));
            progress.step();
        });
    }

    static int threads(CatalogSettings settings, boolean local) {
        return Math.min(local ? Runtime.getRuntime().availableProcessors() : Integer.MAX_VALUE, settings.concurrency());
    }

    /** The server is what has to be up for the request to be answered. */
    <T> T ask(String server, Supplier<T> request) {
        return breaker(server).call(request);
    }

    /** To be called when all is read, since only then is it known which servers were down. */
    ReadFailure failure(Entry entry, String server, Throwable cause) {
        CadastreException problem = breaker(server).inCommonWords(explained(cause));
        return ReadFailure.ofDataset(entry.name(), problem.problem(), problem.remedy());
    }

    static CadastreException explained(Throwable cause) {
        return Causes.explained("read the metadata", ErrorCode.SOURCE_UNREADABLE, cause);
    }

    /** The expected datasets that a listing may have hidden. */
    List<Entry> unlisted(Listing listing, Scope scope, Set<DatasetName> expected) {
        if (!client.listingMayHide()) {
            return List.of();
        }
        Set<DatasetName> listed = listing.entries().stream().map(Entry::name).collect(Collectors.toSet());
        ReadFailures unread = ReadFailures.of(listing.failures());
        return expected.stream()
                .filter(name -> name.source().equals(settings.name()) && scope.contains(name))
                .filter(name -> !listed.contains(name))
                .filter(name -> !unread.hides(name))
                .sorted()
                .map(Entry::unlisted)
                .toList();
    }

    /** Visits every index once but not in order, so that one broken namespace does not look like an outage. */
    private static int scattered(int turn, int count) {
        long primeAboveAnyCount = 2_654_435_761L;
        return (int) (turn * primeAboveAnyCount % count);
    }

    private Breaker breaker(String server) {
        return breakers.computeIfAbsent(server, key -> new Breaker(settings.concurrency()));
    }
}
