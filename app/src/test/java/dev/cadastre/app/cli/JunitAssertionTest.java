package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.junit.Cadastre;
import java.nio.file.Path;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.Test;

class JunitAssertionTest extends LakeTestBase {
    @Test
    void itPassesACleanProjectWritesNothingAndFailsWithTheFindings() {
        learners().updateSchema().updateColumnDoc("email", "Only a warning.").commit();
        Cadastre.assertNoFindings(project.folder);
        assertThat(project.has(".cadastre")).isFalse();

        learners().updateSchema().renameColumn("email", "contact").commit();

        assertThatThrownBy(() -> Cadastre.assertNoFindings(project.folder))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("1 error", FILE + ":13: error[column-renamed]", "Fix: ");
    }

    @Test
    void aSourceThatCannotBeReadFailsIt() {
        project.edit("cadastre.yaml", "catalog.db", "${LAKE_FILE}");

        assertThatThrownBy(() -> Cadastre.assertNoFindings(project.folder))
                .hasMessageContainingAll("incomplete", "LAKE_FILE");
        Cadastre.project(project.folder).withVariable("LAKE_FILE", "catalog.db").assertNoFindings();
    }

    @Test
    void theOperatingModelFailsItOnceAProjectAsks() {
        project.append(FILE, "tier: gold\n");
        Cadastre.assertNoFindings(project.folder);

        project.append("cadastre.yaml", "rules: {gold-incomplete: error}\n");
        assertThatThrownBy(() -> Cadastre.assertNoFindings(project.folder))
                .hasMessageContainingAll("error[gold-incomplete]", "states no grain");
    }

    @Test
    void itCanBeNarrowed() {
        recreateReordered();
        create(TableIdentifier.of("other", "t"), "x");
        Cadastre check = Cadastre.project(project.folder);

        check.only("crm").matchingByName().assertNoFindings();
        assertThatThrownBy(check.only("crm")::assertNoFindings).hasMessageContaining("ids-reassigned");
        assertThatThrownBy(check.withBaseline(Path.of("b.json"))::assertNoFindings)
                .hasMessageContaining("b.json does not exist");

        project.run("check", "--baseline", "b.json");
        check.withBaseline(Path.of("b.json")).assertNoFindings();
    }
}
