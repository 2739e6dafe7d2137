package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportDetectionsTest extends LakeTestBase {
    private static final String HEADINGS =
            "catalog_name,schema_name,table_name,column_name,class_tag,samples,confidence,frequency\n";
    private static final String SSN =
            "main,crm,learners,country,class.us_ssn,\"[\"\"zqmarker\"\",\"\"b\"\"]\",HIGH,0.87\n";

    @Test
    void anImportHoldsTheFilesToItAndKeepsNoSample() throws IOException {
        Result result = load(HEADINGS + SSN + "main,CRM,Learners,EMAIL,class.email_address,[],LOW,\n")
                .expect(0);
        assertThat(result.out()).contains("Imported 2 detections for 1 dataset");
        assertThat(project.check("--observed")).containsExactly("classification-too-weak country");
        assertThat(project.json("detect").expect(1).out()).contains("\"detector\": \"databricks\"", "\"share\": 0.87");
        try (Stream<Path> files = Files.walk(project.folder.resolve(".cadastre"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain("zqmarker");
            }
        }
        load(HEADINGS + "main,crm,learners,country,null,null,null,null\n").expect(0);
        assertThat(project.check("--observed")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dataset;column;class;confidence\r\nlake:crm.learners;country;health;0,8\r\n",
                "Dataset,Column,Class,Level\ncrm.learners,country,visa_status,Sensitive\n",
                "[{\"dataset\": \"lake:crm.learners\", \"column\": \"country\", \"class\": \"card\"}]",
                "{\"schema_name\": \"crm\", \"table_name\": \"learners\", \"column_name\": \"country\", \"class_tag\": \"class.name\", \"samples\": [\"x\"]}\n",
                HEADINGS + "main,crm,learners,country,class.us_ssn,\"[\\\"a\\\",\\\"b\\\"]\",HIGH,0.87\n"
            })
    void everyFormIsRead(String export) {
        load(export).expect(0);
        assertThat(project.check("--observed")).containsExactly("classification-too-weak country");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADINGS + SSN + "main,crm,learners,email,class.name,[zqmarker,zqmarker],HIGH,1\n",
                HEADINGS + SSN + "main,crm,learners,email,class.name,[],zqmarker,1\n",
                HEADINGS + SSN + "main,crm,learners,email,class.name,\"zqmarker\n",
                SSN,
                "[{\"samples\": [zqmarker]}]",
                "{\"samples\": [\"zqmarker\""
            })
    void aBrokenFileChangesNothingAndEchoesNoSample(String export) {
        Result result = load(export).expect(2);
        assertThat(result.out() + result.err()).contains("export.csv:").doesNotContain("zqmarker");
        assertThat(project.check("--observed")).isEmpty();
    }

    @Test
    void whatIsUnknownIsReported() {
        String unknown =
                "main,crm,gone,a,class.name,[],HIGH,1\nmain,crm,learners,gone,class.name,[],HIGH,1\nmain,crm,learners,email,class.novel,[],HIGH,1\n";
        assertThat(load(HEADINGS + SSN + unknown).expect(0).out())
                .contains(
                        "export.csv:3: skipped: No dataset fits \"main.crm.gone\"",
                        "has no column \"gone\"",
                        "\"class.novel\" is unknown",
                        "skipped 3 rows");
        assertThat(load(HEADINGS + unknown).expect(2).err()).contains("No row of export.csv could be imported.");
        assertThat(project.check("--observed")).containsExactly("classification-too-weak country");
    }

    @Test
    void twoCatalogsNeedAChoice() {
        assertThat(load(HEADINGS + SSN + "dev,crm,learners,learner_id,class.name,[],HIGH,1\n")
                        .expect(2)
                        .err())
                .contains("--catalog");
        project.run("import", "detections", "export.csv", "--catalog", "main", "--source", "lake")
                .expect(0);
        assertThat(project.check("--observed")).containsExactly("classification-too-weak country");
    }

    @Test
    void resultsFollowRenames() {
        load(HEADINGS + SSN).expect(0);
        learners().updateSchema().renameColumn("country", "origin").commit();
        catalog.renameTable(LEARNERS, TableIdentifier.of("crm", "people"));
        project.write("governance/lake/crm/people.yaml", project.read(FILE).replace("name: country", "name: origin"));
        project.delete(FILE);
        assertThat(project.check("--observed")).containsExactly("classification-too-weak origin");
    }

    @Test
    void resultsDoNotPassToANewColumnWithTheSameName() {
        load(HEADINGS + SSN).expect(0);
        learners().updateSchema().deleteColumn("country").commit();
        learners().updateSchema().addColumn("country", STRING).commit();
        project.edit(FILE, "id: 3", "id: 4");
        assertThat(project.check("--observed")).isEmpty();
    }

    @Test
    void resultsDoNotPassToAnotherColumnWithTheSameId() {
        load(HEADINGS + SSN).expect(0);
        recreateReordered();
        assertThat(project.check("--observed", "--match-by", "name"))
                .containsExactly("classification-too-weak country");
    }

    private Result load(String export) {
        project.write("export.csv", export);
        return project.run("import", "detections", "export.csv");
    }
}
