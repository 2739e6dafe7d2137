package dev.cadastre.core.operating;

import dev.cadastre.core.finding.Place;
import dev.cadastre.core.governance.Declared;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.governance.Upstream;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.FixedLineage;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameIndex;
import dev.cadastre.core.name.NameSyntax;
import dev.cadastre.core.project.Project;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The edges under {@code upstream} and {@code consumers} in the files.
 *
 * @param consumers those that are no dataset of a source, such as dashboards
 */
public record DeclaredLineage(Lineage edges, Set<DatasetName> consumers) {
    private static final String PLAIN_CONSUMER = "consumer";

    public static DeclaredLineage of(Project project, Collection<TableFile> files, Set<DatasetName> names) {
        NameIndex index = new NameIndex(names);
        List<Derivation> derivations = new ArrayList<>();
        Set<DatasetName> consumers = new HashSet<>();
        for (TableFile file : files) {
            for (Upstream upstream : Upstream.of(file)) {
                derivations.add(declared(file.dataset(), inputs(upstream, file.dataset(), index), upstream.place()));
            }
            for (Declared<String> consumer : file.consumers()) {
                DatasetName name = consumerNamed(consumer.value());
                derivations.add(declared(name, List.of(file.dataset()), consumer.place()));
                if (!project.sources().containsKey(name.source())) {
                    consumers.add(name);
                }
            }
        }
        return new DeclaredLineage(new FixedLineage(derivations), consumers);
    }

    /** A consumer is free text, and needs a name for the graph all the same. */
    public static DatasetName consumerNamed(String text) {
        try {
            return DatasetName.parse(text);
        } catch (IllegalArgumentException notAName) {
            int colon = text.indexOf(':');
            return colon > 0 && colon < text.length() - 1
                    ? DatasetName.of(
                            text.substring(0, colon), text.substring(colon + 1).strip())
                    : DatasetName.of(PLAIN_CONSUMER, text);
        }
    }

    private static List<DatasetName> inputs(Upstream upstream, DatasetName reader, NameIndex names) {
        if (upstream.exact() != null) {
            return List.of(upstream.exact());
        }
        List<DatasetName> fitting = names.matching(upstream.pattern()).stream()
                .filter(name -> !name.equals(reader))
                .toList();
        if (!upstream.pattern().isExact()) {
            return fitting;
        }
        DatasetName beside = new DatasetName(
                reader.source(), NameSyntax.split(upstream.pattern().toString()));
        return fitting.isEmpty() || fitting.contains(beside) ? List.of(beside) : fitting;
    }

    private static Derivation declared(DatasetName output, List<DatasetName> inputs, Place place) {
        return new Derivation(output, inputs, Origin.DECLARED, place.file(), place, null, () -> ColumnLineage.UNKNOWN);
    }
}
