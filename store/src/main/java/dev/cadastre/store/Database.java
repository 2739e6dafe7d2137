package dev.cadastre.store;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ContentRefusedException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.text.FileErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One connection to the store, which is made, and the tables brought up to date, at first use. */
final class Database implements AutoCloseable {
    /** The setting that ties a connection to one term of the servers' lease. */
    static final String TERM = "cadastre.term";

    private static final String SQLITE = "jdbc:sqlite:";
    private static final Duration TRUSTED_IDLE = Duration.ofSeconds(2);

    /** The connections that this process has found broken. What ended one has often ended the others. */
    private static final AtomicLong LOSSES = new AtomicLong();

    private final Map<String, String> settings;
    private final Path projectFolder;
    private final Dialect dialect;
    private final UnaryOperator<String> redact;
    private @Nullable Connection connection;
    private @Nullable String restoreMark;
    private boolean current;
    private boolean pinned;
    private long usedAt;
    private long lossesAtLastUse;

    interface Access<T> {
        T run(Connection connection) throws SQLException, IOException;
    }

    Database(Map<String, String> settings, Path projectFolder, UnaryOperator<String> redact) {
        this.settings = settings;
        this.projectFolder = projectFolder;
        String url = settings.getOrDefault("url", SQLITE + ".cadastre/store.db");
        if (url.startsWith(SQLITE)) {
            this.dialect = new SqliteDialect(projectFolder.resolve(url.substring(SQLITE.length())));
        } else if (url.startsWith("jdbc:postgresql:")) {
            this.dialect = new PostgresDialect(settings);
        } else {
            throw new CadastreException(
                    ErrorCode.SETTING_INVALID,
                    "store.url is neither a PostgreSQL nor a SQLite address.",
                    "Write it as jdbc:postgresql://host/database, or leave store out for SQLite in .cadastre/.");
        }
        this.redact = redact;
    }

    /** A further connection to the same store. */
    Database another() {
        return new Database(settings, projectFolder, redact);
    }

    Dialect dialect() {
        return dialect;
    }

    @Override
    public synchronized void close() {
        try {
            if (connection != null) {
                connection.close();
            }
            dialect.release();
        } catch (SQLException | IOException failure) {
            // Every write has been committed or reported, and the locks end with the process.
        }
    }

    synchronized boolean wasWritten() {
        try {
            return current || (dialect.exists() && Migrations.version(connection(), dialect) > 0);
        } catch (SQLException | IOException failure) {
            dropIfBroken();
            throw explained(failure);
        }
    }

    synchronized <T> T access(Access<T> access) {
        try {
            if (!current && Migrations.version(connection(), dialect) < Migrations.LATEST) {
                Migrations.migrate(connection(), dialect);
            }
            current = true;
            // One connection for both: a takeover ends that one, and a further one would not have been asked.
            Connection open = connection();
            requireTerm(open);
            return access.run(open);
        } catch (SQLException | IOException failure) {
            dropIfBroken();
            throw explained(failure);
        }
    }

    /** Uses the store at whatever version it has, and upgrades nothing. */
    synchronized <T> T asItIs(Access<T> access) {
        try {
            return access.run(connection());
        } catch (SQLException | IOException failure) {
            dropIfBroken();
            throw explained(failure);
        }
    }

    /** One statement, which is its own transaction. */
    void update(String sql, @Nullable Object... parameters) {
        access(connection -> {
            Sql.batch(connection, sql, List.of(Sql.values(parameters)), row -> row);
            return true;
        });
    }

    /** A store that was never written has no rows, and is not made by asking. */
    <T> void forEach(String sql, Sql.RowReader<T> reader, Consumer<T> action, Object... parameters) {
        if (wasWritten()) {
            access(connection -> {
                Sql.forEach(connection, sql, reader, action, parameters);
                return true;
            });
        }
    }

    /** For a connection that holds a lock: work that went on over a new one would be without it. */
    synchronized void pin() {
        pinned = true;
    }

    private void requireTerm(Connection open) throws SQLException {
        String term = settings.get(TERM);
        if (term != null && Long.parseLong(term) != RosterTables.term(open)) {
            throw new CadastreException(
                    ErrorCode.STORE_FAILED,
                    "Another server has taken over the scheduled jobs.",
                    "It runs this one again, so there is nothing to do.");
        }
    }

    /** A server outlives a restart of its database, so the next use connects afresh. */
    private void dropIfBroken() {
        Connection suspect = connection;
        try {
            if (suspect != null && !(suspect.isValid(2) && suspect.getAutoCommit())) {
                connection = null;
                LOSSES.incrementAndGet();
                suspect.close();
            }
        } catch (SQLException alreadyGone) {
            connection = null;
        }
    }

    private Connection connection() throws SQLException, IOException {
        long losses = LOSSES.get();
        boolean doubtful = losses != lossesAtLastUse || System.nanoTime() - usedAt > TRUSTED_IDLE.toNanos();
        // Or the first request on each connection would fail, although the database has come back.
        if (doubtful && !pinned) {
            dropIfBroken();
        }
        usedAt = System.nanoTime();
        lossesAtLastUse = losses;
        if (connection == null) {
            if (pinned) {
                throw new SQLException("The connection was lost, and with it the lock of this scan.");
            }
            connection = entered(dialect.connect());
        }
        return connection;
    }

    /** A restore keeps open connections out, so only a process that had lost its own can find that one has happened. */
    private Connection entered(Connection fresh) throws SQLException {
        try {
            String mark = dialect.enter(fresh);
            if (restoreMark != null && !restoreMark.equals(mark)) {
                throw new CadastreException(
                        ErrorCode.STORE_FAILED,
                        "The store " + dialect.label()
                                + " was restored from a backup while this process was cut off from it.",
                        "Restart the process, since what it has in memory no longer fits.");
            }
            restoreMark = mark;
            if (settings.containsKey(TERM)) {
                dialect.joinTerm(fresh);
            }
            return fresh;
        } catch (SQLException | CadastreException failure) {
            fresh.close();
            throw failure;
        }
    }

    // The driver's exception is left behind, as its message may hold the address with its password.
    private CadastreException explained(Exception failure) {
        CadastreException noRoom = dialect instanceof SqliteDialect sqlite ? sqlite.lackOfRoom(failure) : null;
        if (noRoom != null) {
            return noRoom;
        }
        Exception cause = failure instanceof SQLException sql && sql.getNextException() != null
                ? sql.getNextException()
                : failure;
        String reason = cause instanceof IOException io
                ? FileErrors.reason(io)
                : String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        String problem = redact.apply(
                "The store " + dialect.label() + " cannot be used: " + reason + (reason.endsWith(".") ? "" : "."));
        if (cause instanceof SQLException sql && dialect.blamesContent(sql)) {
            return new ContentRefusedException(problem);
        }
        return new CadastreException(
                ErrorCode.STORE_FAILED,
                problem,
                dialect instanceof SqliteDialect
                        ? "Check its permissions and the free disk space. If it is damaged, move it away, and restore a backup or scan again."
                        : "Check `store` in cadastre.yaml, and that the server is up and the login may create tables.");
    }
}
