package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.app.web.dataset.Tab;
import dev.cadastre.core.name.DatasetName;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DatasetPageTest extends ServeTestBase {
    private static final TableIdentifier PEOPLE = TableIdentifier.of("crm", "people");

    @BeforeEach
    void runNothingOnASchedule() {
        project.append("cadastre.yaml", """
                serve:
                  scan_every: 'off'
                  monitor_every: 'off'
                  check_every: 'off'
                  file_url: "https://git.example.com/{path}#L{line}"
                """);
    }

    @Test
    void eachDeclaredFactLinksToItsLineInWhicheverFileHasIt() {
        project.write(
                "governance/lake/crm/_defaults.yaml", "tier: silver\ntimezone: UTC\ntags:\n  pci: no\n  zone: a\n");
        project.append(FILE, "tags: {zone: b}\n");
        scanAndServe();

        String page = page("?name=crm.learners");

        assertThat(Html.all("<dt>(\\w[\\w ]* <a[^>]*href=\"[^\"]+)", page))
                .map(fact -> fact.replaceAll("<a.*/crm/", ""))
                .containsExactly(
                        "Owner learners.yaml#L3",
                        "Tier _defaults.yaml#L1",
                        "Domain learners.yaml#L4",
                        "Time zone _defaults.yaml#L2",
                        "pci _defaults.yaml#L4",
                        "zone learners.yaml#L22");
        assertThat(Html.text(page))
                .contains(
                        "team-crm #crm",
                        "Do not rely on it",
                        "It states no grain",
                        "personal The sign-in address. Trace line 12");
    }

    @Test
    void columnsShowWhatIsDeclaredBesideWhatIsThere() {
        learners()
                .updateSchema()
                .renameColumn("email", "login")
                .deleteColumn("country")
                .updateColumn("learner_id", Types.LongType.get(), "The source's words.")
                .addColumn("home", Types.StructType.of(optional(1, "public_key", STRING)))
                .commit();
        project.edit(FILE, "type: int", "type: int\n    provenance: imported\n    tags: [key]");
        scanAndServe();

        String page = page("?name=crm.learners");

        assertThat(columns(page)).containsExactly("learner_id", "login", "home", "home.public_key", "country");
        assertThat(Html.text(page))
                .contains(
                        "long in the file: int",
                        "The learner's ID. imported key",
                        "login in the file: email string sensitive Declared personal. It was reviewed as email",
                        "public_key string sensitive The file has no entry for it.",
                        "country not in the table")
                .doesNotContain("The sign-in address.");
        assertThat(columns(page("?name=crm.learners&filter=Public"))).containsExactly("country");
        assertThat(columns(page("?name=crm.learners&filter=KEY"))).containsExactly("learner_id", "home.public_key");
        assertThat(text("?name=crm.learners&live=true")).contains("In the source: The source's words.");
        assertThat(text("/history?name=crm.learners")).contains("First seen 4 columns");
    }

    @Test
    void aStructCountsAsStrictlyAsTheStrictestFieldInIt() {
        learners()
                .updateSchema()
                .addColumn("home", Types.StructType.of(optional(1, "street", STRING), optional(2, "zone", STRING)))
                .commit();
        project.append(FILE, """
                  - {id: 4, name: home, classification: public}
                  - {id: 5, name: home.street, classification: personal}
                  - {id: 6, name: home.zone, classification: internal}
                """);
        scanAndServe();

        assertThat(columns(page("?name=crm.learners&filter=personal"))).containsExactly("email", "home", "home.street");
        assertThat(text("?name=crm.learners"))
                .contains("Declared public. It counts as strictly as the strictest field in it.");
    }

    @Test
    void notCollectedNamesItsCommandAndIsNotNone() throws InterruptedException {
        project.append(FILE, "freshness: 1h\n");
        serve();
        assertThat(text("?name=crm.learners")).contains("No scan has found this table.", "The sign-in address.");
        assertThat(text("/partitions?name=crm.learners")).contains("Not collected. Run cadastre scan");
        assertThat(text("/history?name=crm.learners")).contains("Not collected. Run cadastre scan");
        assertThat(text("/checks?name=crm.learners"))
                .contains(
                        "Not collected. Run cadastre scan to see its row counts",
                        "Not collected. Run cadastre monitor lake:crm.learners to see the age",
                        "Run cadastre check lake:crm.learners",
                        "or run cadastre events load");

        project.run("scan").expect(0);
        api.post(EVENTS, Api.event(UUID.randomUUID(), "raw", "clean"));

        eventually(() -> assertThat(text("/partitions?name=crm.learners")).contains("It is not partitioned."));
        assertThat(text("/checks?name=crm.learners")).contains("None of the recorded runs read or wrote it.");
        assertThat(text("?name=crm.learners")).contains("Not collected. Run cadastre detect lake:crm.learners");
        assertThat(text("?name=wh:clean")).contains("Known only from lineage.").doesNotContain("Owner");
        assertThat(text("/checks?name=wh:clean")).contains("succeeded", "fill_clean jobs writes");
        everyTabOpens("wh:clean");
    }

    @Test
    void aLateTableHasItsVerdictItsReadingAndItsCharts() {
        Chain.serve(this);

        String page = page("/checks?name=crm.learners");

        assertThat(Html.text(page)).contains("Do not rely on it", "broken freshness", "Promised now: 1h");
        assertThat(Html.all("<figcaption[^>]*>\\s*<strong>([^<]+)", page)).containsExactly("Rows", "Freshness");
        assertThat(text("?name=crm.audience")).contains("Trouble upstream");
    }

    @Test
    void aDeprecatedTableLeadsToItsReplacementAndACircleDoesNot() {
        create(PEOPLE, "email");
        create(TableIdentifier.of("crm", "a"), "x");
        create(TableIdentifier.of("crm", "b"), "x");
        create(TableIdentifier.of("crm", "later"), "x");
        project.append(FILE, "deprecated: {since: 2020-01-01, replaced_by: \"lake:crm.people\"}\n");
        deprecate("a", "2020-01-01", "b");
        deprecate("b", "2020-01-01", "a");
        deprecate("later", "2999-01-01", "people");
        scanAndServe();

        String target = Api.header(api.get("/dataset?name=crm.learners").expect(302), "location");

        assertThat(target).isEqualTo("/dataset?name=lake:crm.people&from=lake:crm.learners");
        assertThat(Html.text(api.get(target).out()))
                .contains("lake:crm.learners is deprecated, and this is its replacement.");
        assertThat(text("?name=crm.learners&stay=true"))
                .contains("Deprecated since 2020-01-01. Use lake:crm.people instead.");
        assertThat(text("?name=crm.people&from=crm.a")).doesNotContain("replacement");
        assertThat(text("?name=crm.a")).contains("Use lake:crm.b instead.");
        assertThat(text("?name=crm.later")).contains("To be deprecated on 2999-01-01.");
    }

    @Test
    void renamedDroppedAndPlannedTablesSayWhatBecameOfThem() {
        create(TableIdentifier.of("crm", "old"), "leftover");
        project.write(
                "governance/lake/crm/soon.yaml",
                "version: 1\nplanned: true\ncolumns:\n  - {name: idea, type: string}\n");
        project.run("scan").expect(0);
        project.now = project.now.plusSeconds(60);
        catalog.dropTable(TableIdentifier.of("crm", "old"), false);
        catalog.renameTable(LEARNERS, PEOPLE);
        catalog.loadTable(PEOPLE).updateSchema().renameColumn("email", "login").commit();
        project.run("scan").expect(1);
        serve();

        assertThat(Api.header(api.get("/dataset?name=crm.learners"), "location"))
                .contains("name=lake:crm.people");
        assertThat(text("/history?name=crm.people"))
                .containsSubsequence(
                        "Renamed from lake:crm.learners", "renamed login was email", "First seen 3 columns");
        assertThat(text("?name=crm.old")).contains("Its source does not have it.", "leftover");
        assertThat(text("/history?name=crm.old")).contains("Gone from its source");
        assertThat(text("?name=crm.soon")).contains("Planned.", "idea planned");
        List.of("lake:crm.old", "lake:crm.soon").forEach(this::everyTabOpens);
    }

    @Test
    void aNameThatFitsSeveralOrNoneOffersChoices() {
        create(TableIdentifier.of("ads", "learners"), "email");
        create(TableIdentifier.of("raw", "Learners"), "email");
        scanAndServe();

        assertThat(text("/history?name=*.learners")).contains("Choose one.", "lake:ads.learners", "lake:crm.learners");
        assertThat(Html.text(api.get("/dataset?name=crm.lerners").expect(404).out()))
                .contains("Did you mean: lake:ads.learners lake:crm.learners", "lake:raw.Learners");
        for (String typed : List.of("\"", ":", "lake:", "a..b", "<b>x</b>", "\0", "x".repeat(3_000), "nowhere:a.b")) {
            Result answer = api.get("/dataset?name=" + URLEncoder.encode(typed, UTF_8));
            assertThat(answer.status()).as(typed).isIn(200, 404);
            assertThat(answer.out()).contains("Search for it").doesNotContain("<b>");
        }
    }

    @Test
    void oddNamesAndHostileDescriptionsStayTextAndAViewHidesItsLiterals() {
        String odd = "<img src=x> a.b&c#d%";
        create(TableIdentifier.of("crm", odd), "\"><img src=x>", "名前");
        catalog.buildView(TableIdentifier.of("crm", "french"))
                .withSchema(strings("email"))
                .withDefaultNamespace(LEARNERS.namespace())
                .withQuery("spark", "select email from learners where email = 'marker'")
                .create();
        project.edit(FILE, "The sign-in address.", "'**Bold** <img src=x> [a](javascript:alert(1))'");
        project.append(FILE, "tags: {\"<img src=x>\": \"<img src=x>\"}\ngrain: <img src=x>\n");
        scanAndServe();

        everyTabOpens(DatasetName.of("lake", "crm", odd).toString());
        everyTabOpens("lake:crm.french");
        assertThat(page("?name=crm.learners"))
                .contains("<strong>Bold</strong>")
                .doesNotContain("<img src=x", "javascript:");
        assertThat(text("?name=crm.french")).contains("view", "from learners").doesNotContain("marker");
        assertThat(text("/checks?name=crm.french")).contains("Its source keeps no count.");
    }

    @Test
    void partitionValuesAreWithheldAsSoonAsTheirColumnBecomesPersonal() throws InterruptedException {
        Table table = learners();
        table.updateSpec().addField("country").commit();
        table.newAppend()
                .appendFile(DataFiles.builder(table.spec())
                        .withPath(project.folder.resolve("rows.parquet").toString())
                        .withPartitionPath("country=Narnia")
                        .withFileSizeInBytes(2_000)
                        .withRecordCount(1_234)
                        .build())
                .commit();
        scanAndServe();
        assertThat(text("/partitions?name=crm.learners&page=99")).contains("Narnia 1,234 1 2.0 kB");

        project.edit(FILE, "classification: public", "classification: personal");

        eventually(() -> assertThat(text("/partitions?name=crm.learners"))
                .contains("withheld: country is personal", "withheld 1,234")
                .doesNotContain("Narnia"));
    }

    @Test
    void aVeryWideTableIsPagedAndFilteredAcrossItsPages() {
        create(PEOPLE, IntStream.range(0, 2_600).mapToObj(index -> "c" + index).toArray(String[]::new));
        scanAndServe();

        assertThat(columns(page("?name=crm.people"))).hasSize(2_500);
        assertThat(columns(page("?name=crm.people&page=2"))).hasSize(100).endsWith("c2599");
        assertThat(columns(page("?name=crm.people&filter=c259"))).hasSize(11);
    }

    @Test
    void thePageWorksWhileTheSourceIsDownAndInPartWhileTheStoreIs() throws SQLException {
        scanAndServe();
        execute("catalog.db", "update iceberg_tables set metadata_location = metadata_location || '.lost'");

        everyTabOpens("lake:crm.learners");
        assertThat(text("?name=crm.learners&live=true"))
                .contains("The source could not be read", "The sign-in address.");

        execute(".cadastre/store.db", "alter table cadastre_readings rename to lost");

        assertThat(text("?name=crm.learners")).contains("There is no verdict while the store", "The sign-in address.");

        execute(".cadastre/store.db", "alter table cadastre_schemas rename to lost_too");

        assertThat(api.get("/dataset/history?name=crm.learners").expect(503).out())
                .contains(
                        "cannot be shown while the store does not answer", "aria-current=\"page\">History", "team-crm");
    }

    private void execute(String database, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + project.folder.resolve(database));
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private void deprecate(String table, String since, String replacement) {
        project.write(
                "governance/lake/crm/" + table + ".yaml",
                "version: 1\ndeprecated: {since: " + since + ", replaced_by: \"lake:crm." + replacement + "\"}\n");
    }

    private void everyTabOpens(String dataset) {
        for (Tab tab : Tab.values()) {
            assertThat(api.get(tab.of(DatasetName.parse(dataset))).expect(200).out())
                    .contains("aria-current=\"page\">" + tab.label())
                    .doesNotContain("<img src=x");
        }
    }

    private void scanAndServe() {
        project.run("scan").expect(0);
        serve();
    }

    private String page(String address) {
        return api.get("/dataset" + address).expect(200).out();
    }

    private String text(String address) {
        return Html.text(page(address));
    }

    private static List<String> columns(String page) {
        return Html.all("data-path=\"([^\"]+)\"", page);
    }
}
