package dev.cadastre.store;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;

/** A store in the first schema on a PostgreSQL login's search path. */
final class PostgresDialect implements Dialect {
    // Advisory locks are the whole database's, so the second key keeps the stores of two schemas apart.
    private static final String MIGRATION_LOCK = "1667326977, hashtext(current_schema())";
    private static final String SCAN_LOCK = "1667326978, hashtext(current_schema())";
    private static final String EVENT_LOCK = "1667326979, hashtext(current_schema())";

    private final Map<String, String> settings;

    PostgresDialect(Map<String, String> settings) {
        this.settings = settings;
    }

    @Override
    public String label() {
        return "in PostgreSQL";
    }

    @Override
    public boolean exists() {
        return true;
    }

    @Override
    public Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("ApplicationName", "cadastre");
        properties.setProperty("loginTimeout", "30");
        properties.setProperty("socketTimeout", "300");
        properties.setProperty("reWriteBatchedInserts", "true");
        settings.forEach(properties::setProperty);
        properties.remove("url");
        return DriverManager.getConnection(requireNonNull(settings.get("url")), properties);
    }

    @Override
    public String tableQuery() {
        return "select 1 from pg_tables where schemaname = current_schema() and tablename = ?";
    }

    @Override
    public void prepare(Connection connection) {}

    @Override
    public void lockForMigration(Connection connection) throws SQLException {
        Sql.execute(connection, "select pg_advisory_xact_lock(" + MIGRATION_LOCK + ")");
    }

    @Override
    public void lockForEvents(Connection connection) throws SQLException {
        Sql.execute(connection, "select pg_advisory_xact_lock(" + EVENT_LOCK + ")");
    }

    @Override
    public boolean lockForScan(Connection connection) throws SQLException {
        return Sql.list(connection, "select pg_try_advisory_lock(" + SCAN_LOCK + ")", row -> row.getBoolean(1))
                .get(0);
    }

    @Override
    public void forgetErased(Connection connection, String table) throws SQLException {
        Sql.execute(connection, "vacuum " + table);
    }

    @Override
    public void release() {}
}
