package dev.cadastre.app.rows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
}
