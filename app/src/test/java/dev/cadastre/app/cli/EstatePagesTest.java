package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.app.web.Links;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.overview.CoverageStore;
import dev.cadastre.core.overview.Group;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EstatePagesTest extends ServeTestBase {
    @BeforeEach
    void fill() {
        SmallEstate.addTo(this);
    }

    @Test
    void aTeamWhoseOwnersHaveLeftIsMarkedAndOwnsNothing() {
        project.edit(
                "governance/teams.yaml", "    members:", "    owners: [{name: ann, until: 2020-05-01}]\n    members:");
        schedule("scan_every: off, check_every: off, monitor_every: off");
        project.run("scan").expect(0);
        serve(Clock.fixed(project.now, ZoneOffset.UTC));

        assertThat(text("/estate")).contains("Tables owned 0%");
        assertThat(text("/teams")).contains("team-crm owners have left");
        assertThat(text("/team?name=team-crm")).contains("have left, the last on 2020-05-01");
    }

    @Test
    void coverageIsCountedAsCheckDoesAndRecordedByScansAndTheServer() throws InterruptedException {
        schedule("scan_every: off, check_every: off, monitor_every: off");
        project.run("scan").expect(0);
        project.edit(SmallEstate.ORDERS, ", pending: true", "");
        project.now = project.now.plus(Duration.ofDays(1));
        project.edit(FILE, "public", "pubic");
        project.run("scan").expect(0);
        project.edit(FILE, "pubic", "public");
        serve(Clock.fixed(project.now.plus(Duration.ofDays(1)), ZoneOffset.UTC));

        assertThat(text("/estate"))
                .contains(
                        "Tables owned 33.3% 1 of 3",
                        "Columns classified 75% 6 of 8 +12.5 since 1 Jun",
                        "Columns described 50% 4 of 8",
                        "No owner 1 2 0% 0% 0% team-crm 1 0 100% 100% 100% team-old 1 0 0% 100% +33.4 33%",
                        SmallEstate.HOSTILE + " 1 0");
        assertThat(project.json("check").json().get("coverage").findValuesAsText("columns_classified"))
                .containsExactly("3", "3", "0");
        assertThat(text("/estate?in=team&name=team-old")).contains("3 Jun 2026, 00:00 100% 1 Jun 2026, 00:00 66.6%");
        assertThat(text("/estate?in=domain")).contains("No domain The whole estate Tables 1");
        // The day on which a file was invalid has no point.
        eventually(() -> assertThat(history()).containsExactly("2026-06-01 5", "2026-06-03 6"));

        project.edit(SmallEstate.ORDERS, "team-old", "team-crm");
        project.edit(SmallEstate.ORDERS, "classification: internal", "type: string");
        eventually(() -> assertThat(history()).containsExactly("2026-06-01 5", "2026-06-03 5"));
        assertThat(text("/estate")).contains("Tables owned 66.6% 2 of 3 +33.3 since 1 Jun");
    }

    @Test
    void findingsOfTheCheckAndTheMonitorAreFilteredAndPaged() throws InterruptedException {
        learners()
                .updateSchema()
                .unionByNameWith(strings(
                        IntStream.range(10, 70).mapToObj(number -> "c" + number).toArray(String[]::new)))
                .commit();
        serve();
        eventually(() -> assertThat(text("/estate/findings")).contains("Checked", "Promises were tested"));

        String first = text("/estate/findings?code=column-unclassified&team=team-crm");
        assertThat(first)
                .contains(
                        "60 errors, 0 warnings · team-crm",
                        "1–50 of 60",
                        "By team team-crm 60 team-old 1",
                        "quality-failed 1");
        assertThat(html("/estate/findings?code=column-unclassified&team=team-crm"))
                .contains("href=\"/estate/findings?code=column-unclassified&amp;team=team-crm&amp;page=2#page\"");
        assertThat(text("/estate/findings?code=column-unclassified&team=team-crm&page=99"))
                .contains("51–60 of 60", "c69")
                .doesNotContain("c10");
        assertThat(text("/estate/findings?unowned=true&code=table-undescribed"))
                .contains("1 error, 0 warnings · No owner", "Fix: Run cadastre sync lake:tmp.scratch");
        assertThat(text("/estate/findings?code=quality-failed"))
                .contains("lake:crm.learners team-crm row_count", "Fix: Mend the rows", FILE + ":23");
        assertThat(text("/estate/findings?code=quality-failed&severity=warning"))
                .contains("No finding passes these filters.");
        assertThat(api.get("/estate/findings?code=quality-faild").expect(400).out())
                .contains("Did you mean quality-failed?");
        api.get("/estate/findings?page=0").expect(400);
        assertThat(text("/team?name=team-crm")).contains("Broken promises 1 ", "1–10 of 6");

        project.edit(SmallEstate.ORDERS, "team-old", "team-crm");
        eventually(() -> assertThat(text("/estate/findings?code=column-unclassified"))
                .contains("The files have changed since.", "By team team-crm 61"));
    }

    @Test
    void personalDataIsKeptApartFromTheUnreviewedAndTheDetected() {
        schedule("check_every: off, monitor_every: off");
        project.run("scan").expect(0);
        project.run("detect", "shop");
        serve();

        assertThat(text("/estate/personal"))
                .contains(
                        "Personal 1 as people reviewed them Sensitive 1 as people reviewed them Unreviewed 3 count",
                        "Detected 2 detectors looked at 1 of 3 tables Undeclared 1",
                        "team-old 0 1 1 2 1 team-crm 1 0 0 not collected No owner 0 0 2 not collected",
                        "lake 1 1 3 2 1",
                        "email 1 0 1 1 Not stated 0 1 0 0 card 0 0 1 0",
                        "lake:shop.orders team-old card_number · sensitive home_email · email lake:crm.learners team-crm email not collected");
        assertThat(text("/estate/personal?in=kind&name=email"))
                .contains("2 tables with personal data · email")
                .doesNotContain("card_number");
        assertThat(text("/estate/personal?in=team&name=team-crm"))
                .contains("1 table with personal data")
                .doesNotContain("lake:shop.orders");
        assertThat(html("/estate/personal")).contains("orders.yaml#L7");
    }

    @Test
    void theDrafterIsShownAsMeasuredAndAsStewardsDecided() {
        Drafts drafts = new Drafts(project);
        drafts.add("tmp.scratch", 1, "a", Classification.INTERNAL, "The first.", null);
        drafts.add("tmp.scratch", 2, "b", Classification.INTERNAL, "The second.", "They disagree.");
        project.run("review", "approve", "tmp.scratch", "a").expect(0);
        project.run("review", "reject", "tmp.scratch", "b").expect(0);
        try (FakeModel model = new FakeModel()) {
            project.append("cadastre.yaml", "model: {url: \"" + model.url() + "\", name: tiny}\n");
            project.run("eval", "crm").expect(0);
        }
        project.write("evals/broken.json", "{");
        project.write("evals/another-tool.json", "[]");
        serve();

        assertThat(text("/estate/drafter"))
                .contains(
                        "Proposals 2 ever made Classifications accepted 1 of 2 0 edited, 1 rejected",
                        "lake:tmp tiny@1, prompt prompt 2 1 of 2 1 of 2 0.00 0 of 2 1 of 2",
                        "On 3 reviewed columns.",
                        "model 0 of 1 - 1 1",
                        "evals/broken.json is not JSON.")
                .doesNotContain("another-tool");
    }

    @Test
    void theDraftersNamespacesAreInOrderOfName() {
        Drafts drafts = new Drafts(project);
        drafts.add("tmp.scratch", 1, "a", Classification.INTERNAL, "The first.", null);
        drafts.add("tmp.scratch", 2, "b", Classification.INTERNAL, "The second.", null);
        drafts.add("shop.orders", 1, "id", Classification.INTERNAL, "The key.", null);
        serve();

        assertThat(text("/estate/drafter")).containsSubsequence("lake:shop ", "lake:tmp ");
    }

    @Test
    void teamsAndMetricsShowWhatIsDeclaredAndWhere() throws InterruptedException {
        project.write("governance/lake/tmp/_defaults.yaml", "version: 1\nowner: team-typo\n");
        serve();
        eventually(() ->
                assertThat(text("/teams")).contains("Checked", "Promises were tested", "2 tables without a team"));

        assertThat(text("/teams"))
                .contains(
                        "team-crm #crm line 4 1 100% 100%",
                        "team-typo not in teams.yaml 1 0% 0%",
                        "team-old retired 1 66% 33%",
                        "lake:shop.orders team-old line 2",
                        "lake:tmp.scratch team-typo line 2");
        assertThat(text("/team?name=team-crm"))
                .contains(
                        "governance/teams.yaml:3",
                        "Members ann, bo line 5",
                        "lake:crm.learners line 3 bronze crm 100% 100% 1 error",
                        "Order Count conflict");
        assertThat(text("/team?name=team-old"))
                .contains("This team is retired, and can own nothing. line 7", "Waiting reviews 1 column");
        assertThat(html(Links.team(SmallEstate.HOSTILE)))
                .contains("&lt;b&gt;r&amp;d")
                .doesNotContain("<b>");
        assertThat(html("/team?name=team-old")).contains("href=\"/review?team=team-old\"");
        assertThat(text("/review?team=team-old")).contains("lake:shop.orders");
        assertThat(api.get("/team?name=team-crn").expect(404).out()).contains("Did you mean team-crm?");

        assertThat(text("/definitions"))
                .contains(
                        "2 definitions share a name",
                        "learners How many there are. team-crm lake:crm.learners line 10");
        assertThat(text("/definition?name=order-count"))
                .contains(
                        "This name has 2 definitions, and they do not say how they differ.",
                        "count(*) <i>where</i> *paid*",
                        "Grain day line 8",
                        "reads the column lost",
                        "card_number line 7 string sensitive The card. note line 7 string sensitive unreviewed lost line 7 not in the table",
                        "lake:crm.learners 1 hop upstream bronze team-crm quality-failed",
                        "lake:shop.gone not found",
                        "The owner team-nobody of the metric order_count is not a team");
        assertThat(api.get("/definition?name=lerners").expect(404).out()).contains("Did you mean learners?");
    }

    @Test
    void whatNobodyHasCollectedIsNotShownAsNone() throws InterruptedException {
        schedule("scan_every: off, check_every: off, monitor_every: off");
        serve();

        for (String page : List.of("/estate", "/estate/personal", "/teams")) {
            assertThat(text(page)).contains("Not collected. Run cadastre scan");
        }
        assertThat(text("/estate/findings"))
                .contains("Checks are not collected.", "No promise has been tested", "No findings are known.");
        assertThat(text("/estate/drafter")).contains("Run cadastre draft", "Run cadastre eval");
        assertThat(text("/definition?name=learners"))
                .contains("lake:crm.learners not scanned directly bronze team-crm none known");
        assertThat(api.get("/estate/columns.csv").expect(404).out()).contains("No scan has found a table");

        project.run("scan").expect(0);
        eventually(() -> assertThat(text("/estate/personal")).contains("Not collected. Run cadastre detect"));
    }

    @Test
    void theDownloadIsTheCommandsExportAndNeverEndsWellWhenCutShort() throws SQLException {
        schedule("scan_every: off, check_every: off, monitor_every: off");
        create(
                TableIdentifier.of("aaa", "wide"),
                IntStream.range(0, 2_000).mapToObj(number -> "=c" + number).toArray(String[]::new));
        project.run("scan").expect(0);
        serve();

        Result download = api.get("/estate/columns.csv").expect(200);

        assertThat(download.out()).isEqualTo(project.run("export", "csv").out()).hasLineCount(2_009);
        assertThat(Api.header(download, "content-disposition")).isEqualTo("attachment; filename=\"columns.csv\"");

        try (Connection store =
                        DriverManager.getConnection("jdbc:sqlite:" + project.folder.resolve(".cadastre/store.db"));
                java.sql.Statement statement = store.createStatement()) {
            statement.execute(
                    "delete from cadastre_schemas where dataset_id in (select id from cadastre_datasets where name like '%scratch')");
        }
        assertThatThrownBy(() -> api.get("/estate/columns.csv")).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void aPageLosesOnlyWhatTheFailingStoreHolds() throws SQLException, InterruptedException {
        schedule("monitor_every: off");
        project.run("scan").expect(0);
        try (Connection store =
                        DriverManager.getConnection("jdbc:sqlite:" + project.folder.resolve(".cadastre/store.db"));
                java.sql.Statement statement = store.createStatement()) {
            for (String table : List.of("coverage", "readings", "decisions")) {
                statement.execute("drop table cadastre_" + table);
            }
        }
        serve();

        assertThat(text("/estate")).contains("5 of 8", "The history cannot be shown");
        assertThat(text("/estate/drafter")).contains("This cannot be shown while the store does not answer.");
        eventually(() -> assertThat(text("/team?name=team-old"))
                .contains("owner-unknown", "Promises cannot be shown", "Waiting reviews not known"));
    }

    private void schedule(String settings) {
        project.append("cadastre.yaml", "serve: {" + settings + "}\n");
    }

    /** Each day, with the estate's classified columns. */
    private List<String> history() {
        try (CoverageStore store = new Drafts(project).stores().coverage()) {
            return store.history(Group.ESTATE).stream()
                    .map(point -> point.day() + " " + point.covered().classifiedColumns())
                    .toList();
        }
    }

    private String html(String path) {
        return api.get(path).expect(200).out();
    }

    private String text(String path) {
        return html(path)
                .replaceAll("<[^>]*>", " ")
                .replaceAll("\\s+", " ")
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&amp;", "&");
    }
}
