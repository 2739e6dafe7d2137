package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DetectTest {
    private static final String FILE = "governance/drop/orders.yaml";
    private static final String CARDS = "id,memo\n3,paid with 4111 1111 1111 1111 zqmarker\n";

    private Workspace project;

    @BeforeEach
    void reviewATable(@TempDir Path folder) {
        project = new Workspace(folder);
        project.write("cadastre.yaml", "version: 1\nsources:\n  drop: {kind: files, path: landing}\n");
        project.write("governance/teams.yaml", "version: 1\nteams: {team-crm: {contact: \"#crm\"}}\n");
        project.write("landing/orders/1.csv", "id,memo\n1,left at gate BDG-1234\n2,Project Bluebird\n");
        project.run("sync").expect(0);
        project.fillIn(FILE);
    }

    @Test
    void aColumnThatGainsCardsIsFoundByTheNextRun() {
        Result clean = project.json("detect").expect(0);
        assertThat(clean.list("columns"))
                .hasSize(2)
                .allMatch(column -> column.get("suggested").isNull());
        assertThat(project.run("detect").out()).contains("drop:orders: sampled 2 ", "Nothing found is not proof");

        project.write("landing/orders/2.csv", CARDS);
        Result found = project.json("detect").expect(1);
        assertThat(found.codes()).containsExactly("classification-too-weak memo");
        JsonNode memo = found.list("columns").get(1);
        assertThat(memo.get("suggested").asText()).isEqualTo("sensitive");
        assertThat(memo.at("/classes/0/class").asText()).isEqualTo("card");
        assertThat(found.out() + project.run("detect").out()).doesNotContain("4111", "zqmarker");
        assertThat(project.check()).isEmpty();
        assertThat(project.check("--observed")).containsExactly("classification-too-weak memo");
    }

    @Test
    void aReasonCoversOnlyTheLevelThatItNames() {
        project.write("landing/orders/2.csv", CARDS);
        project.edit(FILE, "name: memo\n", "name: memo\n    lowered: {from: personal, because: Test cards.}\n");
        assertThat(project.run("detect").expect(1).out()).contains("Its reason to be lower covers only personal.");
        project.edit(FILE, "from: personal", "from: sensitive");
        project.run("detect").expect(0);
    }

    @Test
    void rulesAndTheBaselineApply() {
        project.write("landing/orders/2.csv", CARDS);
        project.run("detect").expect(1);
        project.run("check", "--observed", "--baseline", "accepted.json").expect(0);
        project.append("cadastre.yaml", "baseline: accepted.json\n");
        project.run("check", "--update-baseline").expect(0);
        assertThat(project.json("detect").expect(0).codes()).isEmpty();
        project.append("cadastre.yaml", "rules: {classification-too-weak: warning}\n");
        assertThat(project.json("detect", "--no-baseline").expect(0).codes())
                .containsExactly("classification-too-weak memo");
    }

    @Test
    void anUnreadableTableCostsOnlyItselfAndKeepsItsResults() {
        project.write("landing/orders/2.csv", CARDS);
        project.write("landing/users.csv", "id,email\n1,ann@example.com\n");
        project.run("detect").expect(1);
        project.write("landing/orders/2.csv", "id,memo\n3,\"never closed\n");
        Result partial = project.json("detect").expect(2);
        assertThat(partial.codes()).contains("source-unreadable");
        assertThat(partial.list("columns"))
                .anyMatch(column -> column.get("suggested").asText().equals("personal"));
        project.delete("landing/orders/2.csv");
        assertThat(project.check("--observed")).contains("classification-too-weak memo");
    }

    @Test
    void validateReportsATeamsBadClass() {
        project.append("cadastre.yaml", "detect: {classes: {badge: {level: personal, pattern: 'BDG-('}}}\n");

        assertThat(project.json("validate").expect(1).sentences())
                .singleElement()
                .asString()
                .contains("cadastre.yaml:", "cannot be used");
    }

    @Test
    void teamsAddClasses() {
        project.append("cadastre.yaml", """
                detect:
                  classes:
                    badge: {level: personal, pattern: 'BDG-\\d{4}'}
                    code_name: {level: sensitive, words: [bluebird]}
                    government_id: {columns: [id]}
                """);
        assertThat(project.json("detect").expect(1).json().get("columns").findValuesAsText("class"))
                .containsExactly("government_id", "badge", "code_name");
    }

    @Test
    void eachFaultySettingIsNamedWithItsLine() {
        project.append("cadastre.yaml", """
                detect:
                  min_confidence: 60
                  classes:
                    c:
                    d: {level: personal, columns: ['*_no']}
                """);
        assertThat(project.json("validate").sentences())
                .satisfiesExactly(
                        fault -> assertThat(fault).startsWith("cadastre.yaml:5 min_confidence"),
                        fault -> assertThat(fault).startsWith("cadastre.yaml:7 Nothing says how to find c."),
                        fault -> assertThat(fault).startsWith("cadastre.yaml:8 An entry of columns"));
    }

    @Test
    void aClassThatCannotBeUsedStopsTheRunAndFailsTheCheck() {
        project.append("cadastre.yaml", """
                detect:
                  classes:
                    a: {level: personal, pattern: '(?=x)'}
                    b: {words: [x]}
                """);
        Result stopped = project.run("detect").expect(2);
        assertThat(stopped.out() + stopped.err()).contains("cadastre.yaml:6", "RE2");
        assertThat(project.json("check").sentences())
                .satisfiesExactly(
                        fault ->
                                assertThat(fault).startsWith("cadastre.yaml:6 ").contains("RE2"),
                        fault -> assertThat(fault).startsWith("cadastre.yaml:7 b has no level."));
    }
}
