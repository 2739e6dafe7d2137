package dev.cadastre.core.alerts;

import dev.cadastre.core.health.HealthStore;
import dev.cadastre.core.health.Shown;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Open problems, messages that wait, and silences. Several servers may share one. Any thread may use it. */
public interface AlertStore extends AutoCloseable {
    /**
     * Everything that is remembered.
     *
     * @param tracked by key
     * @param recordedAt when each scope's last round was recorded
     */
    record State(long revision, Map<String, Tracked> tracked, Map<String, Instant> recordedAt) {}

    /** A webhook's body, and who gets it. */
    record Message(String channel, String body, @Nullable Values values) {
        public Message(String channel, String body) {
            this(channel, body, null);
        }
    }

    /** The columns whose values a body shows, and the body that {@link HealthStore#purge} puts in its place. */
    record Values(Set<Shown> columns, String bodyWithout) {}

    /** The oldest message of a channel, behind which {@code waiting - 1} others stand. */
    record Head(
            long id,
            Message message,
            Instant queuedAt,
            Instant dueAt,
            int attempts,
            long waiting,
            boolean showsValues) {}

    State state();

    /** In one transaction, or not at all and false when another writer has come between. */
    boolean commit(State before, String scope, Map<String, Tracked> after, List<Message> messages, Instant now);

    List<Head> heads();

    /** Counts an attempt, and keeps other servers off the message until then. False when one of them was first. */
    boolean claim(Head head, Instant until);

    void postpone(Head head, Instant until);

    void remove(Head head);

    /** Those in force, the first to end first. */
    List<Silence> silences(Instant now);

    void add(Silence silence);

    /** False when there is no such silence in force. */
    boolean endSilence(String id, Instant now);

    @Override
    void close();
}
