package dev.cadastre.core.source;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The datasets that a command looks at.
 *
 * @param include the source's own patterns; none means everything
 * @param exclude the source's own patterns, which win over the others
 * @param selection the datasets and namespaces that the user asked for; none means everything
 * @param only set when one dataset is all that is wanted, so that a source can spare itself the work on the others
 */
public record Scope(
        List<NamePattern> include,
        List<NamePattern> exclude,
        List<NamePattern> selection,
        @Nullable DatasetName only) {
    public static final Scope EVERYTHING = new Scope(List.of(), List.of(), List.of());

    /** With more names than this in a selection, matching each dataset against them costs more than reading the whole source. */
    public static final int MOST_NAMED = 200;

    public Scope(List<NamePattern> include, List<NamePattern> exclude, List<NamePattern> selection) {
        this(include, exclude, selection, null);
    }

    public static Scope ofOnly(DatasetName dataset) {
        return new Scope(List.of(NamePattern.of(dataset)), List.of(), List.of(), dataset);
    }

    public boolean contains(DatasetName name) {
        return (include.isEmpty() || include.stream().anyMatch(pattern -> pattern.matches(name)))
                && (exclude.isEmpty() || exclude.stream().noneMatch(pattern -> pattern.matches(name)))
                && (selection.isEmpty() || selection.stream().anyMatch(pattern -> pattern.matchesOrContains(name)));
    }

    /** False when nothing in the namespace is of interest, so that it need not be listed at all. */
    public boolean reaches(List<String> namespace) {
        return (include.isEmpty() || include.stream().anyMatch(pattern -> pattern.mayMatchInside(namespace)))
                && exclude.stream().noneMatch(pattern -> pattern.matchesAllInside(namespace))
                && (selection.isEmpty() || selection.stream().anyMatch(pattern -> pattern.mayMatchInside(namespace)));
    }
}
