package dev.cadastre.app.cli;

import static dev.cadastre.core.governance.Classification.INTERNAL;
import static dev.cadastre.core.governance.Classification.PERSONAL;
import static dev.cadastre.core.governance.Classification.PUBLIC;
import static dev.cadastre.core.governance.Classification.SENSITIVE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.detection.ColumnProfile;
import dev.cadastre.core.detection.Detection;
import dev.cadastre.core.detection.DetectionStore;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.proposal.Decision;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReviewTest extends LakeTestBase {
    private static final String LEADS = "governance/lake/crm/leads.yaml";
    private static final TableIdentifier LEADS_TABLE = TableIdentifier.of("crm", "leads");

    private Drafts drafts;

    @BeforeEach
    void draftATable() {
        create(LEADS_TABLE, "phone", "stage", "notes", "x1");
        drafts = new Drafts(project);
        drafts.add("crm.leads", 1, "phone", PERSONAL, "The number to call.", null);
        drafts.add("crm.leads", 2, "stage", INTERNAL, "How far the sale has come.", null);
        drafts.add("crm.leads", 3, "notes", SENSITIVE, "Remarks.", "The model and the detector disagree.");
        drafts.add("crm.leads", 4, "x1", null, null, null);
    }

    @Test
    void conflictsComeFirstAndThenTheLeastProtected() {
        assertThat(waiting("classifications"))
                .containsExactly("notes sensitive", "stage internal", "phone personal", "x1 null");
        assertThat(project.run("review").expect(0).out())
                .containsSubsequence("Classifications", "conflict: ", "Descriptions", "The number to call.");
        assertThat(project.run("review", "show", "crm.leads", "phone").out())
                .contains("Half of it is null.", "tiny, confidence 0.8");
    }

    @Test
    void theQueueFiltersByOwnerAndDataset() {
        assertThat(project.json("review", "--owner", "team-crm").list("descriptions"))
                .isEmpty();
        project.write("governance/lake/crm/_defaults.yaml", "version: 1\nowner: team-crm\n");
        assertThat(project.json("review", "list", "--owner", "team-crm").list("descriptions"))
                .hasSize(4);
        assertThat(project.json("review", "crm.learners").list("descriptions")).isEmpty();
        assertThat(project.run("review", "crm.learners").expect(0).out()).contains("that fits these filters");
        assertThat(project.run("review", "--owner", "team-cmr").expect(2).err()).contains("team-crm");
    }

    @Test
    void anApprovalReachesTheFileAndFromThereTheTable() {
        project.run("review", "approve", "crm.leads", "phone").expect(0);

        assertThat(project.read(LEADS))
                .containsSubsequence(
                        "name: phone",
                        "classification: personal",
                        "description: The number to call.",
                        "provenance: model-drafted-human-approved",
                        "reviewed_against: v1:",
                        "name: stage");
        assertThat(levels("crm.leads")).contains("phone personal personal", "stage sensitive null");
        assertThat(waiting("descriptions")).hasSize(3);
        assertThat(project.run("plan", "crm.leads", "--format", "sql", "--dialect", "databricks")
                        .out())
                .contains("ALTER COLUMN `phone` SET TAGS ('cadastre_provenance' = 'model-drafted-human-approved');");
        project.run("apply", "crm.leads");
        assertThat(catalog.loadTable(LEADS_TABLE).schema().findField("phone").doc())
                .isEqualTo("The number to call.");
    }

    @Test
    void anApprovalThatIsThrownAwayComesBack() {
        project.run("review", "approve", "crm.leads", "phone").expect(0);
        project.delete(LEADS);

        assertThat(waiting("classifications")).contains("phone personal");
    }

    @Test
    void onlyDescriptionsCanBeApprovedAllAtOnce() {
        assertThat(project.run("review", "approve", "crm.leads").expect(2).err())
                .contains("cannot be approved all at once");
        project.run("review", "approve", "crm", "--all-descriptions").expect(0);

        assertThat(waiting("descriptions")).containsExactly("x1 null");
        assertThat(waiting("classifications")).hasSize(4);
        assertThat(levels("crm.leads")).allMatch(level -> level.endsWith("sensitive null"));
    }

    @Test
    void anEditWritesTheReviewersOwnTextAsText() {
        String typed = "It's #1: {a, b}\nand \"more\"";
        project.run("review", "edit", "crm.leads", "x1", "--description", typed, "--classification", "Internal")
                .expect(0);
        project.run("review", "edit", "crm.leads", "phone", "--description", "The number to ring.")
                .expect(0);

        assertThat(project.json("describe", "crm.leads")
                        .list("columns")
                        .get(3)
                        .get("description")
                        .asText())
                .isEqualTo(typed);
        assertThat(project.read(LEADS))
                .containsSubsequence("to ring.", "model-drafted-human-approved", "name: x1", "provenance: human");
        assertThat(drafts.decisions().get(0))
                .extracting(Decision::verdict, Decision::editDistance)
                .containsExactly(Decision.Verdict.EDITED, 4.0 / 19);
    }

    @Test
    void aLoweringNeedsAReasonWhichExcusesNothingWhereOnlyAModelSaysOtherwise() {
        try (DetectionStore store = drafts.stores().detections()) {
            DatasetName leads = DatasetName.parse("lake:crm.leads");
            store.replace(
                    leads,
                    "cadastre",
                    List.of(new ColumnProfile(
                            leads,
                            ColumnPath.of("phone"),
                            1,
                            "cadastre",
                            project.now,
                            List.of(new Detection("phone", PERSONAL, 0.9, 1.0, "Its name.")),
                            false,
                            9,
                            0.0,
                            1.0)));
        }
        assertThat(project.run("review", "edit", "crm.leads", "phone", "--classification", "internal")
                        .expect(2)
                        .err())
                .contains("internal is below personal");
        assertThat(project.has(LEADS)).isFalse();

        project.run(
                        "review",
                        "edit",
                        "crm.leads",
                        "phone",
                        "--classification",
                        "internal",
                        "--reason",
                        "Switchboards, only")
                .expect(0);
        project.run("review", "edit", "crm.leads", "notes", "--classification", "internal", "--reason", "Canned")
                .expect(0);

        assertThat(project.read(LEADS))
                .contains("lowered: {from: personal, because: \"Switchboards, only\"}")
                .contains("  # notes was drafted as sensitive, and reviewed as internal: Canned\n  - id: 3\n")
                .containsOnlyOnce("lowered");
        assertThat(drafts.decisions()).extracting(Decision::reason).contains("Canned");
        assertThat(waiting("classifications")).containsExactly("stage internal", "x1 null");
    }

    @Test
    void aDraftNeverLowersOrRewritesWhatAPersonWrote() {
        drafts.add("crm.learners", 2, "email", PUBLIC, "Other words.", null);
        drafts.add("crm.learners", 3, "country", PERSONAL, "Other words.", null);
        project.edit(
                FILE,
                "classification: public\n",
                "classification: public # checked\n    lowered:\n      from: internal\n      because: Coarse.\n");

        Result queue = project.json("review", "crm.learners");
        assertThat(Drafts.section(queue, "classifications")).containsExactly("country personal");
        assertThat(queue.list("descriptions")).isEmpty();
        project.run("review", "approve", "crm.learners", "country").expect(0);
        assertThat(project.read(FILE))
                .endsWith("classification: personal # checked\n    description: Where the learner lives.\n");
    }

    @Test
    void aRejectionTouchesNoFile() {
        project.run("review", "reject", "crm.leads", "stage", "x1").expect(0);
        project.run("review", "reject", "crm.leads", "phone", "--only", "description")
                .expect(0);

        assertThat(project.has(LEADS)).isFalse();
        assertThat(waiting("classifications")).containsExactly("notes sensitive", "phone personal");
        assertThat(waiting("descriptions")).containsExactly("notes sensitive");
    }

    @Test
    void aProposalWhoseColumnHasChangedCannotBeApproved() {
        catalog.loadTable(LEADS_TABLE)
                .updateSchema()
                .renameColumn("stage", "salary")
                .deleteColumn("phone")
                .commit();
        catalog.loadTable(LEADS_TABLE).updateSchema().addColumn("phone", STRING).commit();

        assertThat(project.run("review", "approve", "crm.leads", "notes", "salary")
                        .expect(2)
                        .err())
                .contains("has been renamed");
        assertThat(project.run("review", "approve", "crm.leads", "phone")
                        .expect(2)
                        .err())
                .contains("made again");
        assertThat(project.has(LEADS)).isFalse();
        assertThat(drafts.decisions()).isEmpty();
    }

    @Test
    void anExpectedVersionIsNeverPassedOver() {
        assertThat(project.run("review", "approve", "crm.leads", "--all-descriptions", "--expect", "other")
                        .expect(2)
                        .err())
                .contains("--expect is the version of one column");
        assertThat(project.run("review", "confirm", "crm.leads", "--expect", "other")
                        .expect(2)
                        .err())
                .contains("--expect is the version of one column");
        assertThat(drafts.decisions()).isEmpty();
    }

    @Test
    void aListThatCouldNotFinishSaysWhyOnStandardError() {
        project.edit("cadastre.yaml", "catalog.db", "nowhere.db");

        assertThat(project.json("review").expect(2).err()).contains("error: ", "nowhere.db");
    }

    @Test
    void whatTheReviewerDidNotSeeIsNotApproved() {
        String seen = project.json("review", "show", "crm.leads", "stage")
                .json()
                .get("version")
                .asText();
        drafts.add("crm.leads", 2, "stage", PUBLIC, "How far the sale has come.", null);

        assertThat(project.run("review", "approve", "crm.leads", "stage", "--expect", seen)
                        .expect(2)
                        .err())
                .contains("since you saw it");
    }

    @Test
    void aWalkSavesEachAnswerAndAsksAgainAfterABadOne() {
        InputStream keyboard = System.in;
        System.setIn(new ByteArrayInputStream("r\nwhat\na\ne\nsecret\ne\npublic\nIt is our own.\n\n".getBytes(UTF_8)));
        try {
            assertThat(project.run("review", "walk").expect(0).out()).contains("Decided on 3 of 4 columns.");
        } finally {
            System.setIn(keyboard);
        }

        assertThat(levels("crm.leads"))
                .containsExactly(
                        "phone public public", "stage internal internal", "notes sensitive null", "x1 sensitive null");
        assertThat(waiting("descriptions")).containsExactly("x1 null");
    }

    private List<String> waiting(String section) {
        return Drafts.section(project.json("review").expect(0), section);
    }
}
