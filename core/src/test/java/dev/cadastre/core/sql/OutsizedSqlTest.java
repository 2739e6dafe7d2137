package dev.cadastre.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Very long, very deep and damaged SQL, on three quarters of a thread's usual stack. */
class OutsizedSqlTest {
    private static String columns(String sql) throws InterruptedException, ExecutionException {
        FutureTask<String> task = new FutureTask<>(() -> Shop.columns(Shop.lineage(Dialect.DUCKDB, sql)));
        new Thread(null, task, "small-stack", 768 * 1024).start();
        return task.get();
    }

    private static String chain(int length, String first, IntFunction<String> step) {
        return "with c0 as (" + first + ")"
                + IntStream.range(0, length)
                        .mapToObj(index -> ", c" + (index + 1) + " as (" + step.apply(index) + ")")
                        .collect(Collectors.joining());
    }

    @Test
    void longChainsAreTracedExactly() throws Exception {
        assertThat(columns("select id = 0" + " or email = 'x'".repeat(10_000) + " as a from u"))
                .isEqualTo("a=u.email~,u.id~");
        assertThat(columns("select id from u" + " union all select uid from o".repeat(5_000)))
                .isEqualTo("id=o.uid,u.id");
        assertThat(columns("select email from u" + " join o on true".repeat(3_000)))
                .isEqualTo("email=u.email");
        assertThat(columns("select " + "(".repeat(5_000) + "id" + ")".repeat(5_000) + " from u"))
                .isEqualTo("id=u.id");
        assertThat(columns(chain(5_000, "select id from u", index -> "from c" + index) + " from c5000"))
                .isEqualTo("id=u.id");
    }

    @Test
    void aRowThatHoldsItselfEnds() throws Exception {
        String sql = "with recursive r(a, b, c) as (from u union all select r, c, a from r) select a::text as a from r";

        assertThat(columns(sql)).startsWith("*!=").contains("u.*~");
    }

    @Test
    void wideModelsOfManyStepsStayWithinTheLimit() throws Exception {
        String wide =
                IntStream.range(0, 1_000).mapToObj(index -> "id as a" + index).collect(Collectors.joining(", "));

        assertThat(columns(
                        chain(100, "select " + wide + " from u", index -> "from c" + index) + " select a999 from c100"))
                .isEqualTo("a999=u.id");
    }

    @Test
    void diamondsAreTracedOnce() throws Exception {
        String diamonds = chain(
                50, "select id as a from u", index -> "select l.a + r.a as a from c" + index + " l, c" + index + " r");

        assertThat(columns(diamonds + " from c50")).isEqualTo("a=u.id~");
    }

    @Test
    void aStructThatDoublesLosesItsFieldsAndKeepsItsInputs() throws Exception {
        String doubling = chain(50, "select id as a from u", index -> "select {l: a, r: a} as a from c" + index);

        assertThat(columns(doubling + " select a::text as a from c50")).isEqualTo("a!=u.id~");
    }

    @Test
    void workThatDoublesOrNeverEndsIsGivenUp() throws Exception {
        assertThat(columns("select sum(id) over w from u window w as (order by sum(id) over w)"))
                .isEqualTo("*!=u.*~");
        assertThat(columns(chain(50, "from u", index -> "from c" + index + " l, c" + index + " r") + " from c50"))
                .isEqualTo("*!=u.*~");
        assertThat(columns("select columns('(.*a){30}b') from (select id as " + "a".repeat(60) + " from u)"))
                .isEqualTo("*!=u.*~");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            select   | lower(              | id      | )           | from u
            select   | (1 +                | id      | )           | from u
            select   | case when true then | id      | ' end'      | from u
            select   | (select             | id      | )           | from u
            select   | ''                  | id      | ::text      | from u
            select   | [                   | id      | ]           | from u
            select   | 'apply([1], x -> '  | id      | )           | from u
            ''       | 'select id from ('  | from u  | )           | ''
            ''       | 'with c as ('       | from u  | ') from c'  | ''
            from     | (o join             | u       | ' on true)' | ''
            """)
    void nestingIsTracedUpToALimitAndGuessedBeyond(String start, String open, String middle, String close, String end)
            throws Exception {
        for (int depth : new int[] {40, 80, 120, 240, 5_000}) {
            String columns =
                    columns(String.join(" ", start, (open + " ").repeat(depth), middle, close.repeat(depth), end));

            assertThat(columns)
                    .containsPattern(depth == 40 ? "u\\.id" : depth == 5_000 ? "^\\*!=.*u\\.\\*~" : "u\\.(id|\\*)");
        }
    }

    @Test
    void damagedStatementsAreReadOrFlagged() throws IOException {
        Random dice = new Random(4);
        List<Cases.Case> cases = Cases.all();
        for (int round = 0; round < 5_000; round++) {
            Cases.Case each = cases.get(dice.nextInt(cases.size()));
            List<String> pieces = new ArrayList<>(List.of(each.sql().split("(?<=\\W)|(?=\\W)", -1)));
            for (int damage = dice.nextInt(3); damage >= 0; damage--) {
                pieces.set(
                        dice.nextInt(pieces.size()), dice.nextBoolean() ? "" : pieces.get(dice.nextInt(pieces.size())));
            }
            String sql = String.join("", pieces);
            SqlStatement statement = SqlStatement.parse(sql, each.dialect());

            List<String> doubts = statement.lineage(Shop.TABLES).columns().doubts();

            assertThat(statement.problem() == null || !doubts.isEmpty()).as(sql).isTrue();
        }
    }
}
