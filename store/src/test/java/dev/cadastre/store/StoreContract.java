package dev.cadastre.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.compatibility.Versioned;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.inventory.Batch;
import dev.cadastre.core.inventory.Event;
import dev.cadastre.core.inventory.Facts;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.inventory.RowCount;
import dev.cadastre.core.inventory.StoredPartition;
import dev.cadastre.core.inventory.StoredSchema;
import dev.cadastre.core.inventory.Totals;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Partition;
import dev.cadastre.core.source.PartitionField;
import dev.cadastre.core.source.SchemaText;
import dev.cadastre.core.support.Background;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What both databases must do alike. */
abstract class StoreContract {
    static final Instant NOW = Instant.parse("2026-06-01T12:00:00Z");
    static final PartitionField REGION = new PartitionField("region", "identity", ColumnPath.of("a.b", "region"));
    static final Schema SCHEMA = new Schema(List.of(
            new Field(1, "id", new DataType.Primitive("long"), true, null),
            new Field(
                    null,
                    "m\0'",
                    new DataType.MapOf(
                            new DataType.Primitive("string"),
                            new DataType.ListOf(new DataType.Struct(List.of(
                                    new Field(3, "名前", new DataType.Primitive("decimal(10,2)"), false, null))))),
                    false,
                    null)));

    @TempDir
    Path folder;

    abstract Map<String, String> settings();

    /** Another client's connection to the same store. */
    abstract Connection connect() throws SQLException;

    SqlStore open() {
        return new SqlStore(settings(), folder, message -> message);
    }

    static Recorded dataset(long id) {
        return new Recorded(
                id,
                DatasetName.of("lake", "a b", "x'; drop table y; --\0" + id),
                "uuid-" + id,
                ObservedDataset.Kind.TABLE,
                new Facts(
                        "s3://b/k",
                        "iceberg-v2",
                        List.of(REGION, new PartitionField("gone", "void", null)),
                        Map.of("k", "v\n"),
                        new Totals(5_000_000_000L, true, null, 7L, 1, NOW)),
                "v1",
                Set.of(REGION.column()),
                1,
                "hash",
                NOW,
                Recorded.State.PRESENT);
    }

    static Batch batch(long id) {
        Batch batch = new Batch();
        batch.datasets.add(dataset(id));
        batch.schemas.add(new StoredSchema(id, 1, NOW, new Versioned(SCHEMA, new SchemaText("avro", "{}"), true)));
        batch.events.add(new Event(id, NOW, Event.Kind.RENAMED, DatasetName.of("lake", "old.name")));
        batch.partitions.put(
                id, List.of(new Partition(List.of(new Partition.Value(REGION, "marker-value")), 1L, null, 2L)));
        return batch;
    }

    List<String> query(String sql) throws SQLException {
        try (Connection connection = connect()) {
            return Sql.list(connection, sql, row -> String.valueOf(row.getString(1)));
        }
    }

    @Test
    void whatIsWrittenReadsBackInAnotherProcess() {
        Batch batch = batch(1);
        try (SqlStore writer = open();
                SqlStore reader = open()) {
            assertThat(reader.datasets()).isEmpty();
            writer.beginScan();
            writer.write(batch);

            assertThat(reader.datasets()).isEqualTo(batch.datasets);
            assertThat(reader.schemas(1)).isEqualTo(batch.schemas);
            assertThat(reader.events(1)).isEqualTo(batch.events);
            assertThat(reader.partitions(1, 10))
                    .containsExactly(new StoredPartition(Map.of("region", "marker-value"), 1L, null, 2L));
            assertThat(reader.renamedFrom(DatasetName.of("lake", "old.name")))
                    .isEqualTo(dataset(1).name());
            assertThat(reader.renamedFrom(dataset(1).name())).isNull();
        }
    }

    @Test
    void theLastReplacedRowCountOfEachDayIsKeptForAWhile() {
        try (SqlStore store = open()) {
            store.write(counted(0, 10));
            store.write(counted(1, 20));
            store.write(counted(2, 20));
            store.write(counted(24, 30));
            store.write(counted(48, 40));

            RowCount second = new RowCount(NOW.plus(Duration.ofHours(24)), 30);
            assertThat(store.earlierRowCounts(1))
                    .containsExactly(new RowCount(NOW.plus(Duration.ofHours(2)), 20), second);

            store.write(counted(RowCount.KEPT.toHours() + 3, 40));

            assertThat(store.earlierRowCounts(1)).containsExactly(second);
        }
    }

    private static Batch counted(long hour, long rows) {
        Batch batch = new Batch();
        batch.datasets.add(new Recorded(
                1,
                dataset(1).name(),
                null,
                ObservedDataset.Kind.TABLE,
                new Facts(null, "csv", List.of(), Map.of(), new Totals(rows, false, null, null, 0, null)),
                null,
                Set.of(),
                1,
                "hash",
                NOW.plus(Duration.ofHours(hour)),
                Recorded.State.PRESENT));
        return batch;
    }

    @Test
    void aDatasetIsReplacedAndOnlyItsNewestSchemaIsTheLatest() {
        try (SqlStore store = open()) {
            store.write(batch(1));
            Recorded was = dataset(1);
            Batch next = new Batch();
            next.datasets.add(new Recorded(
                    1,
                    was.name(),
                    null,
                    was.kind(),
                    was.facts(),
                    null,
                    Set.of(),
                    2,
                    "other",
                    NOW,
                    Recorded.State.GONE));
            next.schemas.add(new StoredSchema(1, 2, NOW, new Versioned(new Schema(List.of()), null, false)));
            store.write(next);

            List<StoredSchema> latest = new ArrayList<>();
            store.forEachLatestSchema(latest::add);
            assertThat(latest).isEqualTo(next.schemas);
            assertThat(store.datasets()).isEqualTo(next.datasets);
            assertThat(store.schemas(1)).hasSize(2);
        }
    }

    @Test
    void aBatchThatFailsLeavesNothingAndTheStoreGoesOn() {
        try (SqlStore store = open()) {
            Batch broken = batch(1);
            broken.events.add(new Event(99, NOW, Event.Kind.GONE, null));

            assertThatThrownBy(() -> store.write(broken))
                    .isInstanceOf(CadastreException.class)
                    .hasMessageContaining("cannot be used");

            assertThat(store.datasets()).isEmpty();
            store.write(batch(1));
            assertThat(store.datasets()).hasSize(1);
        }
    }

    @Test
    void aPurgeErasesValuesAndKeepsFigures() throws SQLException {
        try (SqlStore store = open()) {
            store.write(batch(1));
            store.write(batch(2));
            Batch purge = new Batch();
            purge.purges.add(1L);
            store.write(purge);
        }

        assertThat(query("select partition_values from cadastre_partitions where row_count = 1 order by dataset_id"))
                .containsExactly("null", "{\"region\":\"marker-value\"}");
    }

    @Test
    void onlyOneScanRunsAtATime() {
        try (SqlStore first = open();
                SqlStore second = open()) {
            first.beginScan();

            assertThatThrownBy(second::beginScan).hasMessageContaining("Another scan");
        }
    }

    @Test
    void severalFirstUsesAtOnceMigrateOnce() throws SQLException {
        CyclicBarrier start = new CyclicBarrier(4);
        List<Background<Integer>> users = IntStream.range(0, 4)
                .mapToObj(id -> Background.start(() -> {
                    try (SqlStore store = open()) {
                        start.await();
                        store.write(batch(id));
                        return id;
                    }
                }))
                .toList();
        users.forEach(Background::result);

        assertThat(query("select count(*) from cadastre_datasets")).containsExactly("4");
        assertThat(query("select count(*) from cadastre_migrations"))
                .containsExactly(String.valueOf(Migrations.LATEST));
    }

    @Test
    void aStoreFromANewerReleaseIsRefusedUntouched() throws SQLException {
        try (Connection connection = connect()) {
            Sql.execute(connection, "create table cadastre_migrations (version integer primary key)");
            Sql.execute(connection, "insert into cadastre_migrations values (999)");
        }

        try (SqlStore store = open()) {
            assertThatThrownBy(store::datasets).hasMessageContainingAll("version 999", "upgrade Cadastre");
            assertThatThrownBy(store::beginScan).hasMessageContaining("upgrade Cadastre");
        }

        assertThat(query("select version from cadastre_migrations")).containsExactly("999");
        assertThatThrownBy(() -> query("select 1 from cadastre_datasets")).hasMessageContaining("cadastre_datasets");
    }
}
