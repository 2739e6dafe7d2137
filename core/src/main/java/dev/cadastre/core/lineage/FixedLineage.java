package dev.cadastre.core.lineage;

import dev.cadastre.core.name.DatasetName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Derivations that are all known beforehand. */
public final class FixedLineage implements Lineage {
    public static final Lineage NONE = new FixedLineage(List.of());

    private final Map<DatasetName, List<Derivation>> byOutput = new HashMap<>();
    private final Map<DatasetName, List<Derivation>> byInput = new HashMap<>();
    private final Set<DatasetName> datasets = new HashSet<>();

    public FixedLineage(Collection<Derivation> derivations) {
        for (Derivation derivation : derivations) {
            byOutput.computeIfAbsent(derivation.output(), unused -> new ArrayList<>(1))
                    .add(derivation);
            derivation
                    .inputs()
                    .forEach(input -> byInput.computeIfAbsent(input, unused -> new ArrayList<>(1))
                            .add(derivation));
        }
        datasets.addAll(byOutput.keySet());
        datasets.addAll(byInput.keySet());
    }

    @Override
    public List<Derivation> into(DatasetName output) {
        return byOutput.getOrDefault(output, List.of());
    }

    @Override
    public List<Derivation> outOf(DatasetName input) {
        return byInput.getOrDefault(input, List.of());
    }

    @Override
    public Set<DatasetName> datasets() {
        return datasets;
    }
}
