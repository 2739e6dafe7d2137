package dev.cadastre.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.replicas.ReplicaStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class PostgresReplicaStoreIT extends ReplicaStoreContract {
    @Override
    Map<String, String> settings() throws SQLException {
        PostgresStoreIT server = new PostgresStoreIT();
        server.makeSchema();
        return server.settings();
    }

    @Test
    void aTakeoverFreesTheLockOfAStalledScanWhichCannotGoOnWithoutIt() {
        store.beat(A, true);
        try (SqlStore stalled = inventory(SqlReplicaStore.during(1, settings));
                SqlStore next = inventory(SqlReplicaStore.during(2, settings))) {
            stalled.beginScan();
            pass(PAST_LEASE);
            store.beat(B, true);

            next.beginScan();
            assertThatThrownBy(stalled::datasets).hasMessageContaining("cannot be used");
            assertThatThrownBy(stalled::datasets).hasMessageContaining("the lock of this scan");
        }
    }

    @Test
    void aTakeoverLeavesTheCommandsScanAndOtherStoresAlone() throws SQLException {
        Map<String, String> elsewhere = settings();
        try (SqlReplicaStore others = new SqlReplicaStore(elsewhere, folder, message -> message);
                SqlStore othersScan = inventory(SqlReplicaStore.during(1, elsewhere));
                SqlStore command = inventory(settings)) {
            others.beat(A, true);
            othersScan.beginScan();
            command.beginScan();

            store.beat(B, true);

            assertThat(command.datasets()).isEmpty();
            assertThat(othersScan.datasets()).isEmpty();
        }
    }

    @Test
    void aWriteThatEndsInAnErrorLeavesNoTransactionOpen() {
        try (Database database = new Database(settings, folder, message -> message)) {
            assertThatThrownBy(() -> database.access(connection -> {
                        Sql.transaction(connection, () -> {
                            new RosterTables(connection, database.dialect()).lock();
                            throw new OutOfMemoryError();
                        });
                        return true;
                    }))
                    .isInstanceOf(OutOfMemoryError.class);

            store.beat(A, true);
            assertThat(store.roster().lease().holder()).isEqualTo("a");
        }
    }

    @Test
    void aSilentTransactionIsEndedOnlyWhileAnotherWaitsForIt() throws Exception {
        store.beat(A, true);
        Dialect dialect = apartFromOtherTests();
        try (Connection stalled = dialect.connect();
                Connection waiting = dialect.connect();
                Connection watching = dialect.connect()) {
            stalled.setAutoCommit(false);
            dialect.lockForEvents(stalled);
            assertThat(dialect.endStalled(watching, Duration.ZERO)).isZero();

            FutureTask<Boolean> turn = new FutureTask<>(() -> {
                dialect.lockForEvents(waiting);
                return true;
            });
            new Thread(turn).start();
            assertThat(dialect.endStalled(watching, Duration.ofHours(1))).isZero();
            long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
            while (dialect.endStalled(watching, Duration.ZERO) == 0) {
                assertThat(System.nanoTime() - deadline).isNegative();
            }

            assertThat(turn.get(1, TimeUnit.MINUTES)).isTrue();
            assertThatThrownBy(stalled::commit).isInstanceOf(SQLException.class);
        }
    }

    @Test
    void aServerThatStallsInItsHeartbeatIsEndedThoughNobodyWaitsJustThen() throws Exception {
        store.beat(A, true);
        Dialect dialect = apartFromOtherTests();
        try (Connection stalled = dialect.connect();
                Connection watching = dialect.connect()) {
            stalled.setAutoCommit(false);
            new RosterTables(stalled, dialect).lock();
            assertThatThrownBy(() -> store.beat(B, true)).hasMessageContaining("lock timeout");

            assertThat(dialect.endStalled(watching, Duration.ZERO)).isOne();
            store.beat(B, true);
            assertThat(store.roster().members()).hasSize(2);
        }
    }

    @Test
    void aServerThatHasLostItsTurnToAnotherLearnsSoBeforeItWrites() throws Exception {
        store.beat(A, true);
        Map<String, String> apart = namedApart();
        Dialect dialect = new PostgresDialect(apart);
        try (ReplicaStore slow = new SqlReplicaStore(apart, folder, message -> message);
                ReplicaStore waiting = new SqlReplicaStore(apart, folder, message -> message);
                Connection watching = dialect.connect()) {
            slow.inTurn(turn -> {
                turn.renew();
                FutureTask<Boolean> next = new FutureTask<>(() -> waiting.inTurn(unused -> true));
                new Thread(next).start();
                assertThatCode(() -> {
                            long deadline =
                                    System.nanoTime() + Duration.ofMinutes(1).toNanos();
                            while (dialect.endStalled(watching, Duration.ZERO) == 0) {
                                assertThat(System.nanoTime() - deadline).isNegative();
                            }
                            next.get(1, TimeUnit.MINUTES);
                        })
                        .doesNotThrowAnyException();

                assertThatThrownBy(turn::renew).hasMessageContaining("another server went ahead");
                // A new connection would answer, and hold no lock.
                assertThatThrownBy(turn::renew).hasMessageContaining("another server went ahead");
                return true;
            });
        }
    }

    @Test
    void aBackupThatWaitsForItsDiskIsLeftAlone() throws Exception {
        store.beat(A, true);
        Dialect dialect = apartFromOtherTests();
        try (Connection backup = dialect.connect();
                Connection watching = dialect.connect()) {
            dialect.beginSnapshot(backup);
            RosterTables.term(backup);

            assertThat(dialect.endStalled(watching, Duration.ZERO)).isZero();
            assertThat(RosterTables.term(backup)).isOne();
        }
    }

    @Test
    void defaultsThatCouldLoseEventsAreOverridden() throws SQLException {
        Map<String, String> careless = new HashMap<>(settings);
        careless.put("options", "-c synchronous_commit=off -c default_transaction_isolation=serializable");

        try (Connection connection = new PostgresDialect(careless).connect()) {
            assertThat(Sql.list(
                            connection,
                            "select current_setting('synchronous_commit') || ' ' || current_setting('transaction_isolation')",
                            row -> row.getString(1)))
                    .containsExactly("on read committed");
        }
    }

    private Dialect apartFromOtherTests() {
        return new PostgresDialect(namedApart());
    }

    private Map<String, String> namedApart() {
        Map<String, String> named = new HashMap<>(settings);
        named.put("ApplicationName", UUID.randomUUID().toString());
        return named;
    }

    private SqlStore inventory(Map<String, String> chosen) {
        return new SqlStore(chosen, folder, message -> message);
    }
}
