package dev.cadastre.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.text.Json;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A column's lineage stays until a successful run of the same job writes that column anew. */
class ObservedRewritesTest extends EventsTestBase {
    private static final String LEAK = "wh:a email > x";

    private static Object out(String column, String from) {
        return table("out", column(column, "wh", "a", from));
    }

    private static Json.Members step(String run, String type, int minute, Object... outputs) {
        return event("job", run, type, minute, List.of(table("a")), List.of(outputs));
    }

    private static Json.Members query(int minute, String sql) {
        return withSql(run("job", minute, table("a"), table("out")), "job", sql);
    }

    private List<String> lineage() {
        return columns(graph(), "wh:out");
    }

    @Test
    void sqlThatWritesOtherColumnsOrNoneLeavesALeak() {
        send(step("1", "COMPLETE", 1, out("x", "email")), query(2, "OPTIMIZE out"));
        assertThat(lineage()).containsExactly(LEAK);
        send(query(3, "insert into out (y) select id from a"), query(4, "OPTIMIZE out"));
        assertThat(lineage()).containsExactly(LEAK, "wh:a id > y");
        send(query(5, "insert into out (x) select id from a"));
        assertThat(lineage()).containsExactly("wh:a id > x", "wh:a id > y");
    }

    @Test
    void anotherQueryOfTheFamilyReplacesOnlyItsOwnColumns() {
        send(run("q_10001", 1, table("a"), out("x", "email")), run("q_10002", 2, table("a"), out("y", "id")));
        assertThat(lineage()).containsExactly(LEAK, "wh:a id > y");
    }

    @Test
    void onlyARunThatCompletesMendsALeak() {
        send(step("1", "COMPLETE", 1, out("x", "email")));
        for (String type : List.of("FAIL", "ABORT", "START")) {
            send(step(type, type, 2, out("x", "id")));
            assertThat(lineage()).containsExactly(LEAK, "wh:a id > x");
        }
        send(step("START", "COMPLETE", 3));
        assertThat(lineage()).containsExactly("wh:a id > x");
    }

    @Test
    void whatOneRunSaysAddsUp() {
        send(
                step("1", "RUNNING", 1, out("x", "email")),
                step("1", "COMPLETE", 2, out("x", "id"), out("y", "id"), out("x", "name")));
        assertThat(lineage()).containsExactly(LEAK, "wh:a id > x", "wh:a id > y", "wh:a name > x");
        send(step(
                "2",
                "COMPLETE",
                3,
                dataset("s3://b", "t/d=1", column("x", "wh", "a", "email")),
                dataset("s3://b", "t/d=2", column("x", "wh", "a", "id"))));
        assertThat(columns(graph(), "\"s3://b\":t")).containsExactly(LEAK, "wh:a id > x");
    }

    @Test
    void aLeakIsMendedUnderAnyNameOfTheOutput() {
        scanned("lake:crm.t", "s3://bucket/t", "x");
        send(step("1", "COMPLETE", 1, dataset("s3://bucket", "t", column("x", "wh", "a", "email"))));
        assertThat(columns(graph(), "lake:crm.t")).containsExactly(LEAK);
        send(step("2", "COMPLETE", 2, dataset("lake", "crm.t", column("x", "wh", "a", "id"))));
        assertThat(columns(graph(), "lake:crm.t")).containsExactly("wh:a id > x");
    }

    @Test
    void endlessNewQueriesAndFailuresNeitherGrowTheRecordNorPushOutALeak() {
        send(step("1", "COMPLETE", 1, out("x", "email")));
        store.append(IntStream.range(2, 200)
                .boxed()
                .flatMap(minute -> Stream.of(
                        query(minute, "insert into out (y) select c" + minute + " from a"),
                        step("failed" + minute, "FAIL", minute, out("y", "d" + minute))))
                .map(this::read)
                .toList());
        assertThat(lineage()).containsExactly("wh:a c199 > y", "wh:a d199 > y", LEAK);
        store.changesAfter(0, (key, stored) -> assertThat(stored.texts()).hasSizeLessThanOrEqualTo(101));
    }
}
