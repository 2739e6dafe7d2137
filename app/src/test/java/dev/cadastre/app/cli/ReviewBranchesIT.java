package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.app.server.auth.Tokens;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.proposal.ProposalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A shared server whose project is one folder of a checkout, a bare repository, and a colleague's clone. */
class ReviewBranchesIT extends ServeTestBase {
    private static final String BRANCH = "cadastre/review/team-crm";
    private static final String LEADS = "governance/lake/crm/leads.yaml";
    private static final String PUSH = "/api/v1/review/push?owner=team-crm";

    private Workspace remote;
    private Workspace clone;
    private Api ana;

    @BeforeEach
    void share(@TempDir Path folder) {
        create(TableIdentifier.of("crm", "leads"), "phone", "notes");
        create(TableIdentifier.of("sales", "deals"), "buyer");
        Workspace lake = project;
        project = new Workspace(folder.resolve("checkout/data"));
        project.write(FILE, lake.read(FILE));
        project.write("governance/teams.yaml", lake.read("governance/teams.yaml"));
        project.write("governance/lake/crm/_defaults.yaml", "version: 1\nowner: team-crm\n");
        project.write(".gitignore", ".cadastre\n");
        project.write(
                "cadastre.yaml",
                lake.read("cadastre.yaml")
                                .replace(
                                        "catalog.db",
                                        lake.folder.resolve("catalog.db").toString())
                        + "serve:\n  push: {remote: origin}\nauth:\n  tokens:\n    ana: {role: steward, sha256: \"%s\"}\n"
                                .formatted(Tokens.hash("ana")));
        Workspace top = new Workspace(folder);
        top.git("init", "-q", "-b", "main", "checkout");
        project.git("add", ".");
        project.git("commit", "-qm", "Start");
        top.git("clone", "-q", "--bare", "checkout", "remote.git");
        top.git("clone", "-q", "remote.git", "clone");
        project.git("remote", "add", "origin", folder.resolve("remote.git").toString());
        remote = new Workspace(folder.resolve("remote.git"));
        clone = new Workspace(folder.resolve("clone/data"));
        Drafts drafts = new Drafts(project);
        drafts.add("crm.leads", 1, "phone", Classification.PERSONAL, "The number.", null);
        drafts.add("crm.leads", 2, "notes", Classification.SENSITIVE, "Remarks.", null);
        drafts.add("crm.learners", 3, "country", Classification.PERSONAL, null, null);
        drafts.add("sales.deals", 1, "buyer", Classification.PERSONAL, null, null);
        start();
    }

    @Test
    void approvalsOutliveARestartAndAMovedMainAndGoOnceMerged() throws InterruptedException {
        decide("phone", "approve-classification");
        decide("country", "approve");
        decide("buyer", "approve");
        decide("notes", "edit", "classification", "internal", "reason", "A fixed list.");
        decide("phone", "approve");
        assertThat(project.execute("git", "status", "--porcelain")).isEmpty();
        assertThat(ana.get("/api/v1/dataset?name=lake:crm.learners")
                        .list("columns")
                        .get(2)
                        .get("classification")
                        .asText())
                .isEqualTo("public");

        server.close();
        clone.run("sync", "crm.leads").expect(0);
        clone.edit(FILE, "Where the learner lives.", "The country of residence.");
        commit("main");
        project.git("pull", "-q", "origin", "main");
        start();
        assertThat(new ReviewForms(ana).columns("")).containsExactly("notes", "buyer");
        assertThat(approved()).containsExactly("phone", "notes", "phone", "country", "buyer");

        clone.write(
                "../../team.patch",
                ana.get("/api/v1/review/patch?owner=team-crm").expect(200).out());
        clone.edit(FILE, "One row for each learner.", "Changed after the download.");
        clone.git("apply", "../../team.patch");
        assertThat(clone.read(FILE)).contains("personal\n    description: The country of residence.");
        assertThat(clone.read(LEADS))
                .contains(
                        "The number.",
                        "reviewed_against",
                        "classification: internal",
                        "# notes was drafted as sensitive");
        assertThat(clone.has("governance/lake/sales/deals.yaml")).isFalse();
        assertThat(ana.get("/api/v1/review/patch").out()).contains("+++ b/governance/lake/sales/deals.yaml");

        commit("main");
        project.git("pull", "-q", "origin", "main");
        eventually(() -> {
            try (ProposalStore store = new Drafts(project).stores().proposals()) {
                assertThat(store.approvals().count()).isOne();
            }
        });
        ana.get("/api/v1/review/patch?owner=team-crm").expect(404);
    }

    @Test
    void aChangeInGitOvertakesAnApproval() throws InterruptedException {
        decide("country", "edit", "classification", "sensitive");
        clone.edit(FILE, "classification: public", "classification: internal");
        commit("main");

        Result pushed = ana.post(PUSH, "").expect(200);
        assertThat(pushed.json().get("outcome").asText()).isEqualTo("needless");
        assertThat(pushed.list("left_out")).hasSize(1);

        project.git("pull", "-q", "origin", "main");
        assertThat(approved()).containsExactly("country overtaken");
        ana.get("/api/v1/review/patch?owner=team-crm").expect(404);

        ana.delete("/api/v1/review/approved?dataset=lake:crm.learners&column=country")
                .expect(200);
        decide("country", "approve");
        project.edit(
                FILE,
                "classification: internal\n    description: Where",
                "classification: public\n    description: Where");
        assertThat(approved()).containsExactly("country overtaken");
        eventually(() -> decide("country", "approve"));
        assertThat(approved()).containsExactly("country");
    }

    @Test
    void aPendingEntryIsReleasedOnlyAsTheStewardSawIt() {
        project.edit(
                FILE,
                "The sign-in address.",
                "The sign-in address.\n    pending: true\n    provenance: model-drafted-human-approved");
        server.close();
        start();
        decide("email", "approve-description");
        decide("email", "edit", "classification", "internal", "reason", "Only: \"role\" addresses.");
        project.write(
                "../../team.patch",
                ana.get("/api/v1/review/patch?owner=team-crm").out());
        String seen = project.read(FILE);

        project.edit(FILE, "The sign-in address.", "Nobody has read this.");
        assertThat(approved()).containsExactly("email overtaken", "email overtaken");

        project.write(FILE, seen);
        project.git("apply", "../../team.patch");
        assertThat(levels("crm.learners")).contains("email internal internal");
        assertThat(project.read(FILE)).contains("from: personal", "role");
        assertThat(approved()).isEmpty();
    }

    @Test
    void aBranchIsRebuiltOnMainUntilSomeoneElseCommitsToIt() throws IOException {
        project.write("unsaved.txt", "Staged on the server.");
        project.git("add", "unsaved.txt");
        byte[] index = Files.readAllBytes(project.folder.resolve("../.git/index"));
        String head = project.execute("git", "rev-parse", "HEAD");
        decide("phone", "approve");
        decide("country", "approve");
        assertThat(push()).isEqualTo("rebuilt");
        assertThat(push()).isEqualTo("unchanged");
        assertThat(ana.get("/review/approved").out()).contains("all pushed");
        assertThat(remote.execute("git", "log", "--format=%an%n%B", "--name-only", "main.." + BRANCH))
                .startsWith("ana\nReview 2 columns of team-crm")
                .contains("Approved-by: ana", "data/" + LEADS, "data/" + FILE)
                .doesNotContain("unsaved");

        clone.edit(FILE, "The sign-in address.", "Moved on.");
        commit("main");
        String main = remote.execute("git", "rev-parse", "main");
        ana.delete("/api/v1/review/approved?dataset=lake:crm.leads&column=phone")
                .expect(200);
        assertThat(push()).isEqualTo("rebuilt");
        assertThat(remote.execute("git", "rev-parse", BRANCH + "^")).isEqualTo(main);
        assertThat(remote.execute("git", "diff", "--name-only", "main", BRANCH)).isEqualTo("data/" + FILE + "\n");

        clone.git("pull", "-q", "origin", BRANCH);
        clone.edit(FILE, "Moved on.", "The team's own words.");
        commit(BRANCH);
        String theirs = remote.execute("git", "rev-parse", BRANCH);
        decide("notes", "approve");
        assertThat(push()).isEqualTo("appended");
        assertThat(remote.execute("git", "rev-parse", BRANCH + "^")).isEqualTo(theirs);
        assertThat(remote.execute("git", "diff", "main", BRANCH)).contains("The team's own words.", "Remarks.");

        assertThat(remote.execute("git", "rev-parse", "main")).isEqualTo(main);
        assertThat(project.execute("git", "rev-parse", "HEAD")).isEqualTo(head);
        assertThat(project.folder.resolve("../.git/index")).hasBinaryContent(index);
        assertThat(project.execute("git", "status", "--porcelain")).isEqualTo("A  data/unsaved.txt\n");
    }

    @Test
    void aPushThatFailsSaysWhyAndLosesNothing() throws InterruptedException {
        decide("phone", "approve");
        push();
        decide("notes", "approve");

        remote.git("symbolic-ref", "HEAD", "refs/heads/" + BRANCH);
        assertThat(refusal()).contains("is the default branch");
        remote.git("symbolic-ref", "HEAD", "refs/heads/main");

        // A colleague's commit arrives between the server's look at the branch and its push.
        clone.write("theirs.txt", "Theirs.");
        commit("spare");
        hook(
                project,
                "../.git/hooks/pre-push",
                "git --git-dir '" + remote.folder + "' update-ref refs/heads/" + BRANCH + " spare");
        assertThat(refusal()).contains("git push to origin failed");
        assertThat(remote.execute("git", "rev-parse", BRANCH)).isEqualTo(remote.execute("git", "rev-parse", "spare"));
        project.delete("../.git/hooks/pre-push");

        String login = api.url().replace("//", "//tok3n-as-user:s3cret-word@") + "/none.git";
        project.git("remote", "set-url", "origin", login);
        project.git("config", "url." + remote.folder + ".insteadOf", login);
        hook(remote, "hooks/pre-receive", "echo 'Denied to tok3n-as-user at " + login + "'; exit 1");
        assertThat(refusal() + log).contains("Denied to").doesNotContain("tok3n", "s3cret");

        hook(remote, "hooks/pre-receive", "sleep 600");
        project.edit("cadastre.yaml", "{remote: origin}", "{remote: origin, timeout: 1s}");
        eventually(() -> assertThat(log.toString()).contains("Reloaded the files."));
        assertThat(refusal()).contains("given up after 1 second");
        assertThat(approved()).containsExactly("phone", "notes");

        project.edit("cadastre.yaml", "remote: origin", "remote: \"" + login + "\"");
        assertThat(project.run("validate").out())
                .contains("not the name of a git remote")
                .doesNotContain("tok3n");
    }

    private void start() {
        serve();
        ana = api.bearing("ana");
        ana.get("/api/v1/review").expect(200);
    }

    private void decide(String column, String decision, String... fields) {
        assertThat(ana.get("/api/v1/review").out()).contains("\"" + column + "\"");
        new ReviewForms(ana).decide(column, decision, fields).expect(303);
    }

    private List<String> approved() {
        return ana.get("/api/v1/review/approved").list("approved").stream()
                .map(each ->
                        each.get("column").asText() + (each.get("overtaken").asBoolean() ? " overtaken" : ""))
                .toList();
    }

    private String push() {
        return ana.post(PUSH, "").expect(200).json().get("outcome").asText();
    }

    private String refusal() {
        return ana.post(PUSH, "").expect(503).out();
    }

    private void commit(String branch) {
        clone.git("add", ".");
        clone.git("commit", "-qm", "Change");
        clone.git("push", "-q", "origin", "HEAD:refs/heads/" + branch);
    }

    private static void hook(Workspace repository, String file, String script) {
        repository.write(file, "#!/bin/sh\n" + script + "\n");
        assertThat(repository.folder.resolve(file).toFile().setExecutable(true)).isTrue();
    }
}
