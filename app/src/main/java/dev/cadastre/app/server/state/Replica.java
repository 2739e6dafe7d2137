package dev.cadastre.app.server.state;

import dev.cadastre.core.replicas.ReplicaStore;
import dev.cadastre.core.replicas.Roster;
import dev.cadastre.core.support.Daemons;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** This server among those that share its store. One of them leads, and it alone runs the scheduled jobs. */
public final class Replica implements AutoCloseable {
    private static final Duration LOOK_EVERY = Duration.ofMillis(250);
    private static final Duration BEAT_EVERY = Duration.ofSeconds(2);

    /** After the database was down, every lease has run out, and the leader gets the first chance to renew its own. */
    private static final Duration HEAD_START = Duration.ofSeconds(5);

    private static final Duration LONGEST_STOP = Duration.ofSeconds(3);

    private final String id = UUID.randomUUID().toString();
    private final String name;
    private final Backend backend;
    private final ReplicaStore store;
    private final FilesDigest files;

    /** Not the heartbeat's lock: a large note takes long to put together, and the lease would run out meanwhile. */
    private final Object writing = new Object();

    private volatile @Nullable Roster roster;
    private volatile @Nullable Term term;
    private volatile long lookedAt = System.nanoTime();
    private volatile boolean stopping;
    private long standsFrom = System.nanoTime();
    private boolean hasFollowed;

    /**
     * A time as the leader.
     *
     * @param backend what a job must use, so that it can write nothing once another server leads
     * @param first whether no other server has led since this one started
     */
    public record Term(long number, Backend backend, boolean first) {}

    public Replica(String name, LiveProject live, Backend backend, Metrics metrics) {
        this.name = name;
        this.backend = backend;
        this.store = backend.replicas().get();
        this.files = new FilesDigest(live);
        metrics.gauge("replica_leads", "1 on the server that runs the scheduled jobs.", () -> term() == null ? 0 : 1);
        metrics.gauge("replicas", "Servers that share the store.", this::count);
    }

    public void start(Jobs jobs) {
        jobs.repeat("Hashing the files", LOOK_EVERY, files::follow);
        jobs.repeat("Keeping in touch with other servers", LOOK_EVERY, () -> keepInTouch(files.await()));
    }

    /** Null unless this server leads, and has lately made sure of that. */
    public @Nullable Term term() {
        return stopping || isSilentFor(Roster.LEASE.dividedBy(2)) ? null : term;
    }

    /** As it was last read; null before that. */
    public @Nullable Roster roster() {
        return roster;
    }

    /** Whether the store has been out of reach for so long that nothing is known of the jobs. */
    public boolean isCutOff() {
        return isSilentFor(Roster.LEASE);
    }

    public int count() {
        Roster known = roster;
        return known == null ? 0 : known.members().size();
    }

    /** A digest of the files in use. */
    public String files() throws InterruptedException {
        return files.await();
    }

    public List<Json.Members> status() {
        Roster known = roster;
        return known == null
                ? List.of()
                : known.members().stream()
                        .map(member -> Json.object()
                                .with("name", member.name())
                                .with("self", member.id().equals(id))
                                .with("leads", member.id().equals(known.lease().holder()))
                                .with("files", member.files())
                                .with("behind", known.isBehind(member))
                                .with("seen_at", member.seenAt()))
                        .toList();
    }

    /** A run under way may fail because the process ends. That is no news of any source, so it is left to the next leader. */
    public void stopJobs() {
        stopping = true;
    }

    public boolean isStopping() {
        return stopping;
    }

    /** Hands the lease back, unless the store hangs. */
    @Override
    public void close() {
        stopJobs();
        Thread last = Daemons.start("Handing over", this::leave);
        try {
            last.join(LONGEST_STOP.toMillis());
        } catch (InterruptedException hurried) {
            Thread.currentThread().interrupt();
        }
    }

    String name() {
        return name;
    }

    ReplicaStore store() {
        return store;
    }

    /** Makes a leader's write, and shows it in the roster at once. False when it no longer leads. */
    boolean write(Predicate<ReplicaStore> write) {
        synchronized (writing) {
            if (stopping) {
                return false;
            }
            boolean written = write.test(store);
            synchronized (this) {
                adopt(store.roster());
            }
            return written;
        }
    }

    private synchronized void keepInTouch(String digest) {
        ReplicaStore.Presence presence = new ReplicaStore.Presence(id, name, digest);
        try {
            if (roster == null) {
                endStalledTransactions();
                store.succeed(presence);
            } else if (isSilentFor(HEAD_START)) {
                standsFrom = System.nanoTime() + HEAD_START.toNanos();
            }
            Roster seen = store.roster();
            Roster.Member self = seen.member(id);
            boolean standing = !stopping && (seen.lease().holder() == null || System.nanoTime() - standsFrom >= 0);
            if (self == null
                    || !self.files().equals(digest)
                    || Duration.between(self.seenAt(), seen.now()).abs().compareTo(BEAT_EVERY) >= 0
                    || (standing && seen.mayTakeOver(self))) {
                endStalledTransactions();
                store.beat(presence, standing);
                seen = store.roster();
            }
            adopt(seen);
        } catch (RuntimeException failure) {
            standsFrom = System.nanoTime() + HEAD_START.toNanos();
            throw failure;
        }
    }

    private void endStalledTransactions() {
        int ended = store.endStalledTransactions();
        if (ended > 0) {
            backend.log()
                    .event("replica.stalled")
                    .with("connections", ended)
                    .warn("Closed " + Words.count(ended, "connection")
                            + " of a stalled process, which held up others.");
        }
    }

    private void adopt(Roster seen) {
        Term before = term;
        boolean leads = id.equals(seen.lease().holder());
        hasFollowed |= !leads && seen.leader() != null;
        // Before the term, so that no job is judged due by a roster from before it.
        roster = seen;
        if (!leads) {
            term = null;
            if (before != null) {
                backend.log().event("replica.follows").warn("This server no longer runs the scheduled jobs.");
            }
        } else if (before == null || before.number() != seen.lease().term()) {
            long number = seen.lease().term();
            term = new Term(number, backend.during().apply(number), !hasFollowed);
            backend.log()
                    .event("replica.leads")
                    .with("term", number)
                    .write(hasFollowed ? Log.Level.INFO : Log.Level.DEBUG, "This server now runs the scheduled jobs.");
        }
        lookedAt = System.nanoTime();
    }

    private void leave() {
        synchronized (writing) {
            synchronized (this) {
                try (store) {
                    if (roster != null) {
                        store.leave(id);
                    }
                } catch (RuntimeException failure) {
                    backend.log().failure("Handing over", failure);
                }
            }
        }
    }

    private boolean isSilentFor(Duration time) {
        return System.nanoTime() - lookedAt > time.toNanos();
    }
}
