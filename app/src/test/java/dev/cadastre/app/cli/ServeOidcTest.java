package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static dev.cadastre.app.cli.Api.code;
import static dev.cadastre.app.cli.Api.header;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What only a provider that misbehaves can show. {@code .ci/engines keycloak} tests a real one. */
class ServeOidcTest extends ServeTestBase {
    private FakeProvider provider;

    @BeforeEach
    void start() throws IOException {
        provider = new FakeProvider();
        project.append("cadastre.yaml", """
                serve: {scan_every: off, url: "https://catalog.example.com"}
                auth:
                  oidc:
                    issuer: %s
                    client_id: cadastre
                    roles_claim: access.groups
                    roles: {reader: analysts}
                """.formatted(provider.issuer()));
        serve();
    }

    @AfterEach
    void stopProvider() {
        provider.close();
    }

    @Test
    void aBearerTokenMustBeSignedByTheProviderForThisServerAndCurrent() throws Exception {
        Api analyst = api.bearing(provider.sign(provider.claims()));
        assertThat(analyst.get(STATUS).expect(200).json().get("caller"))
                .hasToString("{\"name\":\"user-1\",\"roles\":[\"reader\"]}");
        analyst.post(EVENTS, "{}").expect(403);
        api.bearing(provider.sign(provider.claims().claim("access", null)))
                .get(STATUS)
                .expect(403);

        SignedJWT byPublicKey = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256), provider.claims().build());
        byPublicKey.sign(new MACSigner(provider.key.toECPublicKey().getEncoded()));
        for (String token : List.of(
                provider.sign(provider.claims().issuer("https://example.com")),
                provider.sign(provider.claims().audience("another")),
                provider.sign(
                        provider.claims().expirationTime(Date.from(Instant.now().minusSeconds(600)))),
                provider.sign(provider.claims().expirationTime(null)),
                provider.sign(provider.claims(), FakeProvider.newKey()),
                new PlainJWT(provider.claims().build()).serialize(),
                byPublicKey.serialize(),
                "a.b.c",
                "bnVsbA.e30.e30")) {
            assertThat(code(api.bearing(token).get(STATUS))).as(token).isEqualTo("401 unauthenticated");
        }

        provider.key = FakeProvider.newKey();
        Api rotated = api.bearing(provider.sign(provider.claims()));
        eventually(() -> rotated.get(STATUS).expect(200));
        analyst.get(STATUS).expect(401);
    }

    @Test
    void aProviderThatIsDownIsWorthARetry() throws Exception {
        String token = provider.sign(provider.claims());
        provider.close();

        assertThat(code(api.bearing(token).get(STATUS))).isEqualTo("503 provider-unreachable");
    }

    @Test
    void aLoginNeedsItsOwnCookieStateAndNonce() throws Exception {
        for (String elsewhere :
                List.of("//example.com", "/%5Cexample.com", "/%09/example.com", "https://example.com")) {
            api.get("/auth/login?next=" + elsewhere).expect(400);
        }
        Result begun = api.get("/auth/login?next=/metrics").expect(303);
        String address = header(begun, "location");
        assertThat(address).contains("code_challenge_method=S256");
        String callback = "/auth/callback?code=c&state=" + parameter(address, "state");
        String login = cookie(begun, "cadastre_login");
        Api browser = api.with("Cookie", login);

        provider.idToken = provider.sign(provider.claims().claim("nonce", "another"));
        browser.get(callback).expect(401);
        provider.idToken = provider.sign(provider.claims().claim("nonce", parameter(address, "nonce")));
        api.get(callback).expect(400);
        browser.get(callback + "x").expect(400);
        Result finished = browser.get(callback).expect(303);

        assertThat(header(finished, "location")).isEqualTo("/metrics");
        assertThat(header(finished, "set-cookie")).contains("HttpOnly", "Secure", "SameSite=Lax");
        String session = cookie(finished, "cadastre_session");
        api.with("Cookie", session).get(STATUS).expect(200);
        api.with("Cookie", session.substring(0, session.length() - 4))
                .get(STATUS)
                .expect(401);
        api.with("Cookie", login.replace("cadastre_login", "cadastre_session"))
                .get(STATUS)
                .expect(401);

        project.edit("cadastre.yaml", "reader: analysts", "reader: managers");
        eventually(() -> api.with("Cookie", session).get(STATUS).expect(403));
    }

    @Test
    void aBrowserThatWantsAPageIsSentToTheProviderAndComesBack() throws Exception {
        Api browser = api.with("Accept", "text/html");
        String login = header(browser.get("/file?path=" + FILE).expect(303), "location");
        assertThat(login).startsWith("https://catalog.example.com/auth/login?next=");
        assertThat(browser.with("Sec-Fetch-Site", "same-origin")
                        .get("/")
                        .expect(401)
                        .out())
                .contains("/auth/login?next=%2F\"")
                .doesNotContain("name=\"token\"");

        Result begun = browser.get(login.replace("https://catalog.example.com", ""));
        String address = header(begun, "location");
        String callback = "/auth/callback?code=c&state=" + parameter(address, "state");
        Api returning = browser.with("Cookie", cookie(begun, "cadastre_login"));
        provider.idToken = provider.sign(provider.claims().claim("nonce", "another"));
        assertThat(returning.get(callback).expect(401).out()).contains("<h1>Not signed in");
        provider.idToken = provider.sign(provider.claims().claim("nonce", parameter(address, "nonce")));
        Result finished = returning.get(callback).expect(303);

        assertThat(browser.with("Cookie", cookie(finished, "cadastre_session"))
                        .get(header(finished, "location"))
                        .out())
                .contains("Signed in as user-1", "owner: team-crm");
    }

    private static String parameter(String address, String name) {
        return address.replaceFirst(".*[?&]" + name + "=([^&]*).*", "$1");
    }

    private static String cookie(Result answer, String name) {
        return header(answer, "set-cookie").replaceFirst("(?s).*(" + name + "=[^;]*).*", "$1");
    }
}
