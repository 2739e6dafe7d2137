package dev.cadastre.app.server.state;

import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.replicas.JobRun;
import dev.cadastre.core.replicas.JobRun.Outcome;
import dev.cadastre.core.scan.Scan;
import dev.cadastre.core.scan.ScanReport;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.text.Hashes;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import dev.cadastre.sources.registry.RegistryLanguages;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Scans the sources when it is due: the store has no scan, the last is too old, or the sources have changed. */
public final class ScanSchedule {
    private static final Duration RETRY_AFTER = Duration.ofMinutes(1);

    private final LiveProject live;
    private final Scans scans;
    private final Replica replica;
    private final Backend backend;
    private final Duty duty;

    /** What the store held at the start, which may be from `cadastre scan`. */
    private final Instant foundScan;

    private final String foundSources;
    private volatile long settledTerm;
    private boolean hasSeenEnd;

    public ScanSchedule(LiveProject live, Scans scans, Replica replica, Backend backend, Metrics metrics) {
        this.live = live;
        this.scans = scans;
        this.replica = replica;
        this.backend = backend;
        this.duty = new Duty("scan", replica).measured(metrics, "scans_total");
        Snapshot snapshot = live.snapshot();
        this.foundScan = snapshot.known().all().stream()
                .flatMap(dataset -> Stream.ofNullable(dataset.seenAt()))
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
        this.foundSources = digestOfSources(snapshot.project());
    }

    public Json.Members status() {
        return duty.status();
    }

    /** Whether the scan that was due at the start of this term, if one was, has ended. */
    public boolean isSettledIn(Replica.Term term) {
        return settledTerm == term.number();
    }

    public void scanIfDue() {
        Project project = live.snapshot().project();
        Duration every = project.serve().scanEvery();
        Replica.Term term = replica.term();
        if (every == null || !live.storeAnswers()) {
            scans.expectNone();
        }
        if (term == null) {
            followLeader();
            return;
        }
        try {
            String sources = digestOfSources(project);
            if (every != null && isDue(term, every, sources)) {
                duty.run(term, sources, () -> scan(project, term));
            }
            settledTerm = term.number();
        } finally {
            scans.expectNone();
        }
    }

    private void followLeader() {
        if (!hasSeenEnd && duty.lastEnd() != null) {
            live.catchUp();
            scans.expectNone();
            hasSeenEnd = true;
        }
    }

    private boolean isDue(Replica.Term term, Duration every, String sources) {
        JobRun run = duty.lastRun();
        if (!sources.equals(run == null ? foundSources : run.basis()) || (run != null && run.open())) {
            return true;
        }
        // A restart is how a mended variable or login takes effect.
        if (run != null && !run.endedAs(Outcome.COMPLETE) && term.first() && run.term() != term.number()) {
            return true;
        }
        boolean fruitless = run != null
                && (run.endedAs(Outcome.FAILED)
                        || (run.endedAs(Outcome.INCOMPLETE)
                                && live.snapshot().known().names().isEmpty()));
        Duration sinceFound = Duration.between(foundScan, backend.clock().instant());
        return (duty.isDueAfter(every) && sinceFound.compareTo(every) >= 0)
                || (fruitless && duty.isDueAfter(RETRY_AFTER));
    }

    private Duty.Result scan(Project project, Replica.Term term) {
        ScanReport report;
        try (Inventory store = term.backend().inventories().get();
                Connections connections = new Connections(project, backend.cachedSources())) {
            report = Scan.run(
                    connections,
                    store,
                    Selection.EVERYTHING,
                    new RegistryLanguages(),
                    backend.clock().instant(),
                    Progress.SILENT);
            live.catchUp();
        } catch (RuntimeException | Error failure) {
            backend.log().event("scan.failed").failure("The scan", failure);
            return Duty.Result.failed(failure);
        }
        int datasets = report.present().size();
        backend.log()
                .event("scan.finished")
                .with("datasets", datasets)
                .info("Scanned " + Words.count(datasets, "dataset") + ".");
        // A scan gives some findings only once, so the log is the one place where they are ever seen.
        report.findings()
                .forEach(finding -> backend.log()
                        .event("scan.finding")
                        .with("code", finding.code().id())
                        .warn(finding.code().id() + ": " + finding.message()));
        return new Duty.Result(
                report.complete() ? Outcome.COMPLETE : Outcome.INCOMPLETE,
                Duty.Result.of(report.findings()).problem());
    }

    /** Of the settings as they are written, so no variable's value is in it. */
    private static String digestOfSources(Project project) {
        return Hashes.shortHex(Json.oneLine(Json.array(
                new TreeMap<>(project.sources()).values(),
                source -> List.of(
                        source.name(),
                        source.kind(),
                        source.catalog(),
                        new TreeMap<>(source.properties()),
                        source.include(),
                        source.exclude(),
                        source.ownerProperty(),
                        source.domainProperty(),
                        source.timeout(),
                        source.concurrency()))));
    }
}
