package dev.cadastre.sources.jdbc;

import dev.cadastre.core.quality.CannotRun;
import dev.cadastre.core.quality.Rows;
import dev.cadastre.core.sample.Texts;
import dev.cadastre.core.schema.Field;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLXML;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs queries for row values: a few rows at a time, and each query within a time limit. */
record Queries(Session session, long limitMillis) {
    /** How much longer than Cadastre a server waits, so that it stops a query even if Cadastre has gone. */
    static final int GRACE_MILLIS = 2_000;

    private static final int VALUES_AT_ONCE = 2_000;

    /** Takes the row that a result stands on. */
    @FunctionalInterface
    interface RowTaker {
        void take(ResultSet row, int index) throws SQLException;
    }

    Queries(Session session, Address address) {
        this(session, address.timeoutMillis());
    }

    /** A rule's limit, which takes the place of the source's, as far as drivers can count. */
    static int millis(Duration limit) {
        return (int) Math.min(limit.toMillis(), Integer.MAX_VALUE / 2);
    }

    /** All rows of a rule's query. Throws {@link CannotRun} when it had to be stopped. */
    static List<List<@Nullable String>> texts(Session session, String sql, Duration limit) throws SQLException {
        session.limitWaiting(millis(limit) + 2 * GRACE_MILLIS);
        List<List<@Nullable String>> rows = new ArrayList<>();
        try {
            new Queries(session, millis(limit)).run(sql, Rows.MOST_GROUPS + 1, 1, (row, unused) -> {
                List<@Nullable String> texts = new ArrayList<>();
                for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                    texts.add(row.getString(column));
                }
                rows.add(texts);
            });
        } catch (SQLTimeoutException late) {
            throw CannotRun.after(limit);
        }
        return rows;
    }

    /** Returns how many rows there were. */
    int run(String sql, int most, int width, RowTaker taker) throws SQLException {
        try (Statement statement = session.connection().createStatement()) {
            statement.setEscapeProcessing(false);
            statement.setMaxRows(most);
            statement.setFetchSize(Math.max(1, Math.min(most, VALUES_AT_ONCE / width)));
            // Some drivers, such as SQLite's, take a query's own time limit for a limit on locks alone.
            CompletableFuture<Boolean> late =
                    new CompletableFuture<Boolean>().completeOnTimeout(true, limitMillis, TimeUnit.MILLISECONDS);
            CompletableFuture<?> cancelling = late.thenAccept(isLate -> cancelIf(isLate, statement));
            try (ResultSet rows = statement.executeQuery(sql)) {
                int count = 0;
                while (count < most && rows.next()) {
                    taker.take(rows, count++);
                }
                return count;
            } catch (SQLException failure) {
                throw late.getNow(false) ? new SQLTimeoutException() : failure;
            } finally {
                late.complete(false);
                cancelling.join();
            }
        }
    }

    /** The query has one column for each field, in their order. */
    static Map<String, @Nullable Object> members(ResultSet row, List<Field> fields) throws SQLException {
        Map<String, @Nullable Object> members = new HashMap<>();
        for (int index = 0; index < fields.size(); index++) {
            members.put(fields.get(index).name(), plain(row.getObject(index + 1)));
        }
        return members;
    }

    private static void cancelIf(boolean late, Statement statement) {
        try {
            if (late) {
                statement.cancel();
            }
        } catch (SQLException unsupported) {
            // The connection's own limit still holds.
        }
    }

    private static @Nullable Object plain(@Nullable Object value) throws SQLException {
        if (value instanceof Clob text) {
            return text.getSubString(1, (int) Math.min(text.length(), Texts.LONGEST + 1));
        } else if (value instanceof Blob bytes) {
            return bytes.length() == 0 ? "" : bytes.getBytes(1, (int) Math.min(bytes.length(), Texts.LONGEST_BYTES));
        } else if (value instanceof Timestamp time) {
            return time.toLocalDateTime();
        } else if (value instanceof SQLXML xml) {
            return xml.getString();
        } else if (value instanceof Array array) {
            return plain(array.getArray());
        } else if (value instanceof java.sql.Struct struct) {
            return plain(struct.getAttributes());
        } else if (value instanceof Object[] array) {
            List<@Nullable Object> items = new ArrayList<>();
            for (Object item : array) {
                items.add(plain(item));
            }
            return items;
        }
        return value;
    }
}
