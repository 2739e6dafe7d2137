package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.Test;

class SyncProposeTest extends PipelineTestBase {
    private static final String QUERY =
            "SELECT email, upper(email) AS loud, count(*) AS n FROM crm.learners GROUP BY email";

    @Test
    void aNewTableInheritsLevelsAndTheDescriptionsOfPlainCopies() {
        create(TableIdentifier.of("marts", "audience"), "email", "loud", "n");
        pipeline("audience", QUERY);

        project.run("sync", "--propose", "marts.audience").expect(0);

        assertThat(project.read(fileOf("audience"))).endsWith("""
                columns:
                  - id: 1
                    name: email
                    type: string
                    classification: personal
                    description: The sign-in address.
                    provenance: inherited
                    pending: true
                  - id: 2
                    name: loud
                    type: string
                    classification: personal
                    description:
                    provenance: inherited
                    pending: true
                  - id: 3
                    name: "n"
                    type: string
                    classification:
                    description:
                """);
        assertThat(levels("marts.audience")).contains("email sensitive personal");
        assertThat(project.json("sync", "--propose").json().get("files_changed").asInt())
                .isZero();
    }

    @Test
    void aTableThatIsYetToBeMadeGetsAPlannedFile() {
        pipeline("audience", "SELECT email, country FROM crm.learners");
        assertThat(project.run("sync", "--propose", "--dry-run").out())
                .contains("audience.yaml: planned; proposed email");
        assertThat(project.has(fileOf("audience"))).isFalse();

        project.run("sync", "--propose", "lake:marts.audience").expect(0);
        assertThat(findings()).containsExactly("table-undescribed audience");

        project.fillIn(fileOf("audience"));
        project.edit(fileOf("audience"), "    pending: true\n", "");
        assertThat(project.read(fileOf("audience")))
                .contains("planned: true", "classification: personal", "classification: public");
        assertThat(findings()).isEmpty();
    }

    @Test
    void whatAPersonWroteStaysAndAProposalOnlyRises() {
        create(TableIdentifier.of("marts", "copy"), "a", "b", "c", "d");
        pipeline("copy", "SELECT email AS a, email AS b, email AS c, email AS d, email AS e FROM crm.learners");
        project.write(fileOf("copy"), """
                version: 1
                identity: name
                columns:
                  - {name: a, type: string, classification: internal}
                  - {name: b, type: string, classification: sensitive, pending: true}
                  - {name: c, type: string, classification: public, pending: true}
                  # Mine.
                  - name: d
                    type: string
                    description: My own words.
                """);

        project.run("sync", "--propose").expect(0);

        assertThat(levels("marts.copy"))
                .containsExactly(
                        "a internal internal", "b sensitive sensitive", "c sensitive personal", "d sensitive personal");
        assertThat(project.read(fileOf("copy"))).endsWith("""
                  # Mine.
                  - name: d
                    type: string
                    classification: personal
                    description: My own words.
                    pending: true
                  - name: e
                    classification: personal
                    description: The sign-in address.
                    provenance: inherited
                    pending: true
                    planned: true
                """);
    }

    @Test
    void nothingIsProposedWhileAnInputIsInDoubt() {
        create(TableIdentifier.of("marts", "audience"), "both");
        existing("other", "name public");
        pipeline("audience", "SELECT name || email AS \"both\" FROM marts.other, crm.learners");
        project.append(FILE, "ownr: x\n");

        assertThat(project.run("sync", "--propose", "marts.audience").expect(2).out())
                .contains("Nothing was proposed");
        assertThat(project.read(fileOf("audience"))).doesNotContain("public");
    }

    @Test
    void eventsAreFollowedOnRequest() {
        create(TableIdentifier.of("marts", "export"), "contact");
        observe("export", "2026-05-01T00:00:00Z", "crm.learners", "marts.export", "contact");

        project.run("sync", "--propose", "--observed").expect(0);

        assertThat(levels("marts.export")).containsExactly("contact sensitive personal");
        assertThat(project.run("sync", "--observed").expect(2).err()).contains("goes with --propose");
    }
}
