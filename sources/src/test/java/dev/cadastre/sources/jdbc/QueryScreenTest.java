package dev.cadastre.sources.jdbc;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.governance.RuleQuery;
import dev.cadastre.core.quality.CannotRun;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryScreenTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FILTER (WHERE a IN (1, 2)) FROM {table} WHERE NOT (b ~ '\\d+(x)') AND größe::numeric(9, 2) > 0",
                "WITH days (day, n) AS (SELECT date_trunc('day', at), 1 FROM t) SELECT * FROM days JOIN u USING (day)",
                "SELECT * FROM (VALUES (1, 2)) AS pair (a, b) /* sleep(1) */"
            })
    void passesAQueryThatOnlyComputes(String sql) {
        for (QueryScreen screen : QueryScreen.values()) {
            assertThatCode(() -> screen.check(RuleQuery.of(sql))).doesNotThrowAnyException();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT unheard_of(1)",
                "SELECT unheard_of -- hidden\n (1)",
                "SELECT unheard_of\u00A0(1)",
                "SELECT * FROM t, unheard_of(a) AS (b text)",
                "SELECT U&\"\\0061\" FROM t",
                "SELECT $a$ ' $a$, unheard_of(1), $a$ ' $a$",
                "SELECT E'\\'', unheard_of(1), E'\\''",
                "SELECT 1 // '\n, unheard_of(1) // '",
                "SELECT {fn user}"
            })
    void refusesWhatItCannotVouchFor(String sql) {
        for (QueryScreen screen : QueryScreen.values()) {
            assertThatThrownBy(() -> screen.check(RuleQuery.of(sql))).isInstanceOf(CannotRun.class);
        }
    }
}
