package dev.cadastre.sources.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.governance.QualityRule;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.quality.RowProbe;
import dev.cadastre.core.quality.RuleProbe;
import dev.cadastre.core.source.Progress;
import dev.cadastre.sources.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stands for a database whose driver is in plugins/. */
class H2RulesTest {
    @TempDir
    Path folder;

    @Test
    void runsEveryRuleButAQueryOfTheUsers() throws Exception {
        String url = "jdbc:h2:" + folder.resolve("shop");
        try (Session session = new Session(DriverManager.getConnection(url))) {
            session.execute("CREATE TABLE T (ID BIGINT, TENANT VARCHAR(9), AT TIMESTAMP WITH TIME ZONE)");
            session.execute(
                    "INSERT INTO T VALUES (1, 'a', '2026-11-10 12:30:00+01'), (1, NULL, NULL), (1, NULL, NULL), (2, 'b', '2026-11-01 00:00:00+00')");
        }
        Path file = Files.createDirectories(folder.resolve("governance/shop/PUBLIC"))
                .resolve("T.yaml");
        Files.writeString(file, """
                quality:
                  - {rule: unique, columns: [ID, TENANT]}
                  - {rule: accepted_values, column: TENANT, values: [a]}
                  - {rule: row_count, min: 1, group_by: TENANT, window: {column: AT, last: 1h}}
                  - {rule: sql, sql: SELECT 1}
                """);
        Project project = Project.parse(folder, ("sources: {shop: {kind: jdbc, url: '" + url + "'}}").getBytes(UTF_8));
        Sources sources = new Sources(Map.of(), false);
        DatasetName name = DatasetName.parse("shop:PUBLIC.T");
        try (Connections connections = new Connections(project, sources);
                RowProbe probe =
                        new RuleProbe(source -> sources.open(project.source(source), folder, JdbcRows::new), other -> {
                            throw new AssertionError(other);
                        })) {
            Estate estate = Estate.survey(connections, Selection.EVERYTHING, Progress.SILENT);
            List<QualityRule> rules =
                    estate.governance().files().get(name).settings().promises().quality();
            assertThat(probe.test(
                            estate.observed().get(name),
                            rules,
                            column -> true,
                            ZoneOffset.UTC,
                            Instant.parse("2026-11-10T12:00:00Z")))
                    .map(Reading::evidence)
                    .satisfiesExactly(
                            unique -> assertThat(unique).startsWith("1 of 4 rows repeats"),
                            accepted -> assertThat(accepted).startsWith("1 of 4 rows has"),
                            count -> assertThat(count).endsWith("1 of 2 groups: \"b\" with 0 rows."),
                            query -> assertThat(query).contains("Put the query in a view"));
        }
    }
}
