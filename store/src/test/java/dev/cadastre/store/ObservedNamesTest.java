package dev.cadastre.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.text.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** One node for one table, whichever engine names it. */
class ObservedNamesTest extends EventsTestBase {
    private int minute;

    private String nodeOf(String namespace, String name, Map<?, ?>... facets) {
        String reader = "reader" + ++minute;
        send(run(reader, minute, dataset(namespace, name, facets), table(reader)));
        return graph().into(DatasetName.of("wh", reader)).get(0).inputs().get(0).toString();
    }

    @Test
    void aLocationFindsItsTableInAnySpelling() {
        scanned("lake:crm.learners", "s3://bucket/wh/crm/learners/");
        scanned("lake:crm.local", "file:///data/my%20lake/local");

        assertThat(List.of(
                        nodeOf("s3a://bucket", "/wh/crm/learners/"),
                        nodeOf("s3n://bucket/", "wh/crm/learners"),
                        nodeOf("s3://bucket", "wh/crm/learners/data"),
                        nodeOf("s3://bucket", "wh/crm/learners/day=2026-01-01/part-0.parquet"),
                        nodeOf("s3", "s3://bucket/wh/crm/learners")))
                .containsOnly("lake:crm.learners");
        assertThat(List.of(
                        nodeOf("file", "/data/my lake/local"),
                        nodeOf("file://", "/data/my lake/local/"),
                        nodeOf("file://localhost", "data/my lake/x/../local"),
                        nodeOf("file", "file:/data/my%20lake/local")))
                .containsOnly("lake:crm.local");
    }

    @Test
    void aParentASiblingOrAnotherTableBelowIsNotTheTable() {
        scanned("lake:crm.learners", "s3://bucket/crm/learners");

        assertThat(nodeOf("s3://bucket", "crm")).isEqualTo("\"s3://bucket\":crm");
        assertThat(nodeOf("s3://bucket", "crm/learners_old")).isEqualTo("\"s3://bucket\":crm/learners_old");
        assertThat(nodeOf("s3://bucket", "crm/learners/archive")).isEqualTo("\"s3://bucket\":crm/learners/archive");
    }

    @Test
    void aFolderLikeAPartitionAboveATableIsKept() {
        scanned("lake:crm.a", "s3://bucket/lake/env=prod/a");
        scanned("lake:crm.b", "s3://bucket/lake/env=prod/b/version=2");

        assertThat(nodeOf("s3://bucket", "lake/env=prod/a/day=1/hour=2/")).isEqualTo("lake:crm.a");
        assertThat(nodeOf("s3://bucket", "lake/env=prod/b/version=2")).isEqualTo("lake:crm.b");
    }

    @Test
    void anEventBeforeTheFirstScanLandsAfterIt() {
        send(run("spark", 1, table("a"), dataset("s3://bucket", "crm/t", column("orderid", "wh", "a", "x"))));
        assertThat(columns(graph(), "\"s3://bucket\":crm/t")).containsExactly("wh:a x > orderid");

        scanned("lake:crm.t", "s3://bucket/crm/t", "OrderId");

        assertThat(names()).containsExactlyInAnyOrder("wh:a", "lake:crm.t");
        assertThat(columns(graph(), "lake:crm.t")).containsExactly("wh:a x > OrderId");
    }

    @Test
    void aPathAndItsSymlinkAreOneNodeInEitherOrder() {
        send(
                run("read", 1, dataset("hive://h", "db.one"), table("x")),
                run("write", 1, table("a"), dataset("s3://b", "two", link("hive://h", "db.two"))));
        assertThat(edges(graph())).hasSize(2);
        send(
                run("write", 2, table("a"), dataset("s3://b", "one", link("hive://h", "db.one"))),
                run("read", 2, dataset("hive://h", "db.two"), table("y")));

        assertThat(edges(graph()))
                .containsExactly(
                        "\"hive://h\":db.one > wh:x @1",
                        "\"hive://h\":db.two > wh:y @2",
                        "wh:a > \"hive://h\":db.one @2",
                        "wh:a > \"hive://h\":db.two @1");
        assertThat(graph().alsoKnownAs(DatasetName.of("s3a://b", "one"))).hasToString("\"hive://h\":db.one");
    }

    @Test
    void symlinksAreFollowedThroughEachOtherUntilDeleted() {
        scanned("lake:crm.t", "s3://bucket/x");
        nodeOf("athena", "cat.db.t", link("glue", "db.t"));
        nodeOf("s3://bucket", "x", link("glue", "db.t"));
        assertThat(nodeOf("athena", "cat.db.t")).isEqualTo("lake:crm.t");

        nodeOf("s3://bucket", "x", deleted("symlinks"));

        assertThat(nodeOf("glue", "db.t")).isEqualTo("athena:cat.db.t");
    }

    @Test
    void aSymlinkThatSeveralTablesShareJoinsNone() {
        scanned("lake:dev.orders", "s3://dev/orders");
        scanned("lake:prod.orders", "s3://prod/orders");
        nodeOf("hive://h", "db.a", link("s3://b", "warehouse"));
        nodeOf("s3://dev", "orders", link("hive://h", "db.orders"));

        assertThat(nodeOf("hive://h", "db.b", link("s3://b", "warehouse"))).isEqualTo("\"hive://h\":db.b");
        assertThat(nodeOf("s3://b", "warehouse")).isEqualTo("\"s3://b\":warehouse");
        assertThat(nodeOf("s3://prod", "orders", link("hive://h", "db.orders"))).isEqualTo("lake:prod.orders");
        assertThat(nodeOf("hive://h", "db.orders")).isEqualTo("\"hive://h\":db.orders");
        assertThat(names()).contains("lake:dev.orders", "\"hive://h\":db.a");
    }

    @Test
    void locationComesBeforeSymlinkAndSymlinkBeforeAlias() {
        scanned("lake:crm.a", "s3://bucket/a");
        scanned("lake:crm.b", "s3://bucket/b");

        assertThat(nodeOf("s3://bucket", "a", link("lake", "crm.b"))).isEqualTo("lake:crm.a");
        assertThat(nodeOf("trino://trino:8080", "iceberg.crm.a", link("s3://bucket", "b")))
                .isEqualTo("lake:crm.b");
    }

    @Test
    void aliasesAndASourcesOwnAddressesMatch() {
        assertThat(nodeOf("trino://TRINO:8080", "iceberg.crm.t")).isEqualTo("lake:crm.t");
        assertThat(nodeOf("trino://trino:8080", "hive.crm.t")).isEqualTo("\"trino://trino:8080\":hive.crm.t");
        assertThat(nodeOf("lake", "crm.\"old.orders\"")).isEqualTo("lake:crm.\"old.orders\"");
        assertThat(nodeOf("postgres://db:5432", "shop.public.orders")).isEqualTo("shop:public.orders");
        assertThat(nodeOf("postgres://db:5432", "hr.public.pay")).isEqualTo("\"postgres://db:5432\":hr.public.pay");
        assertThat(nodeOf("kafka://broker:9092", "user.events")).isEqualTo("kafka:\"user.events\"");
        assertThat(nodeOf("gs://x", "u", link("http://catalog:8181", "crm.u"))).isEqualTo("lake:crm.u");
        assertThat(nodeOf("gs://x", "v", link("s3a://bucket/wh/", "crm.v"))).isEqualTo("lake:crm.v");
    }

    @Test
    void exactCaseComesFirstAndThenAUniqueMatch() {
        scanned("lake:crm.Orders", null, "Id", "id", "Total");
        scanned("lake:crm.twin", null);
        scanned("lake:crm.Twin", null);

        assertThat(nodeOf("lake", "CRM.orders")).isEqualTo("lake:crm.Orders");
        assertThat(nodeOf("lake", "crm.Twin")).isEqualTo("lake:crm.Twin");
        assertThat(nodeOf("lake", "crm.TWIN")).isEqualTo("lake:crm.TWIN");
        for (String field : List.of("id", "ID", "total")) {
            send(run(field, 1, table("a"), table("out", column("x", "lake", "crm.orders", field))));
        }
        assertThat(columns(graph(), "wh:out"))
                .containsExactly("lake:crm.Orders ID > x", "lake:crm.Orders Total > x", "lake:crm.Orders id > x");
    }

    @Test
    void aRenamedTableKeepsItsEdgesUnderItsNewName() {
        nodeOf("wh", "z", renamedFrom("a_tmp"));
        assertThat(nodeOf("wh", "a_tmp")).isEqualTo("wh:z");
    }

    @Test
    void aNameThatIsUsedAgainAfterARenameIsANodeOfItsOwn() {
        send(run("one", 1, table("a"), table("staging")), rename(2, "staging", "orders"));
        assertThat(edges(graph())).containsExactly("wh:a > wh:orders @1");
        send(run("two", 3, table("b"), table("staging", schema("x"))), rename(4, "staging", "users"));
        send(rename(5, "v1", "v1_old"), run("three", 6, table("v1_old"), table("v1")));
        assertThat(edges(graph()))
                .containsExactly(
                        "wh:a > wh:staging @1",
                        "wh:b > wh:staging @3",
                        "wh:staging > wh:orders @2",
                        "wh:staging > wh:users @4",
                        "wh:v1 > wh:v1_old @5",
                        "wh:v1_old > wh:v1 @6");
        assertThat(columns(graph(), "wh:users")).containsExactly("wh:staging x > x");
        assertThat(graph().outOf(DatasetName.of("wh", "staging"))).hasSize(2);
    }

    private static Json.Members rename(int at, String from, String to) {
        return event("rename", "r" + at, "COMPLETE", at, List.of(), List.of(table(to, renamedFrom(from))));
    }

    @Test
    void aTableThatMovesIsOneNode() {
        for (int day = 1; day <= 2; day++) {
            send(run("job", day, table("a" + day), dataset("s3://b", "z/2026-12-0" + day, link("hive://h", "db.t"))));
        }
        assertThat(edges(graph())).containsExactly("wh:a1 > \"hive://h\":db.t @1", "wh:a2 > \"hive://h\":db.t @2");
    }

    @Test
    void tablesInFoldersLikePartitionsStayApart() {
        assertThat(nodeOf("s3://b", "raw/table=orders")).isNotEqualTo(nodeOf("s3://b", "raw/table=users"));
        nodeOf("s3://b", "w/v=1", link("hive://h", "db.u"));
        assertThat(nodeOf("s3://b", "w/v=2", link("hive://h", "db.w"))).isEqualTo("\"hive://h\":db.w");
        assertThat(edges(graph())).contains("\"hive://h\":db.u > wh:reader3 @3");
        scanned("lake:crm.t", "s3://bucket/t");
        assertThat(nodeOf("s3://bucket", "t/day=1", link("hive://h", "db.other")))
                .isEqualTo("lake:crm.t");
    }

    @Test
    void aMetadataTableStandsForItsTable() {
        assertThat(List.of(nodeOf("lake", "crm.t$snapshots"), nodeOf("lake", "crm.\"t$files\"")))
                .containsOnly("lake:crm.t");
        assertThat(nodeOf("wh", "v$session")).contains("session");
    }
}
