package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An integration test only because it needs git. */
class ChangedModelIT extends PipelineTestBase {
    @BeforeEach
    void commitAProjectWithOldFindings() {
        existing("places", "place public");
        pipeline("places", "SELECT country AS place FROM crm.learners");
        existing("abroad", "email personal");
        pipeline("abroad", "SELECT email FROM crm.learners");
        declare("abroad", "residency: us");
        existing("old", "place public");
        declare("old", "deprecated: {since: 2026-01-01}\nconsumers: grafana:old");
        existing("first", "place public");
        existing("second", "place public");
        declare("first", "tier: gold");
        declare("second", "tier: gold");
        project.append("cadastre.yaml", "operating_model: {gold_needs: owner, max_gold_tables: 0}\n");
        project.write("governance/metrics.yaml", """
                metrics:
                  - {name: served, owner: team-crm, definition: A count., source: marts.places, columns: place}
                  - {name: broken, owner: team-crm, definition: A count., source: marts.nowhere}
                """);
        project.write(".gitignore", "catalog.db\nwarehouse/\n.cadastre/\n");
        project.git("init", "-q", "-b", "main");
        project.git("add", "-A");
        project.git("commit", "-q", "-m", "Start");
    }

    @Test
    void oldFindingsAreNotTheChanges() {
        project.edit(FILE, "The sign-in address.", "The address.");

        assertThat(findings())
                .containsExactlyInAnyOrder("too-much-gold", "metric-source-missing", "deprecated-in-use old");
        assertThat(findings("--changed", "main")).isEmpty();
    }

    @Test
    void aNewReaderOfADeprecatedTableAnswersForItself() {
        pipeline("places", "SELECT place FROM marts.old");

        assertThat(project.json("check", "--changed", "main").sentences())
                .singleElement()
                .asString()
                .contains("lake:marts.places still reads it");
    }

    @Test
    void aResidencyFromDefaultsAnswersForWhatItCausesDownstream() {
        project.write("governance/lake/crm/_defaults.yaml", "residency: eu\n");

        assertThat(findings("--changed", "main")).containsExactly("residency-crossed abroad email");
    }

    @Test
    void moreGoldCountsAndLessDoesNot() {
        declare("places", "tier: gold");
        assertThat(findings("--changed", "main")).containsExactly("too-much-gold");

        project.edit(fileOf("places"), "gold", "silver");
        project.edit(fileOf("first"), "gold", "silver");
        assertThat(findings("--changed", "main")).isEmpty();
    }

    @Test
    void anEditedMetricAnswersForItselfAlone() {
        project.edit("governance/metrics.yaml", "columns: place", "columns: town");

        assertThat(findings("--changed", "main")).containsExactly("metric-source-missing places town");
    }

    @Test
    void stricterSettingsAnswerForWhatTheyFind() {
        project.edit("cadastre.yaml", "gold_needs: owner", "gold_needs: grain");

        assertThat(findings("--changed", "main")).containsExactly("gold-incomplete first", "gold-incomplete second");
    }
}
