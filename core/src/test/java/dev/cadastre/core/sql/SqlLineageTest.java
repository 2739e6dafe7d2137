package dev.cadastre.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.lineage.OutputColumn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SqlLineageTest {
    @ParameterizedTest
    @MethodSource("dev.cadastre.core.sql.Cases#all")
    void eachColumnHasItsTrueInputs(Cases.Case each) {
        StatementLineage lineage = Shop.lineage(each.dialect(), each.sql());

        assertThat(lineage.columns().doubts()).as(each.sql()).isEmpty();
        assertThat(Shop.columns(lineage)).as(each.sql()).isEqualTo(each.columns());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            select a, x.b from x                                   | a=x.a b=x.b                 | columns of shop:x
            select * from x                                        | *!=x.*                      | columns of shop:x
            select a from (select * from x) t                      | a=x.a                       | columns of shop:x
            select a, email from x, y, u                           | a!=x.a,y.a email=u.email    | more than one
            select id from u, o                                    | id!=o.id,u.id               | more than one
            select Key as k from mixed                             | k!=mixed.KEY,mixed.key      | more than one
            select phone from copy                                 | phone!=copy.email~,copy.id~ | column phone
            select c.phone from copy c, u                          | phone!=copy.email~,copy.id~ | column c.phone
            select addr.street from n                              | street!=n.addr~             | field
            select id from u union all select * from x             | id!=u.id,x.*~               | columns of shop:x
            select a from (select * from x union select * from y)  | a!=x.a,y.*~                 | columns of shop:y
            select b from x as t(a, b)                             | b!=x.*~                     | columns of shop:x
            select to_json(x) as j from x                          | j!=x.*~,x.x~                | columns of shop:x
            insert into dst select id, x.* from u, x               | a=u.id b!=x.*~ c!=x.*~      | columns of shop:x
            insert into x select email from u                      | *!=u.email~                 | of the target
            insert into copy select email from u                   | email!=u.email~ id!=u.email~ | 1 values for 2
            create table t as select lower(email) from u           | *!=u.email~                 | Give it an alias
            select a from read_parquet('f')                        | a!=                         | read_parquet
            select v from u, mystery(email) t(v)                   | v!=u.email~                 | mystery
            pivot o on uid using sum(total)                        | id=o.id *!=o.total~,o.uid?  | PIVOT
            select columns(c -> c like 'e%') from copy             | *!=copy.email~,copy.id~     | pattern
            create table t as select email,, from u join o on      | *!=o.*~,u.*~                | not understood
            """)
    void whatCannotBeResolvedIsFlaggedAndOverEstimated(String sql, String columns, String doubt) {
        StatementLineage lineage = Shop.lineage(Dialect.DUCKDB, sql);

        assertThat(Shop.columns(lineage)).as(sql).isEqualTo(columns);
        assertThat(lineage.columns().doubts()).anyMatch(sentence -> sentence.contains(doubt));
    }

    @Test
    void joinsFiltersGroupsAndOrderSteerRows() {
        StatementLineage lineage = Shop.lineage(
                Dialect.TRINO,
                "select name, max(o.id) from u join o on u.id = uid where total > 1 group by 1 order by min(email)");

        assertThat(Shop.inputs(lineage.columns().rowInputs())).isEqualTo("o.total?,o.uid?,u.email?,u.id?,u.name?");
    }

    @Test
    void aMergeThatEvolvesItsTargetWritesTheNewColumns() {
        String sql = "merge with schema evolution into copy using u on true when not matched then insert *";

        assertThat(Shop.columns(Shop.lineage(Dialect.SPARK, sql))).isEqualTo("email=u.email id=u.id name=u.name");
    }

    @Test
    void aFieldNamedByAStringIsReadAlone() {
        assertThat(Shop.columns(Shop.lineage(Dialect.SPARK, "select addr['zip'] as z from n")))
                .isEqualTo("z=n.addr.zip");
    }

    @Test
    void anExpressionIsKeptWithoutItsValues() {
        StatementLineage lineage = Shop.lineage(
                Dialect.SPARK, "select * from (select concat(name, 'ada@example.com') /* Ada */ || 42 as a from u)");

        assertThat(lineage.columns().columns())
                .extracting(OutputColumn::expression)
                .containsExactly("concat(name, '?')   || ?");
    }

    @Test
    void whatOnlyAStringNamesIsADoubt() {
        StatementLineage dynamic = Shop.lineage(Dialect.SPARK, "select identifier('email') e from copy");
        assertThat(Shop.columns(dynamic)).isEqualTo("e!=copy.email~,copy.id~");
        assertThat(Shop.lineage(Dialect.POSTGRESQL, "select query_to_xml('table u', true, true, '') x")
                        .columns()
                        .doubts())
                .containsExactly("What query_to_xml reads is not known.");
    }
}
