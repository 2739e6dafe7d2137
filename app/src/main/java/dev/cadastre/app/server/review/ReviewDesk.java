package dev.cadastre.app.server.review;

import dev.cadastre.app.server.http.Refusal;
import dev.cadastre.app.server.http.Throttle;
import dev.cadastre.app.server.state.Backend;
import dev.cadastre.app.server.state.LiveProject;
import dev.cadastre.app.server.state.Scans;
import dev.cadastre.app.server.state.Snapshot;
import dev.cadastre.core.detection.DetectionStore;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.known.KnownDataset;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.observed.ObservedLineage;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.project.PushSettings;
import dev.cadastre.core.propagation.EventLineage;
import dev.cadastre.core.proposal.Approval;
import dev.cadastre.core.proposal.ProposalStore;
import dev.cadastre.core.replicas.ReplicaStore;
import dev.cadastre.core.review.Backlog;
import dev.cadastre.core.review.Item;
import dev.cadastre.core.review.Outbox;
import dev.cadastre.core.review.Patch;
import dev.cadastre.core.review.QueueFilter;
import dev.cadastre.core.review.Recollection;
import dev.cadastre.core.review.ReviewQueue;
import dev.cadastre.core.review.RulingRequest;
import dev.cadastre.core.review.Rulings;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.sources.git.GitBranches;
import java.lang.ref.WeakReference;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the page and the API do with the queue. Lists go by the last scan, and decisions by the sources. */
public final class ReviewDesk implements AutoCloseable {
    private final LiveProject live;
    private final Scans scans;
    private final ObservedLineage observed;
    private final Backend backend;
    private final BooleanSupplier local;
    private final ProposalStore proposals;
    private final LiveBacklog backlog = new LiveBacklog(this::recall);
    private final Throttle deciding = new Throttle(1);
    private final Throttle pushing = new Throttle(1);
    private WeakReference<Governance> settled = new WeakReference<>(null);

    /**
     * The backlog as far as it can be had without waiting.
     *
     * @param backlog null while it is read for the first time
     * @param failure why it could not be read again
     */
    public record Glance(
            @Nullable Backlog backlog,
            boolean current,
            @Nullable String failure) {}

    /** A local server asks for no login, and so runs in its user's own checkout. */
    public ReviewDesk(LiveProject live, Scans scans, ObservedLineage observed, Backend backend, BooleanSupplier local) {
        this.live = live;
        this.scans = scans;
        this.observed = observed;
        this.backend = backend;
        this.local = local;
        this.proposals = backend.proposals().get();
    }

    public boolean isShared() {
        return !local.getAsBoolean();
    }

    /** Around whatever calls {@link #decide} or {@link #withdraw}, which take one caller at a time. */
    public Throttle deciding() {
        return deciding;
    }

    /** Likewise for {@link #push}, which must not hold up decisions. */
    public Throttle pushing() {
        return pushing;
    }

    public Glance glance() {
        try {
            boolean current = backlog.refresh(inputs());
            return new Glance(backlog.last(), current, null);
        } catch (CadastreException failure) {
            if (backlog.last() == null) {
                throw failure;
            }
            return new Glance(backlog.last(), false, failure.problem());
        }
    }

    /** For just after a decision, which has corrected the backlog itself. */
    public Glance lastGlance() {
        Backlog last = backlog.last();
        return new Glance(last, last != null, null);
    }

    public Backlog all(QueueFilter filter) {
        filter.requireTeamIn(live.snapshot().governance());
        return backlog.await(inputs()).behind(live.faults()).only(filter);
    }

    /** Reads the sources, as the command does. */
    public Backlog of(String datasets, QueueFilter filter) {
        return withQueue(List.of(datasets), queue -> queue.backlog(filter));
    }

    /** Carries out all or none. */
    public Rulings decide(List<RulingRequest> requests, String reviewer) {
        return inTurn(turn -> decideAlone(requests, reviewer, turn));
    }

    public List<Approval> withdraw(String dataset, String column) {
        return inTurn(turn -> outbox().withdraw(dataset, column));
    }

    /** Or stewards on two servers could both decide on a column, or one build on what the other takes back. */
    private <T> T inTurn(Function<ReplicaStore.Turn, T> work) {
        try (ReplicaStore servers = backend.replicas().get()) {
            return servers.inTurn(work);
        }
    }

    private Rulings decideAlone(List<RulingRequest> requests, String reviewer, ReplicaStore.Turn turn) {
        return withQueue(
                requests.stream().map(RulingRequest::dataset).distinct().toList(), queue -> {
                    Rulings rulings = rule(requests, queue);
                    if (isShared()) {
                        Patch.requirePossible(rulings.files());
                    }
                    turn.renew();
                    Instant now = backend.clock().instant();
                    rulings.record(proposals, reviewer, now);
                    if (isShared()) {
                        rulings.hold(proposals.approvals(), reviewer, now);
                    } else {
                        rulings.writeFiles();
                    }
                    backlog.correct(rulings.leftOpen(proposals));
                    return rulings;
                });
    }

    /** The line of an item's entry in the checkout; null when it has none. */
    public @Nullable Place placeOf(Item item) {
        TableFile file = live.snapshot().governance().files().get(item.subject().dataset());
        return file == null
                ? null
                : file.columns().stream()
                        .filter(entry -> entry.answersTo(item.subject().path()) && !entry.dropped())
                        .findFirst()
                        .map(entry -> file.atLine(entry.lines().entry()))
                        .orElse(null);
    }

    public Outbox outbox() {
        return new Outbox(live.snapshot().governance(), proposals);
    }

    public int unmerged() {
        return isShared() ? proposals.approvals().count() : 0;
    }

    /** Null unless approvals may be pushed. */
    public @Nullable PushSettings pushSettings() {
        return isShared() ? live.snapshot().project().serve().push() : null;
    }

    public Outbox.Pushed push(@Nullable String team, String steward) {
        PushSettings settings = pushSettings();
        if (settings == null) {
            throw Refusal.badRequest(
                    "This server pushes no branches.",
                    "With auth, set serve.push.remote in " + Project.FILE + ", or download the patch.");
        }
        return outbox().push(
                        team, steward, new GitBranches(live.snapshot().project().folder(), settings));
    }

    /** A job's turn. */
    @SuppressWarnings("ReferenceEquality")
    public void forgetMerged() {
        Governance governance = live.snapshot().governance();
        if (isShared() && settled.get() != governance) {
            outbox().forgetMerged();
            settled = new WeakReference<>(governance);
        }
    }

    @Override
    public void close() {
        try (proposals) {
            backlog.close();
        }
    }

    /** The list may have been behind the sources, and then the reviewer needs to see what is there now. */
    private Rulings rule(List<RulingRequest> requests, ReviewQueue queue) {
        try {
            return new Rulings(
                    queue, requests.stream().map(request -> request.on(queue)).toList());
        } catch (CadastreException refused) {
            if (queue.obstacles().isEmpty()) {
                backlog.correct(requests.stream()
                        .map(request -> queue.dataset(request.dataset()))
                        .distinct()
                        .collect(Collectors.toMap(dataset -> dataset, queue::openIn)));
            }
            throw refused;
        }
    }

    private LiveBacklog.Inputs inputs() {
        return new LiveBacklog.Inputs(new WeakReference<>(live.snapshot()), isShared() + " " + proposals.revision());
    }

    private Backlog recall(Set<DatasetName> changed) {
        Snapshot snapshot = settledSnapshot();
        Lineage lineage = snapshot.atlas().flows(observed.current(snapshot.project(), snapshot.known()));
        // Its own connections, so that a long reading holds up no request.
        try (Inventory inventory = backend.inventories().get();
                ProposalStore drafts = backend.proposals().get()) {
            Recollection.Scanned scanned = new Recollection.Scanned(
                    snapshot.project(),
                    snapshot.governance(),
                    snapshot.known(),
                    inventory,
                    lineage,
                    snapshot.faults().isEmpty());
            return withSources(
                    snapshot,
                    drafts,
                    (connections, records) -> Recollection.of(scanned, records, connections, changed));
        }
    }

    private Snapshot settledSnapshot() {
        try {
            return scans.settledSnapshot();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw Refusal.overloaded();
        }
    }

    private <T> T withQueue(List<String> datasets, Function<ReviewQueue, T> work) {
        return withSources(
                live.snapshot(),
                proposals,
                (connections, records) ->
                        work.apply(ReviewQueue.of(connections, Selection.parse(datasets), records, Progress.SILENT)));
    }

    private <T> T withSources(
            Snapshot snapshot, ProposalStore drafts, BiFunction<Connections, ReviewQueue.Records, T> work) {
        try (Connections connections = new Connections(snapshot.project(), backend.sources());
                DetectionStore detections = backend.detections().get();
                EventStore events = backend.events().get()) {
            // The server's graph is loaded already, but it knows the tables only as the last scan saw them.
            ObservedLineage afresh = new ObservedLineage(events);
            EventLineage lineage = tables -> tables.stream().allMatch(table -> isAsScanned(table, snapshot.known()))
                    ? observed.current(snapshot.project(), snapshot.known())
                    : afresh.current(snapshot.project(), snapshot.known().with(tables));
            return work.apply(connections, new ReviewQueue.Records(drafts, detections, lineage, isShared()));
        }
    }

    private static boolean isAsScanned(ObservedDataset table, KnownDatasets known) {
        KnownDataset scanned = known.get(table.name());
        return scanned != null
                && scanned.schema().columns().equals(table.schema().columns());
    }
}
