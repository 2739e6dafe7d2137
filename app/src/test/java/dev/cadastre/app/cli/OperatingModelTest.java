package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class OperatingModelTest extends PipelineTestBase {
    private static final String MAY = "2026-05-01T00:00:00Z";

    @Test
    void goldNamesEachLackAndFailsOnlyByChoice() {
        project.append(FILE, "tier: gold\n");
        assertThat(project.json("check").expect(0).sentences())
                .hasSize(3)
                .anyMatch(text -> text.contains("promises no freshness"))
                .anyMatch(text -> text.contains("states no grain"))
                .anyMatch(text -> text.contains("has no lineage"));

        project.append("cadastre.yaml", "rules: {gold-incomplete: error}\n");
        project.run("check").expect(1);
        project.append(FILE, "freshness: 1h\ngrain: learner_id\nupstream: kafka:learners\n");
        assertThat(findings()).isEmpty();
    }

    @Test
    void goldNeedsALivingOwnerAndEveryColumn() {
        project.append(FILE, "tier: gold\nfreshness: 1h\ngrain: learner_id\nupstream: kafka:learners\n");
        project.write("governance/teams.yaml", "teams: {team-crm: {retired: true}}\n");
        learners().updateSchema().addColumn("phone", STRING).commit();

        assertThat(project.json("check").sentences())
                .filteredOn(text -> text.contains("is gold"))
                .hasSize(2)
                .anyMatch(text -> text.contains("no living team"))
                .anyMatch(text -> text.contains("counts for phone"));
    }

    @Test
    void aTiersFreshnessAndAPipelineCountAndTheListCanBeShortened() {
        existing("places", "place public");
        pipeline("places", "SELECT country AS place FROM crm.learners");
        declare("places", "tier: gold");
        project.append("cadastre.yaml", "tiers: {gold: {freshness: 1d}}\n");
        assertThat(project.json("check").sentences()).singleElement().asString().contains("states no grain");

        project.append("cadastre.yaml", "operating_model: {gold_needs: [owner, Freshness, lineage]}\n");
        assertThat(findings()).isEmpty();
    }

    @Test
    void tooMuchGoldIsOneWarningInEveryFormat() {
        project.append("cadastre.yaml", "operating_model: {gold_needs: owner}\n");
        project.write("governance/lake/marts/_defaults.yaml", "tier: gold\n");
        for (int table = 0; table < 10; table++) {
            existing("t" + table, "place public");
        }
        assertThat(findings()).isEmpty();

        existing("one_more", "place public");
        assertThat(project.json("check").expect(0).sentences())
                .singleElement()
                .asString()
                .contains("11 of 12 tables, and the limit is 10");
        for (String format : List.of("text", "sarif", "junit", "github", "markdown")) {
            assertThat(project.run("check", "--format", format).expect(0).out()).contains("11 of 12 tables");
        }
        project.edit("cadastre.yaml", "gold_needs: owner", "gold_needs: owner, max_gold_percent: 95");
        assertThat(findings()).isEmpty();
    }

    @Test
    void aBadSettingIsNamedWithItsLine() {
        project.append("cadastre.yaml", "operating_model:\n  unowned_after: soon\n  gold_needs: [grian]\n");

        assertThat(project.json("validate").expect(1).sentences())
                .satisfiesExactly(
                        text -> assertThat(text).startsWith("cadastre.yaml:7 "),
                        text -> assertThat(text).startsWith("cadastre.yaml:8 ").contains("grain"));
    }

    @Test
    void rulesThatNeedTheStoreAreListedAndAreSaidWhereTheyMatter() {
        assertThat(project.json("check").list("rules_skipped"))
                .extracting(rule -> rule.get("code").asText())
                .containsExactly("lineage-undeclared", "upstream-unseen", "deprecation-proposed", "deprecated-in-use");
        assertThat(project.run("check").out()).doesNotContain("Not checked");
        assertThat(project.json("check", "--observed").list("rules_skipped")).isEmpty();

        project.append(FILE, "upstream: kafka:learners\n");
        assertThat(project.run("check").out()).contains("Not checked: upstream-unseen, as it needs --observed.");
    }

    @Test
    void declaredInputsAreHeldToThoseThatJobsRead() {
        existing("other", "place public");
        existing("out", "contact personal");
        declare("out", "upstream: marts.other");
        observe("fill", MAY, "crm.learners", "marts.out", "contact");
        assertThat(findings()).isEmpty();
        assertThat(findings("--observed")).containsExactlyInAnyOrder("lineage-undeclared out", "upstream-unseen out");

        project.edit(fileOf("out"), "marts.other", "\"lake:crm.*\"");
        assertThat(findings("--observed")).isEmpty();
    }

    @Test
    void anInputThatWritersHaveLongLeftAloneIsForgotten() {
        existing("other", "email personal");
        existing("out", "contact personal");
        declare("out", "upstream: lake:crm.learners");
        observe("old", "2026-03-01T00:00:00Z", "marts.other", "marts.out", "contact");
        observe("new", MAY, "crm.learners", "marts.out", "contact");
        assertThat(findings("--observed")).isEmpty();

        project.append("cadastre.yaml", "operating_model: {forget_inputs_after: 1y}\n");
        assertThat(findings("--observed")).containsExactly("lineage-undeclared out");
    }

    @Test
    void onlySomeTiersMustDeclareWhatTheirJobsRead() {
        existing("out", "contact personal");
        observe("fill", MAY, "crm.learners", "marts.out", "contact");
        assertThat(findings("--observed")).isEmpty();

        project.append("cadastre.yaml", "operating_model: {upstream_required: [gold, bronze]}\n");
        assertThat(findings("--observed")).containsExactly("lineage-undeclared out");
    }

    @Test
    void aPipelinesInputsAreComparedWithoutTheStore() {
        existing("places", "place public");
        pipeline("places", "SELECT country AS place FROM crm.learners");
        declare("places", "upstream: kafka:places");

        assertThat(findings()).containsExactly("lineage-undeclared places");
    }

    @Test
    void anUnownedTableIsProposedForDeprecationOnceItIsOldEnough() {
        project.edit(FILE, "owner: team-crm\n", "");
        assertThat(FlowTestBase.skipped(project.json("check", "--observed")))
                .singleElement()
                .asString()
                .contains("no scan");
        project.run("scan").expect(0);
        project.now = project.now.plus(Duration.ofDays(29));
        assertThat(project.check("--observed")).containsExactly("owner-missing");

        project.now = project.now.plus(Duration.ofDays(1));
        assertThat(project.check("--observed")).containsExactlyInAnyOrder("owner-missing", "deprecation-proposed");
        project.append("cadastre.yaml", "operating_model: {unowned_after: 90d}\n");
        assertThat(project.check("--observed")).containsExactly("owner-missing");

        project.now = project.now.plus(Duration.ofDays(60));
        assertThat(project.check("--observed")).contains("deprecation-proposed");
        project.append(FILE, "deprecated: {since: 2026-07-01}\n");
        assertThat(project.check("--observed")).containsExactly("owner-missing");
    }

    @Test
    void eachReaderOfADeprecatedTableIsNamed() {
        project.append(
                FILE, "deprecated: {since: 2026-04-01, replaced_by: lake:crm.people}\nconsumers: grafana:funnel\n");
        existing("places", "place public");
        pipeline("places", "SELECT country AS place FROM crm.learners");
        existing("named", "place public");
        declare("named", "upstream: lake:crm.learners");
        observe("moved", "2026-03-01T00:00:00Z", "crm.learners", "marts.before");
        observe("stayed", MAY, "crm.learners", "marts.after");
        project.write("query.json", """
                {"eventType": "COMPLETE", "eventTime": "2026-05-02T00:00:00Z", "producer": "https://example.com/test",
                 "run": {"runId": "0190e2a4-0000-7000-8000-000000000001"}, "job": {"namespace": "bi", "name": "weekly"},
                 "inputs": [{"namespace": "lake", "name": "crm.learners"}]}
                """);
        project.run("events", "load", "query.json").expect(0);

        assertThat(readers("check")).containsExactly("grafana:funnel", "lake:marts.named", "lake:marts.places");
        assertThat(readers("check", "crm.learners")).isEqualTo(readers("check"));
        assertThat(readers("check", "marts.named")).containsExactly("lake:marts.named");
        assertThat(readers("check", "--observed"))
                .hasSize(5)
                .contains("lake:marts.after")
                .anyMatch(reader -> reader.contains("weekly"));
        project.now = project.now.plus(Duration.ofDays(90));
        assertThat(readers("check", "--observed")).isEqualTo(readers("check"));
    }

    @Test
    void aReplacementMustExistWhereThatCanBeKnown() {
        project.append(FILE, "deprecated: {since: 2026-04-01, replaced_by: lake:marts.people}\n");
        assertThat(project.run("check").expect(0).out())
                .contains("replacement-missing", "Its replacement, lake:marts.people,");
        assertThat(project.check("crm.learners")).isEmpty();

        project.edit(FILE, "lake:marts.people", "warehouse:marts.people");
        assertThat(project.check()).isEmpty();
        project.edit(FILE, "warehouse:marts.people", "marts.people");
        assertThat(project.check()).containsExactly("replacement-missing");
        existing("people", "place public");
        assertThat(project.check()).isEmpty();
    }

    @Test
    void unclassifiedValuesMayNotLeaveBronze() {
        learners().updateSchema().addColumn("phone", STRING).commit();
        existing("calls", "phone sensitive");
        pipeline("calls", "SELECT phone FROM crm.learners");
        assertThat(findings()).doesNotContain("unclassified-leaves-bronze calls");

        declare("calls", "tier: silver");
        assertThat(findings()).contains("unclassified-leaves-bronze calls");
        pipeline("calls", "SELECT email AS phone FROM crm.learners");
        assertThat(findings()).doesNotContain("unclassified-leaves-bronze calls");
    }

    @Test
    void personalDataNeedsAReasonToBeExportable() {
        existing("share", "email personal", "place public");
        declare("share", "visibility: customer-exportable");
        assertThat(findings()).containsExactly("personal-data-exported share email");
        project.run("check").expect(0);

        project.edit(fileOf("share"), "personal", "personal, exported: {because: Their own users.}");
        assertThat(findings()).isEmpty();
    }

    @Test
    void anUnreviewedColumnCountsAsSensitiveAtEachBorder() {
        project.append(FILE, "residency: eu\n");
        existing("share", "email personal", "place public");
        declare("share", "visibility: customer-exportable\nresidency: us\nupstream: lake:crm.learners");
        project.edit(fileOf("share"), "personal", "personal, pending: true, exported: {because: Unapproved.}");

        assertThat(findings())
                .containsExactlyInAnyOrder(
                        "column-unclassified share email",
                        "personal-data-exported share email",
                        "residency-crossed share email");
    }

    @Test
    void aWeakClassificationDoesNotHideAnExport() {
        existing("share", "email internal");
        pipeline("share", "SELECT email FROM crm.learners");
        declare("share", "visibility: customer-exportable");
        assertThat(findings()).contains("personal-data-exported share email");

        project.edit(fileOf("share"), "internal", "internal, lowered: {from: personal, because: Only the domain.}");
        assertThat(findings()).isEmpty();
    }

    @Test
    void aResidencyIsFollowedThroughTablesThatStateNone() {
        project.append(FILE, "residency: EU\n");
        existing("between", "email personal", "country public");
        pipeline("between", "SELECT email, country FROM crm.learners");
        existing("abroad", "email personal", "country public");
        pipeline("abroad", "SELECT * FROM marts.between");
        declare("abroad", "residency: us");
        assertThat(findings()).containsExactly("residency-crossed abroad email");
        assertThat(project.json("check", "marts.abroad").expect(0).sentences())
                .singleElement()
                .asString()
                .contains("lake:crm.learners.email -> lake:marts.between.email -> lake:marts.abroad.email");

        project.edit(
                fileOf("abroad"), "personal", "personal, transferred: {from: eu, to: us, because: Clauses signed.}");
        assertThat(findings()).isEmpty();
        project.edit(FILE, "residency: EU", "residency: ch");
        assertThat(findings()).containsExactly("residency-crossed abroad email");
    }

    @Test
    void aDeclaredEdgeAloneShowsThatDataMayCross() {
        project.append(FILE, "residency: eu\n");
        existing("abroad", "email personal", "country public");
        declare("abroad", "residency: us\nupstream: lake:crm.learners");

        assertThat(project.json("check", "marts.abroad").sentences())
                .singleElement()
                .asString()
                .contains("may flow into email from eu");
    }

    @Test
    void aBaselineAcceptsTodaysReadersAndNoNewOne() {
        project.append("cadastre.yaml", "rules: {deprecated-in-use: error}\n");
        project.append(FILE, "deprecated: {since: 2026-04-01}\nconsumers: [grafana:a]\n");
        project.run("check", "--baseline", "b.json").expect(0);

        project.edit(FILE, "grafana:a", "grafana:a, grafana:b");
        assertThat(readers("check", "--baseline", "b.json")).containsExactly("grafana:b");
    }

    @Test
    void oneBaselineServesChecksWithAndWithoutTheStore() {
        project.append("cadastre.yaml", "operating_model: {gold_needs: lineage}\n");
        existing("out", "contact internal");
        declare("out", "tier: gold");
        observe("fill", MAY, "crm.learners", "marts.out", "contact");
        assertThat(findings()).containsExactly("gold-incomplete out");
        assertThat(findings("--observed"))
                .containsExactlyInAnyOrder("lineage-undeclared out", "classification-too-weak out contact");

        project.run("check", "--observed", "--baseline", "b.json").expect(0);
        String accepted = project.read("b.json");
        project.append("cadastre.yaml", "baseline: b.json\n");
        for (String option : List.of("--update-baseline", "--prune-baseline", "--observed")) {
            Result check = project.json("check", option).expect(0);
            assertThat(check.codes()).isEmpty();
            assertThat(check.json().at("/baseline/stale").asInt(-1)).isZero();
            assertThat(project.read("b.json")).isEqualTo(accepted);
        }

        project.edit(fileOf("out"), "internal", "personal");
        project.run("check", "--observed", "--prune-baseline").expect(0);
        assertThat(project.read("b.json"))
                .contains("lineage-undeclared", "gold-incomplete")
                .doesNotContain("too-weak");
    }

    @Test
    void aBaselineKeepsWhatARuleThatIsOffHadFound() {
        project.edit(FILE, "domain: crm\n", "");
        project.run("check", "--baseline", "b.json").expect(0);
        project.append("cadastre.yaml", "rules: {domain-missing: off}\n");

        project.run("check", "--baseline", "b.json", "--update-baseline").expect(0);
        assertThat(project.read("b.json")).contains("domain-missing");
    }

    private List<String> readers(String... command) {
        return project.json(command).sentences().stream()
                .filter(text -> text.contains(" still reads it"))
                .map(text -> text.substring(text.indexOf(", but ") + 6, text.indexOf(" still reads it")))
                .sorted()
                .toList();
    }
}
