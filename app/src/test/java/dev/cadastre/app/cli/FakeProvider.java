package dev.cadastre.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** An OpenID Connect provider that signs whatever a test asks for, as a real one never would. */
final class FakeProvider implements AutoCloseable {
    private final HttpServer server;
    volatile ECKey key = newKey();
    volatile String idToken = "";

    FakeProvider() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        answer("/.well-known/openid-configuration", () -> """
                {"issuer": "%s", "authorization_endpoint": "%<s/authorize", "token_endpoint": "%<s/token",
                 "jwks_uri": "%<s/keys", "subject_types_supported": ["public"]}
                """.formatted(issuer()));
        answer("/keys", () -> new JWKSet(key).toString());
        answer(
                "/token",
                () -> "{\"token_type\": \"Bearer\", \"access_token\": \"a\", \"id_token\": \"" + idToken + "\"}");
        server.start();
    }

    static ECKey newKey() {
        try {
            return new ECKeyGenerator(Curve.P_256).keyIDFromThumbprint(true).generate();
        } catch (JOSEException e) {
            throw new AssertionError(e);
        }
    }

    String issuer() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder()
                .issuer(issuer())
                .audience("cadastre")
                .subject("user-1")
                .issueTime(Date.from(Instant.now()))
                .expirationTime(Date.from(Instant.now().plusSeconds(600)))
                .claim("access", Map.of("groups", List.of("analysts", "others")));
    }

    String sign(JWTClaimsSet.Builder claims) throws JOSEException {
        return sign(claims, key);
    }

    /** Under the name of the current key, whichever signs. */
    String sign(JWTClaimsSet.Builder claims, ECKey signing) throws JOSEException {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.ES256).keyID(key.getKeyID()).build(), claims.build());
        token.sign(new ECDSASigner(signing));
        return token.serialize();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(String path, Supplier<String> json) {
        server.createContext(path, exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(json.get().getBytes(UTF_8));
            exchange.close();
        });
    }
}
