package dev.cadastre.core.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.name.DatasetName;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineFileTest {
    @Test
    void oneTooLargeToReadBackDoesNotReplaceTheOldOne(@TempDir Path folder) {
        Path file = folder.resolve("baseline.json");
        Accepted entry =
                new Accepted(Code.OWNER_MISSING, DatasetName.parse("lake:crm.t"), null, List.of(), null, false);
        BaselineFile.write(file, new Baseline(List.of(entry)), 1 << 20);

        assertThatThrownBy(() -> BaselineFile.write(file, new Baseline(Collections.nCopies(30_000, entry)), 1 << 20))
                .isInstanceOf(CadastreException.class)
                .hasMessageContaining("limit of 1 MiB");
        assertThat(BaselineFile.read(file).entries()).containsExactly(entry);
    }
}
