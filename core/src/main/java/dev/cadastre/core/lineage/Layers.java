package dev.cadastre.core.lineage;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Several lineages as one. Where two know a dataset's columns, the earlier counts. */
public record Layers(List<Lineage> layers) implements Lineage {
    public static Layers of(Lineage... layers) {
        return new Layers(List.of(layers));
    }

    @Override
    public List<Derivation> into(DatasetName output) {
        List<Derivation> all = new ArrayList<>();
        layers.forEach(layer -> all.addAll(layer.into(output)));
        return all;
    }

    @Override
    public List<Derivation> outOf(DatasetName input) {
        List<Derivation> all = new ArrayList<>();
        layers.forEach(layer -> all.addAll(layer.outOf(input)));
        return all;
    }

    /** This copies every name. To ask about one, use {@link #has}. */
    @Override
    public Set<DatasetName> datasets() {
        Set<DatasetName> all = new HashSet<>();
        layers.forEach(layer -> all.addAll(layer.datasets()));
        return all;
    }

    @Override
    public @Nullable DatasetName alsoKnownAs(DatasetName typed) {
        return layers.stream()
                .flatMap(layer -> Stream.ofNullable(layer.alsoKnownAs(typed)))
                .findFirst()
                .orElse(null);
    }

    public boolean has(DatasetName dataset) {
        return layers.stream().anyMatch(layer -> layer.datasets().contains(dataset));
    }

    @Override
    public @Nullable Schema schemaOf(DatasetName dataset) {
        for (Lineage layer : layers) {
            Schema schema = layer.schemaOf(dataset);
            if (schema != null) {
                return schema;
            }
        }
        return null;
    }
}
