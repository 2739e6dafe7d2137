package dev.cadastre.core.governance;

import dev.cadastre.core.name.ColumnPath;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One item under {@code columns}.
 *
 * @param index its position among the file's entries
 * @param laterNames the names that it may also have, from its own {@code renaming_to} or that of a struct around it
 * @param planned set on it, on a struct around it, or on the table
 * @param dropped set on it, or on a struct around it
 * @param resolvesThrough the table that turns this pseudonymous ID into a person, as typed
 * @param tags each a word, or {@code key=value}
 * @param reviewedAgainst the fingerprint of the column when its description was approved
 */
public record ColumnEntry(
        int index,
        @Nullable Integer id,
        ColumnPath name,
        List<ColumnPath> laterNames,
        @Nullable String type,
        @Nullable Classification classification,
        @Nullable String description,
        boolean planned,
        boolean dropped,
        boolean pending,

        @Nullable Lowered lowered,
        Release release,
        Provenance provenance,
        @Nullable String valueClass,
        List<String> tags,
        @Nullable String resolvesThrough,
        @Nullable String reviewedAgainst,
        Lines lines) {

    // Each renamed struct around a field doubles its names, so there has to be a bound.
    private static final int MOST_NAMES = 64;

    /** Where the entry's keys stand. An absent key has the entry's first line. */
    public record Lines(int entry, int name, int type, int classification, int description, int resolvesThrough) {
        // Written out because the generated pair is linked at run time, which a short process pays for.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Lines lines
                    && entry == lines.entry
                    && name == lines.name
                    && type == lines.type
                    && classification == lines.classification
                    && description == lines.description
                    && resolvesThrough == lines.resolvesThrough;
        }

        @Override
        public int hashCode() {
            return (((entry * 31 + name) * 31 + type) * 31 + classification) * 31 + description;
        }
    }

    /** A reviewer's reason for a level below {@code from}. */
    public record Lowered(Classification from, String because) {}

    public boolean answersTo(ColumnPath path) {
        return name.equals(path) || laterNames.contains(path);
    }

    /** Whether a person has classified it. */
    public boolean isReviewed() {
        return classification != null && !pending;
    }

    /** This entry, as one that has met its field. */
    public ColumnEntry unplanned() {
        return with(laterNames, false, dropped);
    }

    ColumnEntry inside(ColumnEntry outer) {
        List<ColumnPath> later = new ArrayList<>(laterNames);
        for (ColumnPath renamedOuter : outer.laterNames) {
            Stream.concat(Stream.of(name), laterNames.stream())
                    .limit(MOST_NAMES)
                    .forEach(path -> later.add(path.moved(outer.name, renamedOuter)));
        }
        return with(later, planned || (outer.planned && id == null), dropped || outer.dropped);
    }

    private ColumnEntry with(List<ColumnPath> later, boolean isPlanned, boolean isDropped) {
        return new ColumnEntry(
                index,
                id,
                name,
                later,
                type,
                classification,
                description,
                isPlanned,
                isDropped,
                pending,
                lowered,
                release,
                provenance,
                valueClass,
                tags,
                resolvesThrough,
                reviewedAgainst,
                lines);
    }
}
