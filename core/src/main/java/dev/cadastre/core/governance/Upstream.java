package dev.cadastre.core.governance;

import dev.cadastre.core.finding.Place;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.text.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One name under a table's {@code upstream}.
 *
 * @param exact the dataset, when it is written with its source and without a star
 */
public record Upstream(NamePattern pattern, @Nullable DatasetName exact, Place place) {
    public static List<Upstream> of(TableFile file) {
        return file.upstream().stream().map(Upstream::of).toList();
    }

    private static Upstream of(Declared<String> declared) {
        NamePattern pattern = NamePattern.parse(declared.value());
        try {
            return new Upstream(
                    pattern, pattern.isExact() ? DatasetName.parse(declared.value()) : null, declared.place());
        } catch (IllegalArgumentException withoutSource) {
            return new Upstream(pattern, null, declared.place());
        }
    }

    public List<DatasetName> among(Set<DatasetName> names) {
        if (exact != null) {
            return names.contains(exact) ? List.of(exact) : List.of();
        }
        return names.stream().filter(pattern::matches).sorted().toList();
    }

    /** The same table in the source that was probably meant, when the one written is none of the project's. */
    public Optional<DatasetName> respelt(Home project) {
        DatasetName name = exact;
        return name == null || project.sourceNames().contains(name.source())
                ? Optional.empty()
                : Spelling.nearest(name.source(), project.sourceNames())
                        .map(source -> new DatasetName(source, name.path()));
    }
}
