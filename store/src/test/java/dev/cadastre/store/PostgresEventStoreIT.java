package dev.cadastre.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.events.LineageEvent;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PostgresEventStoreIT extends EventStoreContract {
    private final PostgresStoreIT server = new PostgresStoreIT();
    private final String applicationName = UUID.randomUUID().toString();

    @BeforeEach
    void makeSchema() throws SQLException {
        server.makeSchema();
    }

    @Override
    Map<String, String> settings() {
        return server.settings();
    }

    @Override
    Connection connect() throws SQLException {
        return server.connect();
    }

    @Test
    void aLostConnectionIsMadeAgain() throws SQLException {
        List<LineageEvent> second = List.of(read(run("load", 2, table("a"), table("b"))));
        try (EventStore writer = namedStore()) {
            writer.append(List.of(read(run("load", 1, table("a"), table("b")))));
            endItsConnections();
            findLoss(() -> writer.append(second));

            writer.append(second);
        }
        assertThat(edges(graph())).containsExactly("wh:a > wh:b @2");
    }

    @Test
    void onceOneConnectionIsFoundLostNoOtherFails() throws SQLException {
        List<LineageEvent> events = List.of(read(run("load", 1, table("a"), table("b"))));
        try (EventStore store = namedStore()) {
            store.append(events);
            Map<?, Integer> before = store.reads(Instant.EPOCH);
            endItsConnections();
            findLoss(() -> store.append(events));

            assertThat(store.reads(Instant.EPOCH)).isEqualTo(before);
        }
    }

    /** The use that finds a loss fails, unless its connection was idle for long enough to be tested first. */
    private static void findLoss(Runnable use) {
        assertThat(catchThrowable(use::run))
                .satisfiesAnyOf(
                        failure -> assertThat(failure).isNull(),
                        failure -> assertThat(failure).isInstanceOf(CadastreException.class));
    }

    private EventStore namedStore() {
        Map<String, String> named = new HashMap<>(settings());
        named.put("ApplicationName", applicationName);
        return new SqlEventStore(named, folder, message -> message);
    }

    private void endItsConnections() throws SQLException {
        try (Connection connection = connect()) {
            Sql.list(
                    connection,
                    "select pg_terminate_backend(pid, 5000) from pg_stat_activity where application_name = ?",
                    row -> true,
                    applicationName);
        }
    }
}
