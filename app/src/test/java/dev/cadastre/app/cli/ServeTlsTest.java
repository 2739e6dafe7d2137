package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.app.server.tls.TlsFiles;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.Base64;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keys in OpenSSL's forms, chains and a proxy are in test_tls.py. */
class ServeTlsTest extends ServeTestBase {
    private static final String PASSWORD = "test-only";
    private static final String CURRENT = "current";
    private static final String RENEWED = "renewed";
    private static final String EXPIRED = "expired";
    private static KeyStore keys;

    @BeforeAll
    static void issueCertificates(@TempDir Path folder) throws Exception {
        issue(folder, CURRENT, "2026/01/01", 36_500);
        issue(folder, RENEWED, "2026/01/01", 36_501);
        issue(folder, EXPIRED, "2020/01/01", 1);
        keys = KeyStore.getInstance(folder.resolve("keys.p12").toFile(), PASSWORD.toCharArray());
    }

    @Test
    void aLoginOverHttpsGetsASecureCookie() throws Exception {
        var made = project.json("token", "ada", "--role", "reader").json();
        project.append("cadastre.yaml", made.get("yaml").asText());
        serveWith(CURRENT);

        HttpResponse<String> answer = send(request("/login")
                .header("Content-Type", "application/x-www-form-urlencoded")
                .header("Origin", "https://127.0.0.1:" + server.port())
                .POST(HttpRequest.BodyPublishers.ofString(
                        "token=" + made.get("token").asText())));

        assertThat(answer.statusCode()).isEqualTo(303);
        assertThat(answer.headers().firstValue("Set-Cookie").orElseThrow()).contains("Secure", "HttpOnly");
    }

    @Test
    void aRenewalIsTakenUpOnceBothFilesFit() throws Exception {
        serveWith(CURRENT);
        assertThat(presented()).isEqualTo(keys.getCertificate(CURRENT));

        writeCertificate(RENEWED);
        eventually(() -> assertThat(log.toString()).contains("does not belong", "stays in use"));
        assertThat(presented()).isEqualTo(keys.getCertificate(CURRENT));

        writeKey(RENEWED);
        eventually(() -> assertThat(log.toString()).contains("Reloaded the certificate"));
        assertThat(presented()).isEqualTo(keys.getCertificate(RENEWED));
        assertThat(send(request("/metrics")).body()).contains("cadastre_tls_expiry_timestamp_seconds 4.9");
    }

    @Test
    void theLogWarnsBeforeTheCertificateExpires() throws Exception {
        SettableClock clock = new SettableClock();
        writeCertificate(CURRENT);
        writeKey(CURRENT);
        certificate = new TlsFiles(project.folder.resolve("tls.crt"), project.folder.resolve("tls.key"));
        project.append("cadastre.yaml", "serve: {scan_every: off, monitor_every: off, check_every: off}\n");
        serve(clock);

        clock.advance(Duration.ofDays(36_500 - 160));

        eventually(() -> assertThat(log.toString()).containsOnlyOnce("The certificate in use expires at 2125-12-0"));
    }

    @Test
    void unfitFilesStopTheStartWithTheirCause() throws Exception {
        assertThat(refusal()).contains("Could not read", "tls.crt: it does not exist");
        writeCertificate(EXPIRED);
        writeKey(EXPIRED);
        assertThat(refusal()).contains("expired at 2020-01-0", "Renew it");
        writeCertificate(CURRENT);
        assertThat(refusal()).contains("tls.key does not belong to the first certificate");
        project.write("tls.key", pem("ENCRYPTED PRIVATE KEY", new byte[9]));
        assertThat(refusal()).contains("has a passphrase");
        project.write("tls.key", "");
        assertThat(refusal()).contains("holds no whole private key");
        project.write("tls.crt", project.read("tls.crt").substring(0, 200));
        assertThat(refusal()).contains("damaged or cut short");
        project.write("tls.crt", pem("PRIVATE KEY", new byte[9]));
        assertThat(refusal()).contains("holds no certificate");
        assertThat(project.run("serve", "--tls-key", "tls.key").expect(2).err()).contains("Add --tls-cert");
    }

    private String refusal() {
        return project.run("serve", "--port", "0", "--tls-cert", "tls.crt", "--tls-key", "tls.key")
                .expect(2)
                .err();
    }

    private void serveWith(String alias) throws Exception {
        writeCertificate(alias);
        writeKey(alias);
        certificate = new TlsFiles(project.folder.resolve("tls.crt"), project.folder.resolve("tls.key"));
        serve();
    }

    private Certificate presented() throws Exception {
        return send(request("/healthz")).sslSession().orElseThrow().getPeerCertificates()[0];
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + server.port() + path));
    }

    /** By a new client each time, so that no session is resumed. */
    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(keys);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return HttpClient.newBuilder()
                .sslContext(context)
                .build()
                .send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private void writeCertificate(String alias) throws Exception {
        project.write("tls.crt", pem("CERTIFICATE", keys.getCertificate(alias).getEncoded()));
    }

    private void writeKey(String alias) throws Exception {
        project.write(
                "tls.key",
                pem("PRIVATE KEY", keys.getKey(alias, PASSWORD.toCharArray()).getEncoded()));
    }

    private static String pem(String label, byte[] der) {
        return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(der));
    }

    private static void issue(Path folder, String alias, String from, int days) {
        String options = "-J-XX:TieredStopAtLevel=1 -genkeypair -keystore keys.p12 -keyalg EC -ext san=ip:127.0.0.1"
                + " -storepass %s -alias %s -dname CN=%2$s -startdate %s -validity %d"
                        .formatted(PASSWORD, alias, from, days);
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        new Workspace(folder)
                .execute(Stream.concat(Stream.of(keytool), Stream.of(options.split(" ")))
                        .toArray(String[]::new));
    }
}
