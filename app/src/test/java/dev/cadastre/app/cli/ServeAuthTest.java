package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static dev.cadastre.app.cli.Api.code;
import static dev.cadastre.app.cli.Api.event;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cadastre.app.server.auth.Tokens;
import dev.cadastre.app.server.http.Route;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServeAuthTest extends ServeTestBase {
    private static final String EVENT = event("r", "dw.a", "dw.b");

    @Test
    void withoutAuthOnlyLoopbackHostsAndOwnPagesAreAnswered() throws IOException {
        serve();

        for (String host : List.of("localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]:8080")) {
            assertThat(api.raw("GET /healthz HTTP/1.1", "Host: " + host))
                    .as(host)
                    .startsWith("HTTP/1.1 200");
        }
        for (String host : List.of("example.com", "localhost.example.com", "127.0.0.1.example.com:80")) {
            assertThat(api.raw("GET /healthz HTTP/1.1", "Host: " + host))
                    .as(host)
                    .startsWith("HTTP/1.1 403");
        }
        for (String origin : List.of("https://example.com", "null", "http://127.0.0.1:1")) {
            assertThat(code(api.with("Origin", origin).post(EVENTS, EVENT))).isEqualTo("403 cross-site");
        }
        assertThat(code(api.with("Sec-Fetch-Site", "same-site").post(EVENTS, EVENT)))
                .isEqualTo("403 cross-site");
        api.get("/api/v1/runs/r").expect(404);
        api.with("Origin", api.url()).post(EVENTS, EVENT).expect(200);
    }

    @Test
    void eachRoleOpensItsOwnRoutesAndNoOthers() throws IOException {
        project.append("cadastre.yaml", "auth:\n  tokens:\n");
        Map<String, String> tokens = new LinkedHashMap<>();
        for (String role : List.of("reader", "producer", "steward", "engine", "reader,producer")) {
            JsonNode made = project.json("token", role.replace(',', '-'), "--role", role)
                    .json();
            project.append("cadastre.yaml", made.get("yaml").asText().replace("auth:\n  tokens:\n", ""));
            tokens.put(role, made.get("token").asText());
        }
        serve();

        assertThat(tokens.values())
                .extracting(token -> api.bearing(token).get(STATUS).status() + " "
                        + api.bearing(token).post(EVENTS, EVENT).status())
                .containsExactly("200 403", "403 200", "200 403", "403 403", "200 200");
        for (Route route : server.routes()) {
            if (route.role() != null) {
                String path = route.path().replaceAll("[{}]", "");
                Result answer = switch (route.method().name()) {
                    case "GET" -> api.get(path);
                    case "DELETE" -> api.delete(path);
                    default -> api.post(path, EVENT);
                };
                assertThat(code(answer)).as(path).isEqualTo("401 unauthenticated");
            }
        }
        api.bearing(Tokens.hash(tokens.get("reader"))).get(STATUS).expect(401);
        api.with("Authorization", "Basic " + tokens.get("reader")).get(STATUS).expect(401);
        assertThat(api.raw("GET /healthz HTTP/1.1", "Host: catalog.example.com"))
                .startsWith("HTTP/1.1 200");
        assertThat(log + project.read("cadastre.yaml")).doesNotContain(tokens.values());
    }

    @Test
    void removingTheLastTokenRevokesItAndOpensNothingEvenWhileOtherFilesAreInvalid() throws InterruptedException {
        String settings = project.read("cadastre.yaml");
        JsonNode made = project.json("token", "ci", "--role", "reader").json();
        project.append("cadastre.yaml", made.get("yaml").asText());
        serve();
        Api reader = api.bearing(made.get("token").asText());
        reader.get(STATUS).expect(200);

        project.append(FILE, "nonsense: [\n");
        project.write("cadastre.yaml", settings);

        eventually(() -> reader.get(STATUS).expect(401));
        api.get(STATUS).expect(401);
    }

    @Test
    void aTokenPastedForItsHashIsAFaultThatDoesNotRepeatIt() {
        String token = Tokens.generate();
        project.append("cadastre.yaml", "auth:\n  tokens:\n    ci: {role: reader, sha256: " + token + "}\n");

        assertThat(project.run("validate").out())
                .contains("64 hexadecimal digits")
                .doesNotContain(token.substring(0, 16));
        assertThat(project.run("token", "ci", "--role", "raeder").expect(2).err())
                .contains("reader");
    }
}
