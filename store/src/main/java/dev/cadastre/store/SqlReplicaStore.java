package dev.cadastre.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.replicas.JobRun;
import dev.cadastre.core.replicas.ReplicaStore;
import dev.cadastre.core.replicas.Roster;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** The servers, their lease and their jobs in the store. Any thread may use it. */
public final class SqlReplicaStore implements ReplicaStore {
    private final Database database;

    private interface Write {
        void run(RosterTables tables, long term) throws SQLException;
    }

    /** Makes a store, and opens nothing yet. The parameters are those of {@link SqlStore}. */
    public SqlReplicaStore(Map<String, String> settings, Path projectFolder, UnaryOperator<String> redact) {
        // A heartbeat must notice a database that has vanished without a word sooner than a long query does.
        Map<String, String> impatient = new HashMap<>(settings);
        impatient.putIfAbsent("socketTimeout", Long.toString(Roster.LEASE.toSeconds()));
        this.database = new Database(impatient, projectFolder, redact);
    }

    /** The settings of a store, for parts of it that stop working when this term of the lease has ended. */
    public static Map<String, String> during(long term, Map<String, String> settings) {
        Map<String, String> fenced = new HashMap<>(settings);
        fenced.put(Database.TERM, Long.toString(term));
        return fenced;
    }

    @Override
    public Roster roster() {
        return database.access(connection -> new RosterTables(connection, database.dialect()).read());
    }

    @Override
    public void succeed(Presence server) {
        write((tables, term) -> tables.forgetPredecessors(server));
    }

    @Override
    public void beat(Presence server, boolean standing) {
        write((tables, term) -> {
            tables.attend(server);
            Roster roster = tables.read();
            Roster.Member self = roster.member(server.id());
            if (self == null) {
                // It stalled between the two statements.
                return;
            }
            if (server.id().equals(roster.lease().holder())) {
                tables.setLease(term, roster.shouldResign(self) ? null : server.id(), self);
            } else if (standing && roster.mayTakeOver(self)) {
                database.dialect().endTerm(tables.connection());
                tables.setLease(term + 1, server.id(), self);
            }
        });
    }

    @Override
    public int endStalledTransactions() {
        return database.access(connection -> database.dialect().endStalled(connection, Roster.LEASE));
    }

    @Override
    public void leave(String id) {
        write((tables, term) -> tables.leave(id));
    }

    @Override
    public boolean begin(long term, String job, String basis) {
        return writeDuring(
                term,
                (tables, current) -> tables.update(
                        "insert into cadastre_jobs (name, term, basis, began_at, is_open) values (?, ?, ?, ?, 1) on conflict (name) do update set term = excluded.term, basis = excluded.basis, began_at = excluded.began_at, is_open = 1",
                        job,
                        term,
                        basis,
                        tables.now()));
    }

    @Override
    public boolean end(long term, String job, JobRun.Outcome outcome, @Nullable String problem, String replica) {
        return writeDuring(
                term,
                (tables, current) -> tables.update(
                        "update cadastre_jobs set is_open = 0, ended_at = ?, outcome = ?, problem = ?, replica = ? where name = ?",
                        tables.now(),
                        outcome,
                        problem,
                        replica,
                        job));
    }

    @Override
    public boolean publish(long term, String note, Iterable<String> lines) {
        String body = pack(lines);
        return writeDuring(
                term,
                (tables, current) -> tables.update(
                        "insert into cadastre_notes (name, revision, body) values (?, 1, ?) on conflict (name) do update set revision = cadastre_notes.revision + 1, body = excluded.body where cadastre_notes.body <> excluded.body",
                        note,
                        body));
    }

    @Override
    public void read(String note, Consumer<String> lines) {
        List<String> bodies = new ArrayList<>();
        database.forEach("select body from cadastre_notes where name = ?", row -> row.getString(1), bodies::add, note);
        bodies.forEach(body -> unpack(body, lines));
    }

    @Override
    public <T> T inTurn(Function<Turn, T> work) {
        try (Database own = database.another()) {
            own.access(connection -> {
                own.dialect().lockForTurn(connection);
                return true;
            });
            own.pin();
            return work.apply(() -> renewTurn(own));
        }
    }

    @Override
    public void close() {
        database.close();
    }

    /** The lock lasts as long as its connection, and any statement there ends the silence for which that is closed. */
    private static void renewTurn(Database holder) {
        try {
            holder.access(connection -> Sql.list(connection, "select 1", row -> true));
        } catch (CadastreException lost) {
            throw new CadastreException(
                    ErrorCode.STORE_FAILED,
                    "This took so long that another server went ahead, or the connection to the store was lost.",
                    "Nothing was written. Try again.");
        }
    }

    private boolean writeDuring(long term, Write write) {
        AtomicBoolean holds = new AtomicBoolean();
        write((tables, current) -> {
            holds.set(current == term);
            if (holds.get()) {
                write.run(tables, term);
            }
        });
        return holds.get();
    }

    private void write(Write write) {
        database.access(connection -> {
            Sql.transaction(connection, () -> {
                database.dialect().waitBriefly(connection);
                RosterTables tables = new RosterTables(connection, database.dialect());
                write.run(tables, tables.lock());
            });
            return true;
        });
    }

    private static String pack(Iterable<String> lines) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (Writer out =
                new OutputStreamWriter(new GZIPOutputStream(Base64.getEncoder().wrap(packed)), UTF_8)) {
            for (String line : lines) {
                out.append(line).append('\n');
            }
        } catch (IOException inMemory) {
            throw new UncheckedIOException(inMemory);
        }
        return packed.toString(ISO_8859_1);
    }

    private static void unpack(String body, Consumer<String> lines) {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(body))), UTF_8))) {
            in.lines().forEach(lines);
        } catch (IOException damaged) {
            throw new UncheckedIOException(damaged);
        }
    }
}
