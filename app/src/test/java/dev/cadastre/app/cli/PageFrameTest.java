package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static dev.cadastre.app.cli.Api.code;
import static dev.cadastre.app.cli.Api.header;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cadastre.app.server.http.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class PageFrameTest extends ServeTestBase {
    private static final String SHOWN = "/file?path=" + FILE;

    @Test
    void aBrowserGetsErrorsAsPagesAndTheApiStaysJson() throws IOException {
        serve();

        assertThat(browser().get("/nowhere").expect(404).out()).contains("<h1>Not found", "no page at this address");
        Result wrong = browser().get("/file?%3Cb%3Eath=x").expect(400);
        assertThat(wrong.out())
                .contains("There is no parameter", "&lt;b&gt;ath")
                .doesNotContain("<b>");
        assertThat(header(wrong, "content-security-policy")).contains("default-src 'none'");
        assertThat(code(browser().get("/api/v1/nowhere"))).isEqualTo("404 not-found");
        assertThat(code(api.get("/nowhere"))).isEqualTo("404 not-found");
        assertThat(header(browser().get("/login").expect(303), "location")).isEqualTo("/");

        String tag = header(api.get("/assets/site.css").expect(200), "etag");
        assertThat(api.with("If-None-Match", tag)
                        .get("/assets/site.css")
                        .expect(304)
                        .out())
                .isEmpty();
        api.with("If-None-Match", tag).get("/assets/parts.css").expect(200);

        project.write("pipelines/long.sql", "-- A remark.\n".repeat(1_000) + "create table crm.c as select 1 as a");
        String large = "/file?path=pipelines/long.sql";
        Api zipping = api.with("Accept-Encoding", "gzip, br");
        assertThat(header(zipping.get(large), "content-encoding")).isEqualTo("gzip");
        assertThat(zipping.with("Sec-Fetch-Site", "cross-site").get(large).out())
                .contains("id=\"L1001\"");
        assertThat(api.get(large).out()).contains("id=\"L1001\"");
    }

    @Test
    void onlyGovernanceAndPipelineFilesAreShown() throws IOException {
        project.append(FILE, "# <script>\n");
        project.write("private.yaml", "secret: 1\n");
        serve();
        Files.createSymbolicLink(project.folder.resolve("governance/link.yaml"), Path.of("../cadastre.yaml"));
        Files.createSymbolicLink(project.folder.resolve("governance/up"), Path.of(".."));

        assertThat(api.get(SHOWN).expect(200).out())
                .contains("<div id=\"L3\"><a href=\"#L3\"", "<span>owner: team-crm</span>", "# &lt;script&gt;");
        for (String path : List.of(
                "cadastre.yaml",
                "governance/../cadastre.yaml",
                "governance/..%5Cprivate.yaml",
                "governance/link.yaml",
                "governance/up/private.yaml",
                "governance/%00.yaml",
                "governance/none.yaml",
                "pipelines/none.sql",
                project.folder + "/" + FILE)) {
            assertThat(code(api.get("/file?path=" + path))).as(path).isEqualTo("404 not-found");
        }
    }

    @Test
    void invalidFilesShowOnEveryPageWithALinkToTheirLine() throws InterruptedException, IOException {
        project.append("cadastre.yaml", "serve: {file_url: \"https://example.com/{ref}/{path}#L{line}\"}\n");
        serve();
        assertThat(api.get(SHOWN).out()).doesNotContain("The files have");

        project.edit(FILE, "owner:", "ownr:");

        eventually(() -> assertThat(api.get(SHOWN).out())
                .contains("The files have 1 fault", "last valid set", "https://example.com/HEAD/" + FILE + "#L3"));
        assertThat(api.raw("GET / HTTP/1.1", "Host: example.com", "Accept: text/html"))
                .startsWith("HTTP/1.1 403")
                .contains("<h1>Not allowed")
                .doesNotContain("ownr");
    }

    @Test
    void filesThatWereNeverValidAreNotCalledTheLastValidSet() {
        project.write("governance/access.yaml", "grups: {}\n");
        serve();

        assertThat(api.get(SHOWN).out())
                .contains("does not count until it is mended")
                .doesNotContain("last valid set");
    }

    @Test
    void aTemplateThatCannotWorkIsAFault() {
        String settings = project.read("cadastre.yaml");
        for (String template : List.of(
                "javascript:{path}",
                "https://me@example.com/{path}",
                "https://example.com/",
                "https://example.com/{path}{sha}")) {
            project.write("cadastre.yaml", settings + "serve: {file_url: \"" + template + "\"}\n");
            assertThat(project.run("validate").out()).as(template).contains("file_url", "{ref}/{path}#L{line}");
        }
    }

    @Test
    void aPastedTokenSignsABrowserInUntilItIsRevoked() throws InterruptedException {
        project.append("cadastre.yaml", "auth:\n  tokens:\n");
        String reader = addToken("ana", "reader");
        String producer = addToken("spark", "producer");
        project.edit(FILE, "owner:", "ownr:");
        serve();

        for (Route route : server.pageRoutes()) {
            if (route.role() == null) {
                assertThat(route.path()).isIn("/assets/{name}", "/login", "/logout");
            } else {
                assertThat(code(ask(api, route))).as(route.path()).isEqualTo("401 unauthenticated");
                assertThat(ask(browser(), route).expect(401).out()).contains("name=\"token\"");
                assertThat(ask(browser().bearing(producer), route).expect(403).out())
                        .contains("needs the role")
                        .doesNotContain("ownr");
            }
        }
        assertThat(browser().get(SHOWN).out())
                .contains("name=\"next\" value=\"" + SHOWN)
                .doesNotContain("ownr");
        assertThat(signIn("token=mistyped").expect(401).out())
                .contains("unknown")
                .doesNotContain("mistyped");
        assertThat(signIn("token=" + producer).expect(401).out()).contains("may not read");
        assertThat(header(signIn("token=" + reader + "&next=//example.com"), "location"))
                .isEqualTo("/");

        Result signedIn =
                signIn("token=+" + reader + "%0A&next=/file%3Fpath%3Dx").expect(303);
        assertThat(header(signedIn, "location")).isEqualTo("/file?path=x");
        String cookie = header(signedIn, "set-cookie");
        assertThat(cookie).contains("HttpOnly", "SameSite=Lax").doesNotContain(reader);
        Api ana = browser().with("Cookie", cookie.substring(0, cookie.indexOf(';')));
        assertThat(ana.get(SHOWN).expect(200).out()).contains("Signed in as ana", "Sign out", "The files have");
        ana.post(EVENTS, "{}").expect(403);
        assertThat(header(ana.post("/logout", "").expect(303), "set-cookie")).startsWith("cadastre_session=;");

        project.write("cadastre.yaml", project.read("cadastre.yaml").replaceFirst("(?s) +ana:.*?( +spark:)", "$1"));
        eventually(() -> ana.get(SHOWN).expect(401));
        assertThat(log.toString()).doesNotContain(reader);
    }

    private Api browser() {
        return api.with("Accept", "text/html,*/*");
    }

    private Result signIn(String form) {
        return browser()
                .with("Content-Type", "application/x-www-form-urlencoded")
                .post("/login", form);
    }

    private static Result ask(Api client, Route route) {
        return route.method().name().equals("GET") ? client.get(route.path()) : client.post(route.path(), "");
    }

    private String addToken(String name, String role) {
        JsonNode made = project.json("token", name, "--role", role).json();
        project.append("cadastre.yaml", made.get("yaml").asText().replace("auth:\n  tokens:\n", ""));
        return made.get("token").asText();
    }
}
