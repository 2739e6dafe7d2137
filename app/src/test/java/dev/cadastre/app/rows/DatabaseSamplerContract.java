package dev.cadastre.app.rows;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.text.Json;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The contract on a database. */
abstract class DatabaseSamplerContract extends SamplerContract {
    final String database =
            "rows_" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);

    /** Who samples. */
    String user = "cadastre";

    int timeoutSeconds = 30;

    abstract String url();

    /** The statements that make a table of lines. */
    abstract List<String> create(String table, Set<String> parts);

    String password() {
        return setting("DATABASE_PASSWORD");
    }

    @Override
    String settings() {
        return Json.oneLine(Json.object()
                .with("kind", "jdbc")
                .with("url", url())
                .with("user", user)
                .with("password", password())
                .with("timeout", timeoutSeconds + "s"));
    }

    void execute(String... statements) throws Exception {
        try (Connection connection = DriverManager.getConnection(url(), "cadastre", password());
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    @Override
    void write(String table, List<Line> lines) throws Exception {
        execute(create(table, lines.stream().map(Line::part).collect(Collectors.toSet()))
                .toArray(String[]::new));
        List<String> inserts = new ArrayList<>();
        for (int from = 0; from < lines.size(); from += 5_000) {
            inserts.add(lines.subList(from, Math.min(lines.size(), from + 5_000)).stream()
                    .map(line -> "(" + line.id() + ", " + text(line.part()) + ", " + text(line.note()) + ")")
                    .collect(Collectors.joining(", ", "INSERT INTO " + table + " VALUES ", "")));
        }
        execute(inserts.toArray(String[]::new));
    }

    String text(@Nullable String text) {
        return text == null ? "NULL" : "'" + text.replace("'", "''") + "'";
    }

    @Override
    void spoil(String table) throws Exception {
        execute("DROP TABLE " + table);
    }

    @Test
    void saysWhenAViewGivesOnlyItsFirstRows() throws Exception {
        write("base", lines(0, 400, "a"));
        execute("CREATE VIEW pairs AS SELECT id FROM base CROSS JOIN (SELECT part AS other FROM base) AS others");

        Sample sample = sample("pairs", 20, 1);

        assertThat(sample.rows()).isEqualTo(20);
        assertThat(sample.ofRows()).isNull();
        assertThat(sample.extent()).startsWith("only the first");
    }

    @Test
    void findsNoRowInAnEmptyTable() throws Exception {
        execute(create("vacant", Set.of("a")).toArray(String[]::new));

        Sample sample = sample("vacant", 20, 1);

        assertThat(sample.ofRows()).isZero();
        assertThat(texts(sample, "note")).isEmpty();
    }

    /** Each column as {@code name=[values]}. */
    List<String> shown(String table) {
        return sample(table, 10, 1).columns().entrySet().stream()
                .map(column -> column.getKey().last() + "=" + column.getValue().texts())
                .toList();
    }

    static String setting(String name) {
        return requireNonNull(System.getenv("CADASTRE_TEST_" + name), "Run this under .ci/servers.");
    }
}
