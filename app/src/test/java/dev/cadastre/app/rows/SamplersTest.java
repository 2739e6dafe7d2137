package dev.cadastre.app.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.Sampler;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.source.ObservedDataset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SamplersTest {
    private static final ObservedDataset SUBJECT = new ObservedDataset(
            DatasetName.of("data", "orders"),
            ObservedDataset.Kind.TABLE,
            null,
            new Schema(List.of()),
            null,
            null,
            null);

    @Test
    void asksARegistryForNothing(@TempDir Path folder) {
        String settings = "{version: 1, sources: {data: {kind: schema-registry, url: '${NOT_SET}'}}}";

        try (Sampler sampler = Samplers.open(Project.parse(folder, settings.getBytes(UTF_8)), Map.of())) {
            assertThat(sampler.sample(SUBJECT, 10, 1)).isEqualTo(Sample.NONE);
        }
    }
}
