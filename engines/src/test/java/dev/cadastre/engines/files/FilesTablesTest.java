package dev.cadastre.engines.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.source.SourceKind;
import dev.cadastre.core.source.SourceSettings;
import dev.cadastre.sources.Sources;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FilesTablesTest extends FolderTestBase {
    @Test
    void theSourceIsNotListedAgainForEachFolder() {
        write("orders/1.csv", "id\n1\n");
        write("people/1.csv", "id\n1\n");
        try (FilesTables tables = tables()) {
            assertThat(tables.open(name("orders"))).isPresent();
            // A listing of the source would refuse this.
            write("day=1/1.csv", "id\n1\n");

            assertThat(tables.open(name("people"))).isPresent();
        }
    }

    @Test
    void aSingleFileIsReadAtItsPresentSize() {
        write("orders.csv", "id\n1\n");
        try (FilesTables tables = tables()) {
            assertThat(tables.open(name("orders"))).isPresent();
            write("orders.csv", "id,amount\n1,2\n");

            assertThat(tables.open(name("orders")).orElseThrow().columns()).containsExactly("id", "amount");
        }
    }

    private FilesTables tables() {
        return new Sources(Map.of(), false)
                .open(SourceSettings.of("drop", SourceKind.FILES, "default", properties), project, FilesTables::new);
    }
}
