package dev.cadastre.core.baseline;

import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.name.DatasetName;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one check looked at and found. One baseline serves checks with the store and without it.
 *
 * @param unrun the rules that were off, or could not run in full
 * @param withoutStore for a check that read the store, what it would otherwise have found
 */
public record Checked(
        Estate estate,
        List<Finding> findings,
        Set<Code> unrun,
        @Nullable Supplier<List<Finding>> withoutStore) {
    List<Finding> plainFindings() {
        return withoutStore == null ? findings : withoutStore.get();
    }

    boolean includes(DatasetName dataset) {
        return estate.selection().contains(dataset)
                && !estate.isUnread(dataset)
                && !estate.governance().isInDoubt(dataset);
    }

    /** Whether the entry's finding would have been made, were it still true. */
    boolean tested(Accepted entry) {
        return includes(entry.dataset())
                && !unrun.contains(entry.code())
                && (withoutStore != null || !entry.observed());
    }
}
