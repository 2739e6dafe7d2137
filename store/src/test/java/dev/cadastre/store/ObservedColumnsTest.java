package dev.cadastre.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.DatasetName;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ObservedColumnsTest extends EventsTestBase {
    @Test
    void aMendedLeakClearsAndItsTableEdgeStays() {
        send(run("job", 1, table("people"), table("out", column("contact", "wh", "people", "email"))));
        assertThat(columns(graph(), "wh:out")).containsExactly("wh:people email > contact");

        send(run("job", 2, table("regions"), table("out", column("contact", "wh", "regions", "desk"))));
        assertThat(columns(graph(), "wh:out")).containsExactly("wh:regions desk > contact");
        assertThat(edges(graph())).containsExactly("wh:people > wh:out @1", "wh:regions > wh:out @2");

        send(run("job", 3, table("regions"), table("out")));
        assertThat(columns(graph(), "wh:out")).containsExactly("wh:regions desk > contact");

        send(run("job", 4, table("regions"), table("out", deleted("columnLineage"))));
        assertThat(columns(graph(), "wh:out")).isEmpty();
    }

    @Test
    void aWarmGraphAnswersWithoutTheStore() {
        send(
                run("one", 1, table("a"), table("b", column("x", "wh", "a", "y"))),
                run("two", 1, table("b"), table("c", column("z", "wh", "b", "x"))));
        Lineage graph = graph();

        graph().warm(Duration.ofHours(1));
        store.close();

        assertThat(columns(graph, "wh:b")).containsExactly("wh:a y > x");
        assertThat(columns(graph, "wh:c")).containsExactly("wh:b x > z");
    }

    @Test
    void anotherJobDoesNotClearALeak() {
        send(
                run("leaky", 1, table("a"), table("out", column("x", "wh", "a", "email"))),
                run("clean", 2, table("a"), table("out", column("x", "wh", "a", "id"))));

        assertThat(columns(graph(), "wh:out")).containsExactly("wh:a email > x", "wh:a id > x");
    }

    @Test
    void aCycleIsFollowedBothWays() {
        send(
                run("one", 1, table("a"), table("b")),
                event("two", "r", "COMPLETE", 1, List.of(table("b")), List.of(table("a"), table("b"))));

        assertThat(graph().outOf(DatasetName.of("wh", "b")))
                .extracting(made -> made.output().table())
                .containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aTableThatNoEventNamesHasTheColumnsOfTheLatestScan() {
        DatasetName orders = DatasetName.parse("lake:crm.orders");
        assertThat(graph().schemaOf(orders)).isNull();

        scanned("lake:crm.orders", null, "id");
        assertThat(graph().schemaOf(orders)).isEqualTo(known.get(orders).schema());

        scanned("lake:crm.orders", null, "id", "email");
        assertThat(graph().schemaOf(orders).fields()).hasSize(2);
    }

    @Test
    void theWrittenSchemaBeatsThePartThatWasRead() {
        send(
                run("write", 1, table("a"), table("b", schema("x", "y"))),
                run("read", 2, table("b", schema("x")), table("c")));

        assertThat(graph().schemaOf(DatasetName.of("wh", "b")).fields()).hasSize(2);
    }

    @Test
    void sqlGivesColumnsAgainstKnownAndSentSchemas() {
        scanned("lake:crm.orders", null, "OrderId", "Total");
        List<Object> inputs =
                List.of(dataset("trino://trino:8080", "iceberg.crm.orders"), table("db.people", schema("email")));

        send(
                withSql(
                        event("job", "r", "START", 1, inputs, List.of()),
                        "job",
                        "insert into db.out select orderid, p.* from iceberg.crm.orders, people p where total > 5"),
                event("job", "r", "COMPLETE", 2, List.of(), List.of(table("db.out", schema("id", "contact")))));

        assertThat(columns(graph(), "wh:db.out"))
                .containsExactly("lake:crm.orders OrderId > id", "wh:db.people email > contact");
    }

    @Test
    void theFacetBeatsTheSqlOfItsRunButNotOfALaterOne() {
        send(withSql(
                run("job", 1, table("a"), table("b", column("x", "wh", "a", "told"))),
                "job",
                "select parsed as x from a"));
        assertThat(columns(graph(), "wh:b")).containsExactly("wh:a told > x");

        send(withSql(run("job", 2, table("a"), table("b")), "job", "select parsed as x from a"));
        assertThat(columns(graph(), "wh:b")).containsExactly("wh:a parsed > x");
    }

    @Test
    void aTableThatTheEventDoesNotListIsOverEstimated() {
        send(withSql(run("job", 1, table("base"), table("b")), "job", "create table b as select email from some_view"));

        ColumnLineage lineage =
                graph().into(DatasetName.of("wh", "b")).get(0).columns().get();
        assertThat(columns(graph(), "wh:b")).containsExactly("wh:base null > email");
        assertThat(lineage.columns()).allMatch(OutputColumn::estimated);
        assertThat(lineage.doubts()).anyMatch(doubt -> doubt.contains("some_view"));
    }

    @Test
    void anEventWithoutInputsTakesThemFromItsSql() {
        send(withSql(
                event("job", "r", "COMPLETE", 1, List.of(), List.of(table("db.b"))),
                "job",
                "create table b as select x from a"));

        assertThat(edges(graph())).containsExactly("wh:db.a > wh:db.b @1");
        assertThat(columns(graph(), "wh:db.b")).containsExactly("wh:db.a x > x");
    }
}
