package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.Test;

class WordSearchTest extends LakeTestBase {
    @Test
    void theExactNameComesFirstThenNamesThenContents() {
        create(TableIdentifier.of("a", "orders"), "line_id");
        create(TableIdentifier.of("b", "InvoiceLine"), "id");
        create(TableIdentifier.of("c", "line"), "id");
        project.run("scan").expect(0);

        assertThat(found("LINE")).containsExactly("lake:c.line", "lake:b.InvoiceLine", "lake:a.orders");
        assertThat(found("line", "--column", "id")).containsExactly("lake:c.line", "lake:b.InvoiceLine");
        assertThat(found("sign-in", "each", "country")).containsExactly("lake:crm.learners");
        assertThat(found("sign-in orders")).isEmpty();
    }

    @Test
    void beforeAnyScanTheFilesAreSearchedAndItSaysSo() {
        assertThat(project.run("search", "address").expect(0).out())
                .contains("lake:crm.learners", "email", "Only the files were searched");
        assertThat(project.run("search").expect(2).err()).contains("nothing to search for");
    }

    private List<String> found(String... words) {
        return project
                .json(Stream.concat(Stream.of("search"), Stream.of(words)).toArray(String[]::new))
                .list("results")
                .stream()
                .map(hit -> hit.get("dataset").asText())
                .toList();
    }
}
