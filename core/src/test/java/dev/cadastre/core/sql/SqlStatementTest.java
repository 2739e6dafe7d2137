package dev.cadastre.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlStatementTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            with c as (select * from a.b) select * from c, a.b, d          | QUERY            |     | a.b d
            select 1 from a where x in (select y from b) limit (from c)    | QUERY            |     | a b c
            create table s.t as select * from a                            | CREATE_TABLE     | s.t | a
            create or replace view v as table a                            | CREATE_VIEW      | v   | a
            insert into t values (1)                                       | INSERT           | t   |
            insert into t select * from t                                  | INSERT           | t   | t
            insert overwrite t select * from a                             | INSERT_OVERWRITE | t   | a
            merge into t using a on t.i = a.i when matched then delete     | MERGE            | t   | a t
            update t set a = 1                                             | UPDATE           | t   |
            delete from t using a where t.i = a.i                          | DELETE           | t   | a t
            create table t (a int, b struct<c: int, d: int>) using iceberg | OTHER            |     |
            drop table t                                                   | OTHER            |     |
            create tabel t as select * from a                              | UNPARSED         |     | a
            create table t selec * from a                                  | UNPARSED         | t   | a
            insert into s.t selec extract(day from x) from a, b.c join d   | UNPARSED         | s.t | a b.c d
            with a as (select ) ) select 1 from b                          | UNPARSED         |     | b
            with a as (from a), c as (from b) insert into t ?? from c      | UNPARSED         | t   | a b
            with d as (update b set x = 1 from a) insert into t table d    | UNPARSED         | t   | a
            insert into t select * from a; select * from b                 | UNPARSED         | t   | a b
            """)
    void knowsItsKindTargetAndTables(
            String sql, SqlStatement.Kind kind, @Nullable String target, @Nullable String tables) {
        SqlStatement statement = SqlStatement.parse(sql, Dialect.DUCKDB);

        assertThat(statement.kind()).isEqualTo(kind);
        assertThat(statement.target()).isEqualTo(target == null ? null : List.of(target.split("\\.", -1)));
        assertThat(statement.tables().stream()
                        .map(name -> String.join(".", name))
                        .collect(Collectors.joining(" ")))
                .as(sql)
                .isEqualTo(tables == null ? "" : tables);
        assertThat(statement.problem() != null).isEqualTo(kind == SqlStatement.Kind.UNPARSED);
    }

    @Test
    void aScriptIsCutAtSemicolonsOutsideQuotesAndComments() {
        List<SqlStatement> statements = SqlStatement.parseAll(
                "\uFEFF-- one;\r\nselect ';', $$;$$;;\r\n/* two;\r\n*/\r\nselect 2;\r\n-- end", Dialect.POSTGRESQL);

        assertThat(statements).extracting(SqlStatement::line).containsExactly(2, 5);
        assertThat(statements).extracting(SqlStatement::kind).containsOnly(SqlStatement.Kind.QUERY);
    }

    @Test
    void aProblemHasItsLineAndNoneOfTheText() {
        assertThat(SqlStatement.parse("\nselect a\nfrom t where b = 'O'Brien'", Dialect.TRINO)
                        .problem())
                .isEqualTo(new SqlStatement.Problem(
                        3, "The SQL is not understood: the end of the statement was expected."));
        assertThat(SqlStatement.parse("select\n'open", Dialect.TRINO).problem())
                .isEqualTo(
                        new SqlStatement.Problem(2, "The SQL is not understood: a quote or comment is never closed."));
        assertThat(SqlStatement.parse("-- nothing", Dialect.TRINO).problem())
                .isEqualTo(new SqlStatement.Problem(1, "There is no statement."));
    }
}
