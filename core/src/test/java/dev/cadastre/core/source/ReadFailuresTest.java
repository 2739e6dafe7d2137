package dev.cadastre.core.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.name.DatasetName;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadFailuresTest {
    @Test
    void aDatasetIsHiddenByItsOwnFailureAndThoseAroundIt() {
        ReadFailures failures = new ReadFailures();
        List.of(
                        ReadFailure.ofSource("lake", "source", ""),
                        ReadFailure.ofSource("wh", "other source", ""),
                        ReadFailure.ofNamespace("lake", List.of("crm"), "namespace", ""),
                        ReadFailure.ofNamespace("lake", List.of("crm", "a"), "namespace of its name", ""),
                        ReadFailure.ofDataset(DatasetName.of("lake", "crm"), "table named as its namespace", ""),
                        ReadFailure.ofDataset(DatasetName.of("lake", "crm", "a"), "own", ""),
                        ReadFailure.ofDataset(DatasetName.of("lake", "crm", "b"), "neighbour", ""))
                .forEach(failures::add);

        assertThat(failures.hiding(DatasetName.of("lake", "crm", "a")))
                .extracting(ReadFailure::problem)
                .containsExactly("source", "namespace", "own");
        assertThat(failures.hides(DatasetName.of("wh", "crm", "a"))).isTrue();
        assertThat(failures.hides(DatasetName.of("shop", "crm", "a"))).isFalse();
    }
}
