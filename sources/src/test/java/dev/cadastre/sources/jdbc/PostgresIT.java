package dev.cadastre.sources.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.source.Contents;
import dev.cadastre.core.source.Partition;
import dev.cadastre.core.source.PartitionField;
import dev.cadastre.core.source.Pruned;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.ScannedDataset;
import dev.cadastre.core.source.Source;
import dev.cadastre.core.sql.Dialect;
import dev.cadastre.core.sql.SqlStatement;
import dev.cadastre.core.sql.StatementLineage;
import dev.cadastre.core.sql.Tables;
import java.net.URI;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class PostgresIT extends ServerContract {
    private final int port = URI.create(setting("POSTGRES_URL")).getPort();

    @Override
    Map<String, String> settings() {
        return Map.of(
                "url", "jdbc:postgresql://127.0.0.1:" + port + "/" + database,
                "user", setting("POSTGRES_USER"),
                "password", setting("POSTGRES_PASSWORD"));
    }

    @Override
    List<String> namespace() {
        return List.of("public");
    }

    @Override
    void createDatabase() throws SQLException {
        try (Session session = connect(with("url", settings().get("url").replace(database, "postgres")))) {
            session.execute("CREATE DATABASE " + database);
        }
    }

    @Override
    List<String> types() {
        return List.of("bigint", "character varying(20)");
    }

    @Override
    String reader() throws SQLException {
        execute("CREATE USER " + database + " PASSWORD '" + setting("POSTGRES_PASSWORD") + "'");
        return database;
    }

    @Test
    void idsSurviveRenamesAndAreNotReused() throws SQLException {
        String oid = table("orders").tableId();
        execute(
                "ALTER TABLE orders RENAME id TO key",
                "ALTER TABLE orders DROP note, ADD note numeric(10,2)[]",
                "ALTER TABLE orders RENAME TO sales");

        assertThat(table("sales").tableId()).isEqualTo(oid).matches("\\d+");
        assertThat(table("sales").schema().columns())
                .extracting(Column::id, column -> column.field().name(), Column::type)
                .containsExactly(tuple(1, "key", "bigint"), tuple(3, "note", "list<numeric(10,2)>"));
    }

    @Test
    void describesEveryKindOfRelationAndLeavesOutAnExtensions() throws SQLException {
        execute(
                "CREATE EXTENSION pg_buffercache",
                "CREATE VIEW plain AS SELECT 1 AS a",
                "CREATE MATERIALIZED VIEW stored AS SELECT 1 AS a",
                "CREATE TABLE parted (a int) PARTITION BY HASH (a)",
                "CREATE TABLE bare ()",
                "CREATE TABLE heir () INHERITS (orders)",
                "CREATE FOREIGN DATA WRAPPER nothing",
                "CREATE SERVER nowhere FOREIGN DATA WRAPPER nothing",
                "CREATE FOREIGN TABLE far (a int) SERVER nowhere",
                "ALTER DATABASE " + database + " SET standard_conforming_strings = off");
        Source source = open();
        List<String> tables = List.of("bare", "far", "heir", "orders", "parted", "plain", "stored");

        tables.forEach(table -> describe(source, table, AWKWARD_TEXT));

        Collection<ScannedDataset> scanned = Scanned.of(source).datasets().values();
        assertThat(scanned)
                .extracting(dataset -> dataset.observed().name().table())
                .isEqualTo(tables);
        assertThat(scanned)
                .extracting(dataset -> dataset.observed().description())
                .containsOnly(AWKWARD_TEXT);
        assertThat(scanned)
                .extracting(dataset -> dataset.labels().get("type"))
                .containsExactly(
                        "table", "foreign table", "table", "table", "partitioned table", "view", "materialized view");
    }

    @Test
    void rowsAreUnknownUntilAnalyzed() throws SQLException {
        assertThat(scanned("orders").contents().rows()).isNull();
        execute("ALTER TABLE orders SET (autovacuum_enabled = off)", "ANALYZE orders");
        assertThat(scanned("orders").contents().rows()).isZero();
        execute("INSERT INTO orders SELECT generate_series(1, 500)");
        assertThat(scanned("orders").contents().rows()).isNull();
        execute("ANALYZE orders");

        Contents contents = scanned("orders").contents();
        assertThat(contents.rows()).isEqualTo(500);
        assertThat(contents.rowsEstimated()).isTrue();
        assertThat(contents.bytes()).isGreaterThan(8192);
    }

    @Test
    void childrenArePartitionsAndTheirNamesAreNeverShown() throws SQLException {
        execute(
                "CREATE TABLE visits (who text, day date) PARTITION BY LIST (who)",
                "CREATE TABLE named_ann PARTITION OF visits FOR VALUES IN ('ann') PARTITION BY RANGE (day)",
                "CREATE TABLE named_ann_2026 PARTITION OF named_ann FOR VALUES FROM ('2026-01-01') TO ('2027-01-01')",
                "CREATE TABLE named_rest PARTITION OF visits DEFAULT",
                "INSERT INTO visits VALUES ('ann', '2026-05-05'), ('ann', '2026-06-06')",
                "ANALYZE named_ann_2026");

        Scanned scanned = Scanned.of(open());

        assertThat(scanned.toString()).doesNotContain("named_");
        assertThat(scanned.datasets().get(name("visits")).contents().rows()).isEqualTo(2);
        Pruned visits = open().partitions(name("visits"), null);
        assertThat(visits.partitioning())
                .containsExactly(
                        new PartitionField("who", "list", ColumnPath.of("who")),
                        new PartitionField("day", "range", ColumnPath.of("day")));
        assertThat(visits.partitions())
                .extracting(DatabaseContract::texts, Partition::rows)
                .containsExactly(
                        tuple(List.of("DEFAULT"), 0L),
                        tuple(List.of("IN ('ann')", "FROM ('2026-01-01') TO ('2027-01-01')"), 2L));
    }

    @Test
    void aRenameBetweenPlanAndWriteDoesNotMoveTheDoc() {
        AtomicInteger plans = new AtomicInteger();

        open().update(name("orders"), table -> {
            if (plans.getAndIncrement() == 0) {
                try {
                    execute("ALTER TABLE orders RENAME note TO remark", "ALTER TABLE orders RENAME id TO note");
                } catch (SQLException failure) {
                    throw new AssertionError(failure);
                }
            }
            return List.of(doc(table, table.schema().fields().get(1).name(), "For attnum 2."));
        });

        assertThat(plans).hasValue(2);
        assertThat(table("orders").schema().fields())
                .extracting(Field::name, Field::doc)
                .containsExactly(tuple("note", null), tuple("remark", "For attnum 2."));
    }

    @Test
    void aViewOfALockedTableIsReadWithoutItsDefinition() throws SQLException {
        execute("CREATE MATERIALIZED VIEW kept AS SELECT id FROM orders");
        assertThat(table("kept").view().sql()).contains("public.orders");
        try (Session migration = connect(settings())) {
            migration.connection().setAutoCommit(false);
            migration.execute("LOCK TABLE orders");

            assertThat(table("kept").view()).isNull();
        }
    }

    @Test
    void aViewOfAPartitionReadsTheWholeTable() throws SQLException {
        execute("CREATE TABLE whole (id int, email text) PARTITION BY RANGE (id)");
        execute("CREATE TABLE part PARTITION OF whole FOR VALUES FROM (0) TO (9)");
        execute("CREATE VIEW slice AS SELECT email FROM part");

        StatementLineage lineage = SqlStatement.parse(table("slice").view().sql(), Dialect.POSTGRESQL)
                .lineage(written ->
                        new Tables.Table(name(written.get(1)), table("whole").schema()));
        assertThat(lineage.columns().columns().get(0).inputs())
                .containsExactly(new ColumnInput(name("whole"), ColumnPath.of("email"), Flow.COPY));
    }

    @Test
    void aLockedTableCostsOnlyItself() throws SQLException {
        createTable("free", "note");
        try (Session migration = connect(settings())) {
            migration.connection().setAutoCommit(false);
            migration.execute("LOCK TABLE orders");

            assertThat(observe(open()).datasets()).hasSize(2);
            Scanned scanned = Scanned.of(open());
            assertThat(scanned.datasets()).containsOnlyKeys(name("free"));
            assertThat(scanned.failures())
                    .extracting(ReadFailure::problem)
                    .containsExactly(
                            "The size of shop:public.orders cannot be read: another session holds an exclusive lock.");
            Source impatient = open(settings(), Duration.ofSeconds(4));
            assertThat(failure(() -> describe(impatient, "orders", "Text")).problem())
                    .endsWith("another session holds a lock.");
        }
    }

    @Test
    void tenThousandTablesTakeAsManyQueriesAsOne() throws Exception {
        Consumer<Source> observeOne =
                source -> assertThat(observe(source).datasets()).hasSize(1);
        int toObserve = statements(observeOne);
        int toScan =
                statements(source -> assertThat(Scanned.of(source).datasets()).hasSize(1));
        execute("""
                DO $$ BEGIN FOR n IN 2..10000 LOOP
                    EXECUTE format('CREATE TABLE t%s (a int, b date, c bigint)', n);
                    IF n % 500 = 0 THEN COMMIT; END IF;
                END LOOP; END $$""");

        assertThat(statements(source -> assertThat(observe(source).datasets()).hasSize(10_000)))
                .isEqualTo(toObserve);
        assertThat(statements(
                        source -> assertThat(Scanned.of(source).datasets()).hasSize(10_000)))
                .isEqualTo(toScan);
        assertThat(toScan).isEqualTo(toObserve + 1).isLessThan(15);
    }

    private int statements(Consumer<Source> work) throws Exception {
        try (QueryCounter counter = new QueryCounter(port)) {
            Map<String, String> settings = onPort(counter.port());
            settings.put("sslmode", "disable");
            work.accept(open(settings));
            return counter.statements();
        }
    }
}
