package dev.cadastre.core.replicas;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the servers that share a store know of each other. A write that names a past term changes nothing. */
public interface ReplicaStore extends AutoCloseable {
    /**
     * What a server says of itself.
     *
     * @param id new at each start
     * @param name its host and port
     * @param files a digest of its project's files
     */
    record Presence(String id, String name, String files) {}

    Roster roster();

    /** Forgets the earlier servers of this name. They are gone, since this one has their port. */
    void succeed(Presence server);

    /**
     * Notes that the server lives, and takes or gives up the lease as {@link Roster} says. Once it is taken, nothing
     * that was opened for an earlier term can use the store.
     *
     * @param standing whether it wants the lease, should that be free
     */
    void beat(Presence server, boolean standing);

    /** Ends the transactions of processes that have stalled, where others wait for them, and gives their number. */
    int endStalledTransactions();

    /** Lets another server take over at once. */
    void leave(String id);

    boolean begin(long term, String job, String basis);

    boolean end(long term, String job, JobRun.Outcome outcome, @Nullable String problem, String replica);

    /** Replaces a note. No line may hold a line break. */
    boolean publish(long term, String note, Iterable<String> lines);

    void read(String note, Consumer<String> lines);

    /** Does the work while no other server on another machine does any that it was given here. */
    <T> T inTurn(Function<Turn, T> work);

    /** A server loses its turn when its connection breaks, or when it keeps another waiting past the lease. */
    interface Turn {
        /** Throws when it is lost, and otherwise keeps it for another lease. Call it just before the first write. */
        void renew();
    }

    @Override
    void close();
}
