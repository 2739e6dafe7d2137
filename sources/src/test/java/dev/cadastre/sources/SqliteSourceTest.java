package dev.cadastre.sources;

import static dev.cadastre.sources.Catalogs.closedPort;
import static dev.cadastre.sources.Catalogs.document;
import static dev.cadastre.sources.Catalogs.metadata;
import static dev.cadastre.sources.Catalogs.names;
import static dev.cadastre.sources.Catalogs.observe;
import static dev.cadastre.sources.Catalogs.open;
import static dev.cadastre.sources.Catalogs.sqlite;
import static dev.cadastre.sources.Catalogs.sqliteUrl;
import static dev.cadastre.sources.Catalogs.table;
import static dev.cadastre.sources.Catalogs.withNamespaces;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.source.Change;
import dev.cadastre.core.source.Observation;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.Scope;
import dev.cadastre.core.source.Source;
import dev.cadastre.core.source.SourceSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.junit.jupiter.api.Test;

class SqliteSourceTest extends SourceContract {
    private static final Map<String, String> PROPERTIES =
            Map.of("uri", "sqlite:///catalog.db", "py-io-impl", "pyiceberg.io.fsspec.FsspecFileIO");

    @Override
    Catalog createCatalog() {
        return sqlite(folder);
    }

    @Override
    Source source() {
        return open(folder, "default", PROPERTIES);
    }

    @Test
    void neitherMigratesNorWritesToAnOldCatalog() throws Exception {
        table(catalog, "crm", "learners");
        execute("ALTER TABLE iceberg_tables DROP COLUMN iceberg_type");
        byte[] before = Files.readAllBytes(folder.resolve("catalog.db"));

        assertThat(names(observe(source()))).containsExactly("lake:crm.learners");
        assertThat(folder.resolve("catalog.db")).hasBinaryContent(before);

        assertThat(update(LEARNERS_NAME, dataset -> document(dataset, "id", "Key.")))
                .hasSize(1);
        assertThatThrownBy(() -> execute("SELECT iceberg_type FROM iceberg_tables"))
                .hasMessageContaining("no such column");
    }

    @Test
    void readsACatalogWhoseWriterWasKilledInItsCommit() throws Exception {
        table(catalog, "crm", "learners");
        Path killed = Files.createDirectory(folder.resolve("killed"));
        try (Connection writer =
                        DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("catalog.db") + "?cache_size=1");
                Statement statement = writer.createStatement()) {
            writer.setAutoCommit(false);
            statement.execute("DELETE FROM iceberg_tables");
            // More than its cache holds, so that the file itself is changed.
            statement.execute("CREATE TABLE filler AS SELECT zeroblob(1000000)");
            for (String file : List.of("catalog.db", "catalog.db-journal")) {
                Files.copy(folder.resolve(file), killed.resolve(file));
            }
        }

        assertThat(names(observe(open(killed, "default", PROPERTIES)))).containsExactly("lake:crm.learners");
    }

    @Test
    void tellsAWrongNameFromAnEmptyCatalog() {
        assertThatThrownBy(() -> observe(source())).hasMessageContaining("holds no namespace or table in any catalog");

        withNamespaces(catalog, "crm", "learners");

        assertThat(observe(source()).datasets()).isEmpty();
        assertThatThrownBy(() -> observe(open(folder, "prod", PROPERTIES)))
                .hasMessageEndingWith(
                        "has no catalog named prod. Set sources.lake.catalog to one that it has: default.");
    }

    @Test
    void explainsAFileThatIsNoCatalogAndCreatesNone() throws IOException {
        Path other = folder.resolve("other.db");
        Map<String, String> properties = Map.of("uri", "jdbc:sqlite:" + other);

        assertThatThrownBy(() -> open(folder, "default", properties)).hasMessageContaining(other + " does not exist.");
        assertThat(other).doesNotExist();

        Files.createFile(other);
        assertThatThrownBy(() -> observe(open(folder, "default", properties)))
                .hasMessageContaining("holds no Iceberg catalog");
        assertThat(other).isEmptyFile();

        Files.writeString(other, "not a database ".repeat(100));
        assertThatThrownBy(() -> observe(open(folder, "default", properties)))
                .hasMessageContaining("is damaged, or is not a database");
    }

    @Test
    void givesUpOnABusyTableAndLeavesNoFileBehind() throws IOException {
        Table table = table(catalog, "crm", "learners");

        assertThatThrownBy(() -> update(LEARNERS_NAME, dataset -> {
                    table.updateProperties()
                            .set("turn", UUID.randomUUID().toString())
                            .commit();
                    return document(dataset, "id", "Key.");
                }))
                .hasMessageStartingWith("lake:crm.learners was not changed: other writers got in first 8 times");

        try (Stream<Path> files = Files.list(fileOf(table).getParent())) {
            assertThat(files).hasSize(1 + 8);
        }
    }

    @Test
    void reportsAStorageThatIsDownOnceAndReadsTheOthers() throws Exception {
        table(catalog, "crm", "learners");
        execute("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)"
                + " INSERT INTO iceberg_tables (catalog_name, table_namespace, table_name, metadata_location)"
                + " SELECT 'default', 'remote', 't' || i, 's3://far/t' || i || '.metadata.json' FROM n");
        Map<String, String> properties = new HashMap<>(PROPERTIES);
        properties.putAll(
                Map.of("s3.endpoint", "http://127.0.0.1:" + closedPort(), "s3.anonymous", "true", "s3.region", "x"));

        Observation seen = observe(open(folder, "default", properties));

        assertThat(names(seen)).containsExactly("lake:crm.learners");
        assertThat(seen.failures())
                .extracting(ReadFailure::path, ReadFailure::problem)
                .containsExactly(tuple(
                        List.of("remote"),
                        "The storage s3://far cannot be reached: nothing accepts connections there."));
    }

    @Test
    void cacheIsUsedButNoticesAChangedOrDeletedFile() throws IOException {
        Path file = fileOf(table(catalog, "crm", "learners"));
        Observation cold = cached(Scope.EVERYTHING);
        blankUnnoticeably(file);

        assertThat(cached(Scope.EVERYTHING)).isEqualTo(cold);

        Files.writeString(file, "{\"format-version\": 2, \"loc");
        assertThat(cached(Scope.EVERYTHING).failures().get(0).problem()).endsWith("it is cut short.");
        Files.delete(file);
        assertThat(cached(Scope.EVERYTHING).failures().get(0).problem()).endsWith("does not exist.");
    }

    @Test
    void cacheKeepsWhatANarrowRunDidNotLookAt() throws IOException {
        table(catalog, "crm", "learners");
        Path other = fileOf(table(catalog, "web", "clicks"));
        cached(Scope.EVERYTHING);
        update(LEARNERS_NAME, dataset -> List.of(new Change.Description(null, "New.")));

        Observation narrow = cached(new Scope(List.of(), List.of(), List.of(NamePattern.parse("crm"))));
        blankUnnoticeably(other);

        assertThat(narrow.datasets()).extracting(ObservedDataset::description).containsExactly("New.");
        assertThat(names(cached(Scope.EVERYTHING))).containsExactly("lake:crm.learners", "lake:web.clicks");
    }

    @Test
    void aRunForOneDatasetNeitherReadsNorReplacesTheCache() throws IOException {
        Path own = fileOf(table(catalog, "crm", "learners"));
        Path other = fileOf(table(catalog, "web", "clicks"));
        cached(Scope.EVERYTHING);
        blankUnnoticeably(other);

        assertThat(names(cached(Scope.ofOnly(LEARNERS_NAME)))).containsExactly("lake:crm.learners");
        assertThat(names(cached(Scope.ofOnly(DatasetName.parse("lake:crm.absent")))))
                .isEmpty();
        blankUnnoticeably(own);

        assertThat(cached(Scope.ofOnly(LEARNERS_NAME)).failures()).hasSize(1);
        assertThat(names(cached(Scope.EVERYTHING))).containsExactly("lake:crm.learners", "lake:web.clicks");
    }

    @Test
    void aDamagedOrUnwritableCacheIsAColdRun() throws IOException {
        table(catalog, "crm", "learners");
        Observation cold = observe(source());
        Files.writeString(folder.resolve(".cadastre"), "a file where the folder should be");
        assertThat(cached(Scope.EVERYTHING)).isEqualTo(cold);

        Files.delete(folder.resolve(".cadastre"));
        cached(Scope.EVERYTHING);
        Path cache = folder.resolve(".cadastre/cache/lake.metadata");
        String sound = Files.readString(cache, ISO_8859_1);
        for (String damaged : List.of("", sound.substring(0, 60), sound.replace("email", "emoil"))) {
            Files.writeString(cache, damaged, ISO_8859_1);
            assertThat(cached(Scope.EVERYTHING)).isEqualTo(cold);
        }
    }

    private Observation cached(Scope scope) {
        try (Source source =
                new Sources(Map.of(), true).open(SourceSettings.iceberg("lake", "default", PROPERTIES), folder)) {
            return source.observe(scope, Set.of(), Progress.SILENT);
        }
    }

    /** Keeps the size and the time, so that only a run which reads the file can tell. */
    private static void blankUnnoticeably(Path file) throws IOException {
        FileTime modified = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(Files.write(file, new byte[(int) Files.size(file)]), modified);
    }

    private static Path fileOf(Table table) {
        return Path.of(metadata(table).metadataFileLocation().substring("file://".length()));
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(sqliteUrl(folder));
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
