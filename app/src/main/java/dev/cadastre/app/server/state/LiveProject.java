package dev.cadastre.app.server.state;

import dev.cadastre.core.contract.Contracts;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.pipeline.ModelFiles;
import dev.cadastre.core.project.InvalidProjectException;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.Words;
import io.prometheus.metrics.core.metrics.Counter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the snapshot in step with the files and with scans. Invalid files never replace valid ones. */
public final class LiveProject {
    private static final List<String> WATCHED = Stream.concat(
                    Project.FILE_NAMES.stream(),
                    Stream.of("governance", "pipelines", ModelFiles.FOLDER, Contracts.FOLDER))
            .toList();
    private static final int REST_PER_WORK = 4;

    private final Path folder;
    private final Inventory inventory;
    private final Backend backend;
    private final FileWatch files;
    private final Counter reloads;
    private final Object following = new Object();
    private volatile Snapshot snapshot;
    private volatile List<Finding> faults;
    private volatile @Nullable AccessRules accessRules;
    private volatile boolean storeAnswers = true;
    private long revision;
    private long restingUntil = System.nanoTime();

    private record Reading(@Nullable Snapshot snapshot, List<Finding> faults) {
        boolean isHindered() {
            return faults.stream().anyMatch(Finding::isUnreadableFile);
        }
    }

    /** With no valid set to fall back on, it starts with what is valid: a typo must not keep events out. */
    public LiveProject(Path folder, Inventory inventory, Backend backend, Metrics metrics) {
        this.folder = folder;
        this.inventory = inventory;
        this.backend = backend;
        this.files = new FileWatch(folder, WATCHED);
        this.revision = inventory.revision();
        this.snapshot = Snapshot.read(
                Project.open(folder),
                KnownDatasets.scanned(inventory),
                backend.clock().instant());
        this.faults = snapshot.faults();
        this.accessRules = AccessRules.of(snapshot);
        if (!faults.isEmpty()) {
            backend.log()
                    .event("files.invalid")
                    .with("faults", faults.size())
                    .warn(summary(faults) + " Until they are mended, what they declare does not count.");
        }
        if (new Reading(snapshot, faults).isHindered()) {
            files.tryAgain();
        }
        this.reloads = metrics.counter("reloads_total", "Readings of changed files: valid or invalid.", "outcome");
        Stream.of("valid", "invalid").forEach(reloads::initLabelValues);
        metrics.gauge("files_valid", "1 while the project's files are valid.", () -> faults.isEmpty() ? 1 : 0);
        metrics.gauge("store_up", "1 while the store answers.", () -> storeAnswers ? 1 : 0);
        metrics.gauge(
                "datasets",
                "Datasets that scans have found.",
                () -> snapshot.known().names().size());
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    /** What is wrong with the files as they were last read, whether or not they are the ones in use. */
    public List<Finding> faults() {
        return faults;
    }

    /** The last valid ones; null when there have been none. */
    public @Nullable AccessRules accessRules() {
        return accessRules;
    }

    public boolean storeAnswers() {
        return storeAnswers;
    }

    String digestOfFiles() {
        return files.digest();
    }

    public void followFiles() throws InterruptedException {
        synchronized (following) {
            files.readIfChanged(this::read, Reading::isHindered).ifPresent(this::adopt);
        }
    }

    /** Picks up any process's scan. One that is under way writes all the time, so this rests between its turns. */
    public void followScans() {
        synchronized (following) {
            if (System.nanoTime() - restingUntil >= 0) {
                catchUp();
            }
        }
    }

    void catchUp() {
        synchronized (following) {
            long start = System.nanoTime();
            long latest = revision();
            if (latest != revision) {
                snapshot = snapshot.with(KnownDatasets.scanned(inventory));
                revision = latest;
                restingUntil = System.nanoTime() + REST_PER_WORK * (System.nanoTime() - start);
            }
        }
    }

    private long revision() {
        boolean answered = false;
        try {
            long latest = inventory.revision();
            answered = true;
            return latest;
        } finally {
            if (answered && !storeAnswers) {
                backend.log().event("store.recovered").info("The store answers again.");
            }
            storeAnswers = answered;
        }
    }

    private Reading read() {
        try {
            Snapshot read = Snapshot.read(
                    Project.open(folder), snapshot.known(), backend.clock().instant());
            return new Reading(read, read.faults());
        } catch (InvalidProjectException invalid) {
            return new Reading(null, invalid.findings());
        }
    }

    private void adopt(Reading reading) {
        Snapshot read = reading.snapshot();
        boolean valid = reading.faults().isEmpty();
        if (read != null && (valid || !snapshot.faults().isEmpty())) {
            if (!read.project().store().equals(snapshot.project().store())) {
                backend.log()
                        .event("settings.need_restart")
                        .warn("The store's settings have changed. They take effect at the next start.");
            }
            snapshot = read;
        }
        AccessRules rules = read == null ? null : AccessRules.of(read);
        if (rules != null) {
            accessRules = rules;
        }
        reloads.labelValues(valid ? "valid" : "invalid").inc();
        if (valid) {
            backend.log().event("files.reloaded").info("Reloaded the files.");
        } else {
            backend.log()
                    .event("files.invalid")
                    .with("faults", reading.faults().size())
                    .warn(summary(reading.faults())
                            + (snapshot.faults().isEmpty()
                                    ? " The last valid set, read at " + snapshot.filesReadAt() + ", stays in use."
                                    : " There has been no valid set yet."));
        }
        faults = reading.faults();
    }

    private static String summary(List<Finding> faults) {
        Finding first = faults.get(0);
        return "The files have " + Words.count(faults.size(), "fault") + ". " + first.place() + ": " + first.message();
    }
}
