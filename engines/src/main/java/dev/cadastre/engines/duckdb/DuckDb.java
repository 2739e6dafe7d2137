package dev.cadastre.engines.duckdb;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.schema.Field;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/**
 * A database of its own that loads no extension, reaches no network, opens no file but those that it is given, and
 * cannot be set to. What does not fit in its memory goes to the scratch folder. It throws {@link DuckDbException}.
 */
public final class DuckDb implements AutoCloseable {
    private final Connection connection;

    /** The memory is a size as DuckDB writes it, such as {@code 2GB}. */
    public DuckDb(Scratch scratch, Collection<Path> readable, String memory) {
        Properties settings = new Properties();
        for (String feature : List.of(
                "autoinstall_known_extensions",
                "autoload_known_extensions",
                "allow_community_extensions",
                "allow_persistent_secrets")) {
            settings.setProperty(feature, "false");
        }
        settings.setProperty("temp_directory", scratch.folder().resolve("spill").toString());
        settings.setProperty("memory_limit", memory);
        try {
            // A file, so that large tables are compressed and can leave memory. Its name becomes the catalog's.
            connection =
                    new DuckDBDriver().connect("jdbc:duckdb:" + scratch.folder().resolve("memory.db"), settings);
        } catch (SQLException failure) {
            throw new DuckDbException(failure);
        }
        try {
            execute("PRAGMA disable_checkpoint_on_shutdown");
            execute("SET TimeZone = 'UTC'");
            execute("SET Calendar = 'gregorian'");
            execute("SET allowed_directories = " + DuckSql.texts(List.of(scratch.folder())));
            execute("SET allowed_paths = " + DuckSql.texts(readable));
            execute("SET enable_external_access = false");
            execute("SET lock_configuration = true");
        } catch (DuckDbException failure) {
            close();
            throw failure;
        }
    }

    /** Gives the number of rows that the statement changed, or of those that it returned. */
    public long execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return statement.getLargeUpdateCount();
            }
            long rows = 0;
            try (ResultSet result = statement.getResultSet()) {
                while (result.next()) {
                    rows++;
                }
            }
            return rows;
        } catch (SQLException failure) {
            throw new DuckDbException(failure);
        }
    }

    /** Loads the native library, which otherwise the first database does. A failure is left for that one to report. */
    public static void load() {
        try {
            Class.forName("org.duckdb.DuckDBNative");
        } catch (ClassNotFoundException | LinkageError unavailable) {
            // Opening a database fails too.
        }
    }

    /** A query's few rows as text, or nothing if it had to be stopped. */
    public Optional<List<List<@Nullable String>>> select(String query, Duration limit) {
        CompletableFuture<Boolean> late =
                new CompletableFuture<Boolean>().completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS);
        try (Statement statement = connection.createStatement()) {
            CompletableFuture<?> cancelling = late.thenAccept(isLate -> cancelIf(isLate, statement));
            try (ResultSet result = statement.executeQuery(query)) {
                List<List<@Nullable String>> rows = new ArrayList<>();
                int width = result.getMetaData().getColumnCount();
                while (result.next()) {
                    List<@Nullable String> row = new ArrayList<>();
                    for (int column = 1; column <= width; column++) {
                        row.add(result.getString(column));
                    }
                    rows.add(row);
                }
                return Optional.of(rows);
            } finally {
                late.complete(false);
                cancelling.join();
            }
        } catch (SQLException failure) {
            if (late.getNow(false)) {
                return Optional.empty();
            }
            throw new DuckDbException(failure);
        }
    }

    /**
     * Whether DuckDB itself sees no second statement, which could write to the files that it may read. A semicolon
     * that ends a statement is one before which a stray bracket is a syntax error.
     */
    public boolean isOneStatement(String sql) {
        for (int end = sql.indexOf(';'); end >= 0; end = sql.indexOf(';', end + 1)) {
            if (parsed(sql.substring(0, end) + ")" + sql.substring(end), "$.error_type")
                    .equals("parser")) {
                return parsed(sql.substring(end + 1), "$.statements").equals("[]")
                        || parsed(sql, "$.error_type").equals("parser");
            }
        }
        return true;
    }

    /** Makes the schemas that a table's name passes through, and gives the name in SQL. */
    public String makeRoomFor(List<String> name) {
        for (int depth = 1; depth < name.size(); depth++) {
            execute("CREATE SCHEMA IF NOT EXISTS " + DuckSql.name(name.subList(0, depth)));
        }
        return DuckSql.name(name);
    }

    /** A relation's columns, with DuckDB's names for their types. */
    public List<Field> describe(String relation) {
        return texts("SELECT column_name, column_type FROM (DESCRIBE " + relation + ")").stream()
                .map(row -> new Field(null, row.get(0), TypeReader.read(row.get(1)), false, null))
                .toList();
    }

    public long count(String relation) {
        return Long.parseLong(texts("SELECT count(*) FROM " + relation).get(0).get(0));
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException failure) {
            // It holds nothing that is to be kept.
        }
    }

    private static void cancelIf(boolean late, Statement statement) {
        try {
            if (late) {
                statement.cancel();
            }
        } catch (SQLException finished) {
            // There is nothing left to stop.
        }
    }

    private String parsed(String sql, String path) {
        return texts("SELECT json_serialize_sql(" + DuckSql.text(sql) + ") ->> " + DuckSql.text(path))
                .get(0)
                .get(0);
    }

    private List<List<String>> texts(String query) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(requireNonNullElse(result.getString(column), ""));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException failure) {
            throw new DuckDbException(failure);
        }
    }
}
