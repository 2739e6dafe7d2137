package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An integration test only because it needs git. */
class ChangedIT extends LakeTestBase {
    @BeforeEach
    void commitWithSomebodyElsesDrift() {
        create(TableIdentifier.of("other", "undescribed"), "x");
        project.write(".gitignore", "catalog.db\nwarehouse/\n.cadastre/\n");
        project.git("init", "-q", "-b", "main");
        commit();
        project.git("checkout", "-q", "-b", "change");
    }

    private void commit() {
        project.git("add", "-A");
        project.git("commit", "-q", "-m", "Change");
    }

    private void mergeToMain() {
        commit();
        project.git("branch", "-f", "main");
    }

    private List<String> changed() {
        return project.check("--changed", "main");
    }

    @Test
    void otherPeoplesDriftDoesNotBlockAndOnesOwnDoes() {
        learners().updateSchema().addColumn("phone", STRING).commit();
        assertThat(project.run("check", "--changed", "main").expect(0).out()).contains("Left out: 2 findings");

        project.edit(FILE, "sign-in", "login");
        assertThat(changed()).as("before it is committed").containsExactly("column-unclassified phone");
        commit();
        assertThat(changed()).containsExactly("column-unclassified phone");
    }

    @Test
    void whatHasLandedOnTheRefSinceIsNotPartOfTheChange() {
        project.git("checkout", "-q", "main");
        project.edit(FILE, "classification: personal", "classification: sensitive");
        commit();
        project.git("checkout", "-q", "change");
        learners().updateSchema().addColumn("phone", STRING).commit();

        assertThat(changed()).isEmpty();
    }

    @Test
    void aNewOrDeletedFileCounts() {
        project.write("governance/lake/crm/顧客.yaml", "description: Nothing.");
        project.delete(FILE);

        assertThat(changed()).containsExactly("table-undescribed", "table-missing");
    }

    @Test
    void defaultsTouchTheTablesBelowThem() {
        project.edit(FILE, "owner: team-crm\n", "");
        project.write("governance/lake/_defaults.yaml", "owner: team-crm\n");
        mergeToMain();

        project.delete("governance/lake/_defaults.yaml");

        assertThat(changed()).containsExactly("owner-missing");
    }

    @Test
    void retiringATeamTouchesItsTables() {
        project.edit("governance/teams.yaml", "}", ", retired: true}");

        assertThat(changed()).containsExactly("owner-unknown");
    }

    @Test
    void aSettingAnswersOnlyForWhatItExposes() {
        project.append("cadastre.yaml", "    timeout: 10s\n");
        assertThat(changed()).isEmpty();

        project.append("cadastre.yaml", "    exclude: other.*\n");
        mergeToMain();
        project.edit("cadastre.yaml", "    exclude: other.*\n", "");

        assertThat(changed()).containsExactly("table-undescribed");
    }

    @Test
    void takingAFindingOutOfTheBaselineAnswersForIt() {
        project.run("check", "--baseline", "baseline.json").expect(0);
        mergeToMain();

        project.write("baseline.json", "{\"version\": 1, \"accepted\": []}");

        assertThat(project.check("--changed", "main", "--baseline", "baseline.json"))
                .containsExactly("table-undescribed");
    }

    @Test
    void eachLoweringIsCalledOutThroughARenameAndAMove() {
        learners().updateSchema().renameColumn("email", "contact").commit();
        catalog.renameTable(LEARNERS, TableIdentifier.of("crm", "students"));
        project.edit(FILE, "name: email", "name: contact");
        project.edit(FILE, "classification: public", "classification: sensitive");
        project.edit(FILE, "classification: personal", "classification: internal");
        project.run("sync", "crm");

        Result result = project.json("check", "--changed", "main").expect(0);

        assertThat(result.sentences())
                .singleElement()
                .asString()
                .contains("students.yaml:15 This change lowers contact from personal to internal.");
        assertThat(project.run("check", "--changed", "main", "--format", "markdown")
                        .out())
                .contains("### Lowered classifications");
    }

    @Test
    void aLoweringIsCalledOutInAMovedFileThatHasNoTableId() {
        project.write(FILE, project.read(FILE).replaceFirst("table_id: .*", "identity: name"));
        mergeToMain();
        catalog.renameTable(LEARNERS, TableIdentifier.of("crm", "students"));
        project.write("governance/lake/crm/students.yaml", project.read(FILE).replace("personal", "public"));
        project.delete(FILE);

        assertThat(changed()).containsExactly("classification-lowered email");
    }

    @Test
    void aProjectInAFolderOfItsRepositoryIsComparedAndAnnotatedFromTheRoot() {
        project.write("data/cadastre.yaml", project.read("cadastre.yaml").replace("///catalog", "///../catalog"));
        project.git("mv", "governance", "data");
        mergeToMain();
        project.edit("data/" + FILE, "classification: personal", "classification: public");

        assertThat(project.run("-C", "data", "check", "--changed", "main", "--format", "github")
                        .expect(0)
                        .out())
                .startsWith(
                        "::warning file=data/governance/lake/crm/learners.yaml,line=15,title=classification-lowered");
    }

    @Test
    void aRefThatGitDoesNotKnowIsNotTakenForNoChange() {
        assertThat(project.run("check", "--changed", "origin/main").expect(2).err())
                .contains("Git knows no commit \"origin/main\"");
    }
}
