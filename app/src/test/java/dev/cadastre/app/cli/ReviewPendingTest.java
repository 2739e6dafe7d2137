package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.text.Hashes;
import java.util.List;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Entries that {@code sync --propose} wrote, and what follows their approval. */
class ReviewPendingTest extends PipelineTestBase {
    private static final String AUDIENCE = fileOf("audience");

    @BeforeEach
    void propose() {
        project.write("governance/lake/marts/_defaults.yaml", "version: 1\nowner: team-crm\ndomain: crm\n");
        pipeline("audience", "SELECT email, upper(country) AS place FROM crm.learners");
        pipeline("mailing", "SELECT email AS address, md5(email) AS digest FROM crm.learners");
        create(TableIdentifier.of("marts", "audience"), "email", "place");
        project.run("sync", "--propose").expect(0);
    }

    @Test
    void aMisspeltCommandIsNotTakenForADataset() {
        assertThat(project.run("review", "aprove", "crm.learners", "email")
                        .expect(2)
                        .err())
                .contains("Unknown command aprove.", "Did you mean approve?");
        assertThat(project.run("review", "crm.lerners").expect(2).err()).contains("No dataset fits");
    }

    @Test
    void theCopiesOfAReviewedColumnAreApprovedTogetherAndNothingElseIs() {
        assertThat(waiting()).containsExactly("place public", "email personal", "address personal", "digest personal");

        project.run("review", "approve", "crm.learners", "email", "--copies").expect(0);

        assertThat(waiting()).containsExactly("place public", "digest personal");
        assertThat(levels("marts.audience")).containsExactly("email personal personal", "place sensitive public");
        assertThat(project.read(AUDIENCE)).contains("provenance: inherited\n    reviewed_against");
    }

    @Test
    void approvingOnePartLeavesTheOtherUnapproved() {
        project.run("review", "approve", "marts.audience", "email", "--only", "classification")
                .expect(0);
        project.run("review", "approve", "marts.mailing", "address", "--only", "description")
                .expect(0);

        assertThat(project.read(AUDIENCE)).doesNotContain("sign-in");
        assertThat(Drafts.section(project.json("review"), "descriptions")).containsExactly("email null");
        assertThat(waiting()).contains("address personal").doesNotContain("email personal");
        project.run("review", "approve", "marts.audience", "email").expect(0);
        assertThat(project.read(AUDIENCE)).contains("description: The sign-in address.\n    provenance: inherited");
    }

    @Test
    void aRejectedEntryIsBlankAgain() {
        project.run("review", "reject", "marts.audience", "email").expect(0);

        assertThat(project.read(AUDIENCE))
                .containsPattern(
                        "name: email\n    type: string\n    classification: ?(\"\")?\n    description: ?(\"\")?\n  - id");
    }

    @Test
    void whatFlowsInNowRaisesWhatWasProposedThen() {
        pipeline("audience", "SELECT lower(email) AS email, email AS place FROM crm.learners");

        project.run("review", "approve", "marts.audience", "place").expect(0);
        assertThat(levels("marts.audience")).contains("place personal personal");
        assertThat(project.run("review", "approve", "marts.audience", "email")
                        .expect(2)
                        .err())
                .contains("no longer a plain copy");
    }

    @Test
    void aReasonSatisfiesTheCheck() {
        project.run("review", "edit", "marts.mailing", "digest", "--classification", "internal", "--reason", "Salted.")
                .expect(0);

        assertThat(findings()).noneMatch(finding -> finding.startsWith("classification-too-weak"));
    }

    @Test
    void aChangedExpressionNeedsRevalidationAndAReformattedOneDoesNot() {
        project.run(
                        "review",
                        "edit",
                        "marts.audience",
                        "place",
                        "--classification",
                        "public",
                        "--description",
                        "In capitals.")
                .expect(0);

        pipeline("audience", "SELECT l.email,\n  UPPER( l.country ) AS place FROM crm.learners l");
        assertThat(outdated()).isEmpty();
        pipeline(
                "audience",
                "WITH c AS (SELECT email, lower(country) AS place FROM crm.learners) SELECT email, place FROM c");
        assertThat(outdated()).containsExactly("needs-revalidation audience place");

        project.run("review", "confirm", "marts.audience").expect(0);
        assertThat(outdated()).isEmpty();
        pipeline(
                "audience",
                "WITH c AS (SELECT email, reverse(country) AS place FROM crm.learners) SELECT email, place FROM c");
        assertThat(outdated()).containsExactly("needs-revalidation audience place");
        pipeline(
                "audience",
                "WITH c AS (SELECT email, country || 'x' AS p FROM crm.learners) SELECT email, trim(c.p) AS place FROM c");
        assertThat(project.json("sql", "pipelines/audience.sql")
                        .list("columns")
                        .get(1)
                        .get("expression")
                        .asText())
                .isEqualTo("trim(c.p) given p = (country || '?')");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MERGE INTO marts.audience a USING crm.learners l ON a.email = l.email"
                        + " WHEN MATCHED THEN UPDATE SET place = trim(l.country)"
                        + " WHEN NOT MATCHED THEN INSERT (email, place) VALUES (l.email, upper(l.country))",
                "INSERT INTO marts.audience (email, place) SELECT email, trim(country) FROM crm.learners"
                        + " ON CONFLICT (email) DO UPDATE SET place = upper(excluded.place)",
                "CREATE TABLE marts.audience AS SELECT email, trim(country) AS place FROM crm.learners"
                        + " UNION ALL BY NAME SELECT upper(country) AS place, email FROM crm.learners"
            })
    void aChangeInALaterClauseNeedsRevalidation(String sql) {
        project.write("pipelines/audience.sql", sql);
        project.run("review", "edit", "marts.audience", "place", "--description", "In capitals.")
                .expect(0);
        assertThat(outdated()).isEmpty();

        project.write("pipelines/audience.sql", sql.replace("upper", "lower"));

        assertThat(outdated()).containsExactly("needs-revalidation audience place");
    }

    @Test
    void aChangedLiteralNeedsRevalidationUnlessTheApprovalDidNotCoverLiterals() {
        pipeline("audience", "SELECT email, substr(country, 1, 2) AS place FROM crm.learners");
        project.run("review", "edit", "marts.audience", "place", "--description", "Two letters.")
                .expect(0);

        pipeline("audience", "SELECT email, SUBSTR( country /* 9 */, 1,2 ) AS place FROM crm.learners");
        assertThat(outdated()).isEmpty();
        pipeline("audience", "SELECT email, substr(country, 1, 3) AS place FROM crm.learners");
        assertThat(outdated()).containsExactly("needs-revalidation audience place");

        String withoutLiterals = Hashes.shortHex("string\nTRANSFORM lake:crm.learners.country\nsubstr(country,?,?)");
        project.write(AUDIENCE, project.read(AUDIENCE).replaceFirst("v2:\\w+", "v1:" + withoutLiterals));
        assertThat(outdated()).isEmpty();
    }

    @Test
    void aChangedTypeNeedsRevalidationAndAPlannedTableComingToExistDoesNot() {
        project.run("review", "approve", "marts.mailing", "address").expect(0);
        project.run("review", "confirm", "crm.learners", "learner_id").expect(0);

        create(TableIdentifier.of("marts", "mailing"), "address", "digest");
        learners()
                .updateSchema()
                .updateColumn("learner_id", Types.LongType.get())
                .commit();

        assertThat(outdated()).containsExactly("needs-revalidation lake:crm.learners learner_id");
    }

    @Test
    void nothingIsApprovedWhileAPipelineCannotBeRead() {
        project.write("pipelines/broken.sql", "SELECT 1; SELECT 2");
        String before = project.read(AUDIENCE);

        assertThat(project.run("review", "approve", "marts.audience", "place")
                        .expect(2)
                        .err())
                .contains("broken.sql");
        assertThat(project.read(AUDIENCE)).isEqualTo(before);
    }

    private List<String> waiting() {
        return Drafts.section(project.json("review").expect(0), "classifications");
    }

    private List<String> outdated() {
        return findings().stream()
                .filter(finding -> finding.startsWith("needs-revalidation"))
                .toList();
    }
}
