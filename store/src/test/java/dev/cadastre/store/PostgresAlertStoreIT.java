package dev.cadastre.store;

import java.sql.SQLException;
import java.util.Map;

class PostgresAlertStoreIT extends AlertStoreContract {
    @Override
    Map<String, String> settings() throws SQLException {
        PostgresStoreIT server = new PostgresStoreIT();
        server.makeSchema();
        return server.settings();
    }
}
