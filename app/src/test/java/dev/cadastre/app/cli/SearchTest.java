package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.Test;

class SearchTest extends ServeTestBase {
    @Test
    void theExactNameComesFirstThenNamesThenContents() {
        create(TableIdentifier.of("a", "orders"), "line_id");
        create(TableIdentifier.of("b", "InvoiceLine"), "id");
        create(TableIdentifier.of("c", "line"), "id");
        project.run("scan").expect(0);

        assertThat(searched("LINE")).containsExactly("lake:c.line", "lake:b.InvoiceLine", "lake:a.orders");
        assertThat(searched("line", "--column", "id")).containsExactly("lake:c.line", "lake:b.InvoiceLine");
        assertThat(searched("sign-in", "each", "country")).containsExactly("lake:crm.learners");
        assertThat(searched("sign-in orders")).isEmpty();
    }

    @Test
    void beforeAnyScanTheFilesAreSearchedAndItSaysSo() {
        assertThat(project.run("search", "address").expect(0).out())
                .contains("lake:crm.learners", "email", "Only the files were searched");
        assertThat(project.run("search").expect(2).err()).contains("nothing to search for");
    }

    @Test
    void ownersTagsAndMetricsAreFoundAndTheDeprecatedPointOn() {
        project.edit(FILE, "domain: crm", "domain: crm\ntier: gold\ntags: {compliance: gdpr}");
        project.edit(FILE, "name: country", "name: country\n    tags: [geography]");
        project.write("governance/lake/crm/old_learners.yaml", """
                version: 1
                tier: gold
                deprecated: {since: 2026-01-01, replaced_by: crm.learners}
                """);
        project.write("governance/metrics.yaml", """
                version: 1
                metrics:
                  - {name: weekly_signups, owner: team-crm, definition: New accounts in seven days., source: crm.learners}
                """);
        create(TableIdentifier.of("crm", "old_learners"), "id");
        create(TableIdentifier.of("crm", "raw_learners"), "id");
        project.run("scan").expect(0);

        for (String words : List.of(
                "team-crm",
                "gdpr",
                "geography",
                "signups",
                "--tag=compliance=gdpr",
                "--owner=team-crm",
                "--domain=crm")) {
            assertThat(searched(words)).as(words).containsExactly("lake:crm.learners");
        }
        assertThat(project.run("search", "learner").expect(0).out())
                .containsSubsequence(
                        "crm.learners",
                        "crm.raw_learners",
                        "crm.old_learners",
                        "Deprecated as of 2026-01-01: use lake:crm.learners.");
        assertThat(project.run("search", "account").out()).contains("metric weekly_signups", "from lake:crm.learners");
        assertThat(project.json("search", "account", "--tier", "silver").list("metrics"))
                .isEmpty();
        assertThat(project.run("search", "learner", "--limit", "1", "--offset", "1")
                        .out())
                .contains("raw_learners", "Found in 3 datasets. These are 2 to 2: --offset 2 shows the next.");
        assertThat(project.run("search", "--owner", "crm").expect(0).out())
                .contains("Another --owner would find some: team-crm.");
        assertThat(project.run("search", "--tier", "glod").expect(2).err()).contains("Did you mean gold?");
        assertThat(project.run("search", "x", "--limit", "0").expect(2).err())
                .contains("--limit cannot be less than 1");
    }

    @Test
    void theClassificationFilterGoesByWhatIsEnforced() {
        create(TableIdentifier.of("crm", "leads"), "id");
        project.run("scan").expect(0);
        assertThat(searched("--classification", "personal")).containsExactly("lake:crm.learners");
        assertThat(searched("--classification", "Sensitive")).containsExactly("lake:crm.leads");

        learners().updateSchema().renameColumn("email", "contact").commit();
        project.run("scan").expect(1);

        assertThat(searched("--classification", "personal")).isEmpty();
        assertThat(searched("--classification", "sensitive")).hasSize(2);
        assertThat(searched("contact")).containsExactly("lake:crm.learners");
        project.edit(FILE, "name: email", "name: contact");
        assertThat(searched("--classification", "personal")).containsExactly("lake:crm.learners");
    }

    @Test
    void aServerFollowsFilesScansAndReadsBesideTheCommandAndMendsItsIndex() throws InterruptedException {
        project.append("cadastre.yaml", "    aliases: [{namespace: wh}]\n");
        create(TableIdentifier.of("crm", "a_visits"), "id");
        create(TableIdentifier.of("crm", "b_visits"), "id");
        serve();
        assertThat(found("q=visits")).containsExactly("lake:crm.a_visits", "lake:crm.b_visits");

        String read = Api.event(UUID.randomUUID(), "crm.b_visits", "report");
        assertThat(api.post(
                                EVENTS,
                                read.replace(
                                        "2026-06-01T10:00:00Z", Instant.now().toString()))
                        .status())
                .isBetween(200, 201);
        eventually(() -> assertThat(found("q=visits")).containsExactly("lake:crm.b_visits", "lake:crm.a_visits"));

        project.edit(FILE, "for each learner.", "for each pupil.\ntier: silver");
        assertThat(searched("pupils")).containsExactly("lake:crm.learners");
        eventually(() -> assertThat(found("q=pupils&tier=gold&tier=silver")).containsExactly("lake:crm.learners"));

        catalog.dropTable(TableIdentifier.of("crm", "a_visits"));
        project.run("scan").expect(0);
        eventually(() -> assertThat(found("tier=bronze")).containsExactly("lake:crm.b_visits"));

        Path index = project.folder.resolve(".cadastre/search");
        assertThat(index.toFile().renameTo(project.folder.resolve("lost").toFile()))
                .isTrue();
        eventually(() -> assertThat(index).isDirectoryContaining("glob:**/segments_*"));
        assertThat(found("source=lake&offset=1&limit=1")).containsExactly("lake:crm.b_visits");
        assertThat(found("q=" + "%E6%BC%A2+".repeat(3_000))).isEmpty();
        assertThat(found("q=%ED%A0%80%FF")).isEmpty();
        assertThat(Api.code(api.get("/api/v1/search?classification=secret"))).isEqualTo("400 usage");
        assertThat(log.toString()).doesNotContain("error");
    }

    private List<String> searched(String... words) {
        return project
                .json(Stream.concat(Stream.of("search"), Stream.of(words)).toArray(String[]::new))
                .list("results")
                .stream()
                .map(hit -> hit.get("dataset").asText())
                .toList();
    }
}
