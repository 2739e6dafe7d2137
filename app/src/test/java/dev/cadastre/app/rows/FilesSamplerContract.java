package dev.cadastre.app.rows;

import dev.cadastre.core.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The contract on a folder. */
abstract class FilesSamplerContract extends SamplerContract {
    @Override
    String settings() {
        return "{kind: files, path: landing}";
    }

    Path file(String path) throws IOException {
        Path file = folder.resolve("landing").resolve(path);
        Files.createDirectories(file.getParent());
        return file;
    }

    @Override
    void spoil(String table) throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("landing"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!file.toString().contains("_delta_log")) {
                    Files.writeString(file, MARKER + "\0" + MARKER.repeat(1_000));
                }
            }
        }
    }

    static Map<String, List<Line>> byPart(List<Line> lines) {
        return lines.stream().collect(Collectors.groupingBy(Line::part));
    }

    /** As Parquet, by DuckDB. */
    void writeLines(List<Line> lines, Path file, String columns, String options) throws Exception {
        Path json = folder.resolve("lines.json");
        Files.write(
                json,
                lines.stream()
                        .map(line ->
                                Json.oneLine(Json.object().with("id", line.id()).with("note", line.note())))
                        .toList());
        copy(
                "SELECT " + columns + " FROM read_json('" + json + "', columns = {id: 'BIGINT', note: 'VARCHAR'})",
                file,
                options);
    }

    static void copy(String query, Path file, String options) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", settings);
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + file + "' (ROW_GROUP_SIZE 20000" + options + ")");
        }
    }
}
