package dev.cadastre.app.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class DeltaProbeTest extends FilesProbeContract {
    private static final Map<String, String> TYPES = new TreeMap<>(Map.of(
            "id",
            "long",
            "tenant",
            "string",
            "status",
            "string",
            "amount",
            "decimal(10,2)",
            "placed",
            "timestamp",
            "due",
            "date",
            "added",
            "string"));

    private String mapping = "name";

    @Override
    void write(String table, List<Order> orders) throws Exception {
        List<Object> fields = new ArrayList<>();
        TYPES.forEach((name, type) -> fields.add(Map.of(
                "name",
                name,
                "type",
                type,
                "nullable",
                true,
                "metadata",
                Map.of(
                        "delta.columnMapping.id",
                        fields.size() + 1,
                        "delta.columnMapping.physicalName",
                        stored(name)))));
        List<Object> log = new ArrayList<>(List.of(
                Map.of("protocol", Map.of("minReaderVersion", 2, "minWriterVersion", 5)),
                Map.of(
                        "metaData",
                        Map.of(
                                "id", table,
                                "format", Map.of("provider", "parquet", "options", Map.of()),
                                "schemaString", Json.oneLine(Map.of("type", "struct", "fields", fields)),
                                "partitionColumns", List.of("tenant"),
                                "configuration", Map.of("delta.columnMapping.mode", mapping)))));
        for (Map.Entry<String, List<Order>> part : byTenant(orders).entrySet()) {
            Path file = file(table + "/" + part.getKey() + ".parquet");
            FilesSamplerContract.copy(
                    "SELECT COLUMNS('.*') AS '" + stored("\\0") + "' FROM (" + select(part.getValue()) + ")", file, "");
            log.add(Map.of(
                    "add",
                    Map.of(
                            "path",
                            part.getKey() + ".parquet",
                            "partitionValues",
                            Map.of(stored("tenant"), part.getKey()),
                            "size",
                            Files.size(file),
                            "modificationTime",
                            0,
                            "dataChange",
                            true)));
        }
        Files.write(
                file(table + "/_delta_log/" + "0".repeat(20) + ".json"),
                log.stream().map(Json::oneLine).toList());
    }

    private String stored(String column) {
        return mapping.equals("none") ? column : "col-" + column;
    }

    @Test
    void readsOnlyTheFilesInTheLog() throws Exception {
        mapping = "none";
        write("orders", ORDERS);
        Files.copy(file("orders/acme.parquet"), file("orders/removed.parquet"));
        assertThat(results("{rule: row_count, max: 3, group_by: tenant}", "{rule: not_null, column: added}"))
                .containsExactly("KEPT 6", "BROKEN 6");
    }
}
