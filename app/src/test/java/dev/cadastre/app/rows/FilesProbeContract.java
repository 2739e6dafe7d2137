package dev.cadastre.app.rows;

import dev.cadastre.engines.duckdb.DuckSql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The contract on a folder. */
abstract class FilesProbeContract extends ProbeContract {
    @Override
    String settings() {
        return "{kind: files, path: landing, properties: {sample.bytes: 4096}}";
    }

    Path file(String path) throws IOException {
        Path file = folder.resolve("landing").resolve(path);
        Files.createDirectories(file.getParent());
        return file;
    }

    /** Without the tenant, which a folder gives. */
    static String select(List<Order> orders) {
        return orders.stream()
                .map(order -> "(%s, %s, %s, '%s')"
                        .formatted(
                                order.id(),
                                order.status() == null ? "NULL" : DuckSql.text(order.status()),
                                order.amount(),
                                order.placed()))
                .collect(Collectors.joining(
                        ", ",
                        "SELECT col0::BIGINT AS id, col1::VARCHAR AS status, col2::DECIMAL(10, 2) AS amount, col3::TIMESTAMP AS placed, col3::DATE AS due FROM (VALUES ",
                        ")"));
    }

    static Map<String, List<Order>> byTenant(List<Order> orders) {
        return orders.stream().collect(Collectors.groupingBy(Order::tenant));
    }
}
