package dev.cadastre.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class SqliteEventStoreTest extends EventStoreContract {
    @Override
    Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(".cadastre/store.db"));
    }

    @Test
    void readingAndPruningMakeNoFile() {
        assertThat(graph().datasets()).isEmpty();
        assertThat(store.run("r")).isNull();
        assertThat(store.prune(NOON)).isZero();
        assertThat(folder).isEmptyDirectory();
    }
}
