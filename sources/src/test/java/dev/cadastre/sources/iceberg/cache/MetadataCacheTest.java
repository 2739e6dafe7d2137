package dev.cadastre.sources.iceberg.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Scope;
import dev.cadastre.core.source.SourceKind;
import dev.cadastre.core.source.SourceSettings;
import dev.cadastre.core.source.ViewText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetadataCacheTest {
    private static final SourceSettings SOURCE = SourceSettings.iceberg("../lake", "default", Map.of());
    private static final Stamp STAMP = new Stamp("file:///t/1.metadata.json", 10, -20);

    @TempDir
    Path project;

    @Test
    void givesBackExactlyWhatItWasGivenUnderTheSameSettings() {
        DataType struct =
                new DataType.Struct(List.of(new Field(300, "名前", new DataType.Primitive("fixed[2]"), true, "")));
        DataType nested = new DataType.MapOf(new DataType.Primitive("string"), new DataType.ListOf(struct));
        ObservedDataset dataset = new ObservedDataset(
                DatasetName.of(SOURCE.name(), "é", "t"),
                ObservedDataset.Kind.VIEW,
                null,
                new Schema(List.of(new Field(1, "m", nested, false, "half " + (char) 0xD83D))),
                "😀?",
                "team",
                null,
                new ViewText("select 名前 from t", "spark", List.of("é", "")));
        MetadataCache first = loaded(SOURCE);
        first.put(dataset, STAMP);
        first.save(Scope.EVERYTHING);

        assertThat(loaded(SOURCE).get(dataset.name(), STAMP)).contains(dataset);
        assertThat(loaded(SOURCE).get(dataset.name(), new Stamp(STAMP.location(), 10, 21)))
                .isEmpty();
        SourceSettings renamed = new SourceSettings(
                SOURCE.name(),
                SourceKind.ICEBERG,
                "default",
                Map.of(),
                List.of(),
                List.of(),
                "team",
                "domain",
                Duration.ZERO,
                1);
        assertThat(loaded(renamed).get(dataset.name(), STAMP)).isEmpty();

        loaded(SOURCE).save(Scope.EVERYTHING);
        assertThat(loaded(SOURCE).get(dataset.name(), STAMP))
                .as("after a run that did not see it")
                .isEmpty();
    }

    @Test
    void trustsOnlyARemoteNameThatIsNeverUsedTwice() {
        String unique = "s3://lake/t/00001-9c1e5c1a-0000-4000-8000-0123456789ab.metadata.json";

        assertThat(Stamp.ofRemote(unique)).isNotNull();
        assertThat(Stamp.ofRemote(unique + "?sig=abc")).isNull();
        assertThat(Stamp.ofRemote("s3://lake/t/v1.metadata.json")).isNull();
    }

    private MetadataCache loaded(SourceSettings source) {
        MetadataCache cache = new MetadataCache(project, source);
        cache.load();
        return cache;
    }
}
