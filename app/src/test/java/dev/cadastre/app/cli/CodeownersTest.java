package dev.cadastre.app.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodeownersTest {
    @TempDir
    Path root;

    private Workspace project;

    @BeforeEach
    void makeProject() {
        project = projectIn(root);
    }

    @Test
    void aFolderHasOneRuleAndOnlyExceptionsFollowIt() {
        project.write("governance/lake/crm/_defaults.yaml", "tier: silver\n");
        project.write("governance/lake/crm/learners.yaml", "owner: team-crm\n");
        project.write("governance/lake/crm/old%2Eorders.yml", "owner: team-pay\n");
        project.write("governance/lake/pay/_defaults.yaml", "owner: team-pay\n");
        project.write("governance/lake/pay/leads.yaml", "owner: team-crm\n");

        assertThat(rules(project))
                .containsExactly(
                        "/governance/lake/ @acme/crm",
                        "/governance/lake/crm/old%2Eorders.yml @acme/pay lead@example.com",
                        "/governance/lake/pay/ @acme/pay lead@example.com",
                        "/governance/lake/pay/leads.yaml @acme/crm");
    }

    @Test
    void onlyAPlainFileIsReplaced() {
        assertThat(project.run("export", "codeowners", "-o", "governance")
                        .expect(2)
                        .err())
                .contains("is not a plain file");
    }

    @Test
    void noHandleIsGuessed() {
        project.write("governance/lake/a.yaml", "owner: team-new\n");
        project.write("governance/lake/b.yaml", "owner: team-old\n");

        Result export = project.run("export", "codeowners").expect(0);
        assertThat(export.out())
                .contains("# /governance/lake/a.yaml belongs to team-new")
                .doesNotContain("@acme/old");
        assertThat(export.err()).contains("No reviewer is known for team-new", "team-old");
        assertThat(project.run("export", "codeowners", "--org", "@acme").out())
                .contains("/governance/lake/a.yaml @acme/team-new", "/governance/lake/ @acme/crm")
                .doesNotContain("/team-old");
        project.run("export", "codeowners", "--org", "a b").expect(2);
    }

    @Test
    void pathsStartAtTheRepositoryAndHoldNoSyntax() throws IOException {
        Files.createDirectory(root.resolve(".git"));
        Workspace inner = projectIn(root.resolve("data team/#1 [eu]*"));
        assertThat(rules(inner)).containsExactly("/data\\ team/?1\\ ?eu??/governance/lake/ @acme/crm");

        write().expect(0);
        inner.run("export", "codeowners", "-o", "../../CODEOWNERS").expect(0);
        write("--check").expect(0);
        assertThat(project.read("CODEOWNERS").lines().filter(line -> line.startsWith("/")))
                .hasSize(2);
    }

    @Test
    void everyByteOutsideTheSectionStays() throws IOException {
        Path file = root.resolve("CODEOWNERS");
        String before = "# caf\u00e9 in an old encoding\r\n* @acme/all";
        Files.writeString(file, before, ISO_8859_1);
        write().expect(0);
        String first = Files.readString(file, ISO_8859_1) + "/docs/ @acme/docs\r\n";
        assertThat(first).startsWith(before + "\r\n\r\n# BEGIN cadastre").doesNotContainPattern("[^\r]\n");
        Files.writeString(file, first, ISO_8859_1);
        assertThat(write().expect(0).out()).contains("is up to date");

        project.edit("governance/teams.yaml", "@acme/crm", "@acme/people");
        assertThat(write("--check").expect(1).out()).contains("out of date");
        assertThat(Files.readString(file, ISO_8859_1)).isEqualTo(first);
        write().expect(0);
        assertThat(Files.readString(file, ISO_8859_1)).isEqualTo(first.replace("@acme/crm", "@acme/people"));
    }

    @Test
    void aSectionIsFoundAfterAByteOrderMark() {
        write().expect(0);
        project.write("CODEOWNERS", "\uFEFF" + project.read("CODEOWNERS"));

        write("--check").expect(0);
    }

    @Test
    void nothingIsWrittenInDoubt() throws IOException {
        write().expect(0);
        String whole = project.read("CODEOWNERS");
        project.write("governance/lake/a.yaml", "ownr: team-pay\n");
        assertThat(write().expect(2).err()).contains("governance/lake/a.yaml:1");
        assertThat(project.read("CODEOWNERS")).isEqualTo(whole);
        project.delete("governance/lake/a.yaml");

        String torn = whole.replace("# END", "# THE END") + "/docs/ @acme/docs\n";
        project.write("CODEOWNERS", torn);
        assertThat(write().expect(2).err()).contains("do not enclose one section");
        assertThat(project.read("CODEOWNERS")).isEqualTo(torn);

        Files.writeString(root.resolve("CODEOWNERS"), "* @acme/all\n", UTF_16);
        assertThat(write().expect(2).err()).contains("not text in UTF-8");
    }

    @Test
    void aHandleCannotCarryMoreLines() {
        project.edit("governance/teams.yaml", "@acme/crm", "@acme/crm\\n* @other");

        assertThat(project.json("validate").expect(1).sentences())
                .singleElement()
                .asString()
                .contains("teams.yaml:2", "is not a handle");
    }

    @Test
    void exportNeedsAFormatAndCheckAFile() {
        assertThat(project.run("export").expect(2).err()).contains("codeowners");
        assertThat(project.run("export", "codeowners", "--check").expect(2).err())
                .contains("--output");
    }

    private Result write(String... more) {
        return project.run(Stream.concat(Stream.of("export", "codeowners", "--output", "CODEOWNERS"), Stream.of(more))
                .toArray(String[]::new));
    }

    private static List<String> rules(Workspace project) {
        return project.run("export", "codeowners")
                .expect(0)
                .out()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    private static Workspace projectIn(Path folder) {
        Workspace project = new Workspace(folder);
        project.write("cadastre.yaml", "sources: {lake: {kind: files, path: landing}}\n");
        project.write("governance/teams.yaml", """
                teams:
                  team-crm: {codeowners: "@acme/crm"}
                  team-pay: {codeowners: ["@acme/pay", lead@example.com]}
                  team-new: {contact: "#new"}
                  team-old: {codeowners: "@acme/old", retired: true}
                """);
        project.write("governance/lake/_defaults.yaml", "owner: team-crm\n");
        return project;
    }
}
