package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineFilesTest extends PipelineTestBase {
    private static final String LEAK = "CREATE TABLE marts.audience AS SELECT email FROM crm.learners";

    @BeforeEach
    void planAudience() {
        planned("audience", "email internal");
    }

    @Test
    void aFileAsWindowsSavesItIsRead() throws IOException {
        Files.createDirectories(project.folder.resolve("pipelines/nightly"));
        Files.write(
                project.folder.resolve("pipelines/nightly/My Audience.SQL"),
                ("-- Note\r\n" + LEAK + ";\r\n").getBytes(StandardCharsets.UTF_16));

        assertThat(project.json("check").sentences())
                .singleElement()
                .asString()
                .contains("(pipelines/nightly/My Audience.SQL)");
    }

    @Test
    void whatIsNoPipelineIsNamedWithItsLine() {
        project.write("pipelines/a.sql", "DROP TABLE marts.audience;\n\n" + LEAK);
        project.write("pipelines/b.sql", "\nSELECT 1");
        project.write("pipelines/c.sql", "-- dialect: sprak\n" + LEAK);
        project.write("pipelines/off.sql", "-- " + LEAK);
        project.write("pipelines/.draft.sql", "SELECT 1");
        project.write("pipelines/README.md", "Notes");

        assertThat(project.json("validate").expect(1).sentences())
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("pipelines/a.sql:3 A second statement starts here"),
                        second -> assertThat(second)
                                .startsWith("pipelines/b.sql:2 The statement fills no table from a query."),
                        third -> assertThat(third)
                                .startsWith("pipelines/c.sql:1 There is no dialect")
                                .contains("spark"));
        assertThat(project.check()).containsOnly("file-invalid");
    }

    @Test
    void theDialectComesFromTheFileOrTheSettings() {
        // In Spark double quotes make a string, and elsewhere a name.
        String quoted = "CREATE TABLE marts.audience AS SELECT \"email\" AS email FROM crm.learners";
        project.write("pipelines/a.sql", quoted);
        assertThat(findings()).containsExactly("classification-too-weak audience email");

        project.append("cadastre.yaml", "pipelines: {dialect: spark}\n");
        assertThat(findings()).isEmpty();

        project.write("pipelines/a.sql", "-- Dialect: Trino\n" + quoted);
        assertThat(findings()).containsExactly("classification-too-weak audience email");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lake.crm.learners", "iceberg.crm.learners", "spark_catalog.crm.learners", "learners"})
    void anInputIsFoundHoweverTheEngineNamesIt(String input) {
        project.append("cadastre.yaml", "    aliases: [{namespace: \"trino://trino:8080\", prefix: \"iceberg.\"}]\n");
        project.write("pipelines/a.sql", "CREATE TABLE iceberg.marts.audience AS SELECT email FROM " + input);

        assertThat(findings()).containsExactly("classification-too-weak audience email");
    }

    @Test
    void aMisspeltSourceIsASettingsFault() {
        project.append("cadastre.yaml", "pipelines: {source: laek}\n");

        assertThat(project.json("validate").sentences())
                .singleElement()
                .asString()
                .contains("no source named", "Did you mean lake?");
    }
}
