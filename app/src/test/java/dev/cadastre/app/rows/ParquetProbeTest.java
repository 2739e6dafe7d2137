package dev.cadastre.app.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ParquetProbeTest extends FilesProbeContract {
    @Override
    void write(String table, List<Order> orders) throws Exception {
        for (Map.Entry<String, List<Order>> part : byTenant(orders).entrySet()) {
            FilesSamplerContract.copy(
                    select(part.getValue()), file(table + "/tenant=" + part.getKey() + "/a[1].parquet"), "");
        }
    }

    @Test
    void takesAColumnThatOnlySomeFilesHave() throws Exception {
        FilesSamplerContract.copy("SELECT 1 AS id, {'a': 1} AS inside", file("orders/old.parquet"), "");
        FilesSamplerContract.copy(
                "SELECT [3, 9] AS items, 2::BIGINT AS id, {'b': 'x', 'a': 2} AS inside",
                file("orders/new.parquet"),
                "");
        assertThat(results(
                        "{rule: not_null, column: inside.b}",
                        "{rule: range, column: items, max: 5}",
                        "{rule: unique, column: id}"))
                .containsExactly("BROKEN 1", "BROKEN 1", "KEPT 0");
        assertThat(results("{rule: row_count, max: 2}")).containsExactly("KEPT 2");
    }

    @Test
    void keepsAQueryFromOtherFilesAndFromRunningOn() throws Exception {
        write("orders", ORDERS);
        Path secret = Files.writeString(folder.resolve("private.csv"), MARKER);
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(evidence(
                            sql("SELECT * FROM read_text('" + secret + "')"),
                            sql("FROM '" + secret + "'"),
                            sql("FROM glob('" + folder + "/*')"),
                            sql("FROM read_csv('http://127.0.0.1:" + server.getLocalPort() + "/a.csv')")))
                    .containsOnly(
                            "The rule could not be run. It reaches for a file or an address. A rule can read only tables.");
            server.setSoTimeout(1);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        }
        assertThat(evidence(sql("FROM range(1_000_000_000_000) WHERE hash(range) = 1", "timeout: 1s")))
                .singleElement()
                .asString()
                .contains("stopped after 1 second");
    }
}
