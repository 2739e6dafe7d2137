package dev.cadastre.core.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The statements of lineage.txt, once for each dialect. */
final class Cases {
    record Case(Dialect dialect, String sql, String columns) {}

    private Cases() {}

    static List<Case> all() throws IOException {
        try (InputStream file = Objects.requireNonNull(Cases.class.getResourceAsStream("lineage.txt"))) {
            List<String> lines = new String(file.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .toList();
            List<Case> cases = new ArrayList<>();
            for (int index = 0; index < lines.size(); index += 2) {
                String[] halves = lines.get(index).split(": ", 2);
                for (Dialect dialect : Dialect.values()) {
                    if (halves[0].equals("ALL") || halves[0].contains(dialect.name())) {
                        cases.add(new Case(
                                dialect, halves[1], lines.get(index + 1).strip()));
                    }
                }
            }
            return cases;
        }
    }
}
