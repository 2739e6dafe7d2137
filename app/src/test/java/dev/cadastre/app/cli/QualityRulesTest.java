package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class QualityRulesTest extends LakeTestBase {
    @Test
    void aBadRuleIsAFaultOnItsLine() {
        project.write(FILE, """
                version: 1
                quality:
                  - {rule: not_nul, column: email}
                  - {rule: not_null, column: email, groups: a, group_by: id}
                  - {rule: accepted_values, column: email, values: []}
                  - {rule: range, column: id, min: 10, max: 9}
                  - {rule: row_count, min: 1.000}
                  - {rule: row_count, min: 1, groups: [a]}
                  - {rule: row_count, min: 1, window: {column: at, last: soon}}
                  - {rule: sql, sql: DELETE FROM learners}
                  - {rule: sql, sql: "SELECT 1; SELECT 2"}
                  - {rule: sql, sql: "SELECT 1) AS a, (SELECT 2"}
                  - {rule: unique}
                  - {rule: sql, sql: "SELECT ';' -- it's (fine", max: 0.5}
                  - {rule: null}
                """);
        assertThat(project.json("validate").expect(1).sentences())
                .map(fault -> fault.substring(FILE.length() + 1).replaceFirst("\\. .*", ""))
                .containsExactly(
                        "3 rule: \"not_nul\" is not a valid value",
                        "4 A not_null rule takes no groups",
                        "5 values lists nothing",
                        "6 min is above max",
                        "7 min: \"1.000\" is not a count of rows",
                        "8 groups needs group_by",
                        "9 last: \"soon\" is not a duration",
                        "10 sql: \"DELETE FROM learners\" is not one query",
                        "11 sql: \"SELECT 1; SELECT 2\" is not one query",
                        "12 sql: \"SELECT 1) AS a, (SELECT 2\" has a bracket or quote without its partner",
                        "13 A unique rule needs column or columns",
                        "15 rule has no value");
    }

    @Test
    void aSpareKeyOrADialectsQuotingLeavesTheFileOpen() {
        project.append(FILE, """
                quality:
                  - {rule: row_count, column: email, min: 1}
                  - {rule: not_null, column: email, min: 9, max: 1, values: [], sql: none}
                  - {rule: unique, column: email, columns: []}
                  - {rule: range, column: learner_id, columns: [country], min: 1}
                  - {rule: sql, sql: 'TABLE offenders; ;'}
                  - {rule: sql, sql: 'SELECT $$;$$'}
                  - rule: sql
                    sql: SELECT 1 FROM {table} WHERE email = 'it\\'s'
                """);
        assertThat(project.json("check").expect(0).codes()).isEmpty();
    }
}
