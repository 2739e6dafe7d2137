package dev.cadastre.sources.jdbc;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.source.Source;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What every database on a server must do besides. */
abstract class ServerContract extends DatabaseContract {
    static String setting(String name) {
        return requireNonNull(
                System.getenv("CADASTRE_TEST_" + name), "Run this under .ci/servers, which sets CADASTRE_TEST_" + name);
    }

    /** Makes a user who may read this test's database and no more. It has the same password. */
    abstract String reader() throws SQLException;

    Map<String, String> onPort(int port) {
        return with("url", settings().get("url").replaceFirst(":\\d+/", ":" + port + "/"));
    }

    @Test
    void aViewComesWithItsDefinition() throws SQLException {
        execute("CREATE VIEW recent AS SELECT id AS latest FROM orders");

        assertThat(table("recent").view().sql()).contains("latest", "orders");
        assertThat(table("recent").view().defaultNamespace())
                .isEqualTo(name("recent").namespace());
        assertThat(table("orders").view()).isNull();
    }

    @Test
    void explainsARefusedLogin() {
        CadastreException failure = failure(() -> observe(open(with("password", "a-wrong-secret"))));

        assertThat(failure.problem()).contains("refused the login").doesNotContain("a-wrong-secret", "\n");
        assertThat(failure.remedy()).isEqualTo("Check sources.shop.user and sources.shop.password.");
    }

    @Test
    void explainsAServerThatIsSilentAndOneThatIsDown() throws IOException {
        Map<String, String> settings;
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            settings = onPort(silent.getLocalPort());
            assertThat(failure(() -> observe(open(settings, Duration.ofSeconds(1)))))
                    .hasMessageEndingWith("did not answer within 1 second. Try again, or raise sources.shop.timeout.");
        }
        assertThat(failure(() -> observe(open(settings))).problem()).endsWith("nothing accepts connections there.");
    }

    @Test
    void aReaderScansAndIsToldWhatWritingTakes() throws SQLException {
        Source source = open(with("user", reader()));

        assertThat(Scanned.of(source).datasets()).containsOnlyKeys(name("orders"));
        CadastreException failure = failure(() -> describe(source, "orders", "Text"));
        assertThat(failure.code()).isEqualTo(ErrorCode.COMMIT_FAILED);
        assertThat(failure.problem()).contains("refused for lack of a privilege");
        assertThat(failure.remedy()).containsAnyOf("owner", "ALTER");
    }
}
