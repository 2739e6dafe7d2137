package dev.cadastre.sources.iceberg.sql;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.Scope;
import dev.cadastre.sources.iceberg.catalog.CatalogSettings;
import dev.cadastre.sources.iceberg.catalog.Edit;
import dev.cadastre.sources.iceberg.catalog.Entry;
import dev.cadastre.sources.iceberg.catalog.Listing;
import dev.cadastre.sources.iceberg.pointer.PointerCatalog;
import dev.cadastre.sources.iceberg.pointer.SwapUnknownException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;

/**
 * The table {@code iceberg_tables}, read and updated directly: Iceberg's JdbcCatalog needs a query for each table, and
 * may create or migrate the catalog's own tables. The column {@code iceberg_type} is never read, since older catalogs
 * lack it and a metadata file says itself whether it is a view's.
 */
public final class SqlCatalog implements PointerCatalog {
    private static final String ONE_DATASET = " WHERE catalog_name = ? AND table_namespace = ? AND table_name = ?";
    private static final String ONE_NAMESPACE = " WHERE catalog_name = ? AND namespace = ?";
    private static final String SERIALIZATION_FAILURE = "40001";

    private final CatalogSettings settings;
    private final Database database;
    private final SharedConnection reader;

    /** One, because SQLite has one writer at a time. A swap is a single short statement. */
    private final SharedConnection writer;

    private SqlCatalog(CatalogSettings settings) {
        this.settings = settings;
        this.database = Database.of(settings);
        this.reader = new SharedConnection(database, true);
        this.writer = new SharedConnection(database, false);
    }

    public static SqlCatalog open(CatalogSettings settings) {
        SqlCatalog catalog = new SqlCatalog(settings);
        catalog.reader.open();
        return catalog;
    }

    @Override
    public Listing list(Scope scope) {
        String everyRow = "SELECT table_namespace, table_name, metadata_location FROM iceberg_tables";
        DatasetName only = scope.only();
        List<String[]> rows = only == null
                ? select(everyRow + " WHERE catalog_name = ?", List.of(settings.catalog()))
                : select(everyRow + ONE_DATASET, key(only));
        if (rows.isEmpty()) {
            requireKnownCatalog();
        }
        List<Entry> entries = new ArrayList<>(rows.size());
        Map<String, List<String>> namespaces = new HashMap<>();
        for (String[] row : rows) {
            List<String> namespace = namespaces.computeIfAbsent(row[0], SqlCatalog::levels);
            DatasetName name = DatasetName.of(settings.name(), namespace, row[1]);
            if (scope.contains(name)) {
                entries.add(new Entry(name, null, row[2]));
            }
        }
        return new Listing(entries, List.of());
    }

    @Override
    public boolean listingMayHide() {
        return false;
    }

    @Override
    public Optional<String> locate(DatasetName name) {
        List<String> key = key(name);
        // Levels are stored joined by dots, so a level with a dot in it would find another namespace's table.
        if (!levels(key.get(1)).equals(name.namespace())) {
            return Optional.empty();
        }
        List<String[]> rows = select("SELECT metadata_location FROM iceberg_tables" + ONE_DATASET, key);
        if (!rows.isEmpty() && rows.get(0)[0] == null) {
            throw PointerCatalog.withoutLocation();
        }
        return rows.stream().map(row -> row[0]).findFirst();
    }

    @Override
    public boolean swap(DatasetName name, String expected, String replacement, Edit edit) {
        return repoint(name, expected, replacement);
    }

    @Override
    public boolean swap(DatasetName name, String expected, String replacement, TableMetadata content) {
        return repoint(name, expected, replacement);
    }

    @Override
    public Optional<String> folderOf(List<String> namespace) {
        return select(
                        "SELECT property_value FROM iceberg_namespace_properties" + ONE_NAMESPACE
                                + " AND property_key = 'location'",
                        List.of(settings.catalog(), String.join(".", namespace)))
                .stream()
                .flatMap(row -> Stream.ofNullable(row[0]))
                .findFirst();
    }

    @Override
    public boolean register(DatasetName name, String location, TableMetadata content) {
        List<String> key = key(name);
        if (!levels(key.get(1)).equals(name.namespace())) {
            throw new CadastreException(
                    ErrorCode.COMMIT_FAILED,
                    "A SQL catalog cannot hold " + name + ": a level of its namespace has a dot in it.",
                    "Choose another name.");
        }
        boolean typed;
        try {
            addNamespace(key.subList(0, 2));
            typed = reader.run("SELECT * FROM iceberg_tables WHERE 1 = 0", List.of(), SqlCatalog::hasTypeColumn);
        } catch (SQLException failure) {
            throw database.explain(failure);
        }
        String insert = "INSERT INTO iceberg_tables (catalog_name, table_namespace, table_name, metadata_location"
                + (typed ? ", iceberg_type) VALUES (?, ?, ?, ?, 'TABLE')" : ") VALUES (?, ?, ?, ?)");
        try {
            writer.run(insert, List.of(key.get(0), key.get(1), key.get(2), location), PreparedStatement::executeUpdate);
            return true;
        } catch (SQLException failure) {
            if (database.leavesOutcomeOpen(failure)) {
                throw new SwapUnknownException(failure);
            }
            if (locate(name).isPresent()) {
                return false;
            }
            throw database.explain(failure);
        }
    }

    private void addNamespace(List<String> key) throws SQLException {
        String query = "SELECT property_key FROM iceberg_namespace_properties" + ONE_NAMESPACE;
        try {
            if (select(query, key).isEmpty()) {
                writer.run(
                        "INSERT INTO iceberg_namespace_properties (catalog_name, namespace, property_key, property_value) VALUES (?, ?, 'exists', 'true')",
                        key,
                        PreparedStatement::executeUpdate);
            }
        } catch (SQLException failure) {
            // Another writer may have just made it.
            if (select(query, key).isEmpty()) {
                throw failure;
            }
        }
    }

    private static boolean hasTypeColumn(PreparedStatement statement) throws SQLException {
        try (ResultSet result = statement.executeQuery()) {
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                if (result.getMetaData().getColumnName(column).equalsIgnoreCase("iceberg_type")) {
                    return true;
                }
            }
            return false;
        }
    }

    private boolean repoint(DatasetName name, String expected, String replacement) {
        List<String> parameters = new ArrayList<>(List.of(replacement, expected));
        parameters.addAll(key(name));
        parameters.add(expected);
        try {
            String update = "UPDATE iceberg_tables SET metadata_location = ?, previous_metadata_location = ?"
                    + ONE_DATASET + " AND metadata_location = ?";
            return writer.run(update, parameters, PreparedStatement::executeUpdate) > 0;
        } catch (SQLException failure) {
            if (SERIALIZATION_FAILURE.equals(failure.getSQLState())) {
                return false;
            }
            throw database.leavesOutcomeOpen(failure) ? new SwapUnknownException(failure) : database.explain(failure);
        }
    }

    @Override
    public void close() {
        reader.close();
        writer.close();
    }

    /** A wrong name selects no row, just as an empty catalog does. Only a namespace tells them apart. */
    private void requireKnownCatalog() {
        List<String> known = select(
                        "SELECT catalog_name FROM iceberg_tables UNION SELECT catalog_name FROM"
                                + " iceberg_namespace_properties",
                        List.of())
                .stream()
                .map(row -> row[0])
                .sorted()
                .toList();
        if (known.isEmpty()) {
            throw new CadastreException(
                    ErrorCode.SOURCE_UNREADABLE,
                    database.subject() + " holds no namespace or table in any catalog, so it may be the wrong one.",
                    "Check " + settings.place("properties.uri") + ". If the catalog is new, create a namespace in it.");
        }
        if (!known.contains(settings.catalog())) {
            throw new CadastreException(
                    ErrorCode.SETTING_INVALID,
                    database.subject() + " has no catalog named " + settings.catalog() + ".",
                    "Set " + settings.place("catalog") + " to one that it has: " + String.join(", ", known) + ".");
        }
    }

    private List<String> key(DatasetName name) {
        return List.of(settings.catalog(), String.join(".", name.namespace()), name.table());
    }

    private static List<String> levels(String namespace) {
        return namespace.isEmpty() ? List.of() : List.of(namespace.split("\\.", -1));
    }

    private List<String[]> select(String query, List<String> parameters) {
        try {
            return reader.run(query, parameters, SqlCatalog::rows);
        } catch (SQLException failure) {
            throw database.explain(failure);
        }
    }

    private static List<String[]> rows(PreparedStatement statement) throws SQLException {
        List<String[]> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery()) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                String[] row = new String[width];
                for (int column = 0; column < width; column++) {
                    row[column] = result.getString(column + 1);
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
