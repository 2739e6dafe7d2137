package dev.cadastre.core.changed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.governance.GovernanceFormats;
import dev.cadastre.core.governance.Inheritable;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.governance.TableFiles;
import dev.cadastre.core.governance.TableIds;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.shape.Faults;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoweringRuleTest {
    @Test
    void eachMovedFileIsHeldToItsOwnPastAmongOthersWithTheSameColumns() {
        List<TableFile> before =
                List.of(file("old.firms", "public", "id", "name"), file("old.people", "personal", "id", "name"));

        assertThat(lowered(before, file("new.firms", "public", "id", "name"))).isEmpty();
        assertThat(lowered(before, file("new.people", "public", "id", "name"))).containsExactly("id", "name");
    }

    @Test
    void aMovedFileMustShareHalfOfItsColumns() {
        List<TableFile> before = List.of(file("old.people", "personal", "a", "b", "c"));

        assertThat(lowered(before, file("new.t", "public", "a", "b", "x", "y"))).containsExactly("a", "b");
        assertThat(lowered(before, file("new.t", "public", "a", "b", "x", "y", "z")))
                .isEmpty();
    }

    private static List<String> lowered(List<TableFile> before, TableFile now) {
        return LoweringRule.check(before, List.of(now)).stream()
                .map(finding -> String.valueOf(finding.column()))
                .toList();
    }

    private static TableFile file(String table, String level, String... columns) {
        StringBuilder text = new StringBuilder("version: 1\ncolumns:\n");
        for (String column : columns) {
            text.append("  - {name: " + column + ", classification: " + level + "}\n");
        }
        DatasetName dataset = DatasetName.parse("lake:" + table);
        Faults faults = new Faults(table + ".yaml", dataset);
        return TableFiles.bind(
                dataset,
                GovernanceFormats.TABLE.parse(text.toString().getBytes(UTF_8), faults),
                Inheritable.NONE,
                TableIds.NONE,
                faults);
    }
}
