package dev.cadastre.sources.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One connection, used by one thread at a time. */
record Session(Connection connection) implements AutoCloseable {
    private static final int ROWS_AT_ONCE = 10_000;

    /** Takes the row that a result stands on. */
    @FunctionalInterface
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    <T> List<T> query(String sql, List<String> parameters, RowReader<T> reader) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < parameters.size(); index++) {
                statement.setString(index + 1, parameters.get(index));
            }
            statement.setFetchSize(ROWS_AT_ONCE);
            return all(statement.executeQuery(), reader);
        }
    }

    /** For a query that holds names, in which a driver must not look for parameters or escapes. */
    <T> List<T> query(String sql, RowReader<T> reader) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            return all(statement.executeQuery(sql), reader);
        }
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        }
    }

    void limitWaiting(int millis) {
        try {
            connection.setNetworkTimeout(Runnable::run, millis);
        } catch (SQLException | UnsupportedOperationException | AbstractMethodError unsupported) {
            // Such a driver is limited only by its own properties.
        }
    }

    static <T> List<T> all(ResultSet rows, RowReader<T> reader) throws SQLException {
        try (rows) {
            List<T> read = new ArrayList<>();
            while (rows.next()) {
                read.add(reader.read(rows));
            }
            return read;
        }
    }

    static @Nullable Long number(ResultSet row, String column) throws SQLException {
        long number = row.getLong(column);
        return row.wasNull() ? null : number;
    }

    /** Undoes whatever is not committed, since some drivers would commit it. */
    @Override
    public void close() {
        try (connection) {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (SQLException alreadyBroken) {
            // The server undoes the work of a connection that is lost.
        }
    }
}
