package dev.cadastre.core.source;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.filter.Filter;
import dev.cadastre.core.name.DatasetName;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An open catalog or database. It is safe to use from several threads. */
public interface Source extends AutoCloseable {
    /**
     * Reads every dataset in scope, and writes nothing to the source. A namespace or dataset that cannot be read
     * becomes a failure in the result, and the rest is still read.
     *
     * @param expected the datasets in scope that have a file. Where a listing can hide what a user may not see, those
     *     that it left out are asked for by name, so that "refused" is not taken for "gone"
     * @throws CadastreException when nothing at all can be read
     */
    Observation observe(Scope scope, Set<DatasetName> expected, Progress progress);

    /**
     * Reads what {@link #observe} does, with each dataset's technical facts, and hands them over one at a time. It
     * reads metadata, and the contents only of datasets whose version the listener does not know.
     *
     * @throws CadastreException when nothing more can be read. What was handed over until then stands
     */
    void scan(Scope scope, Set<DatasetName> expected, ScanListener listener, Progress progress);

    /**
     * The names in scope, with as little else read as the source allows.
     *
     * @throws CadastreException when nothing at all can be listed
     */
    default Roll names(Scope scope) {
        Observation seen = observe(scope, Set.of(), Progress.SILENT);
        return new Roll(seen.datasets().stream().map(ObservedDataset::name).toList(), seen.failures());
    }

    /**
     * One dataset by its exact name, without a listing where the source allows it. Null when there is none.
     *
     * @param before an earlier answer for this name, which comes back itself when the source shows that it still holds
     * @throws CadastreException when the source cannot say
     */
    default @Nullable Glimpse lookUp(DatasetName name, @Nullable Glimpse before) {
        Observation seen = observe(Scope.ofOnly(name), Set.of(name), Progress.SILENT);
        for (ReadFailure failure : seen.failures()) {
            if (failure.hides(name)) {
                throw new CadastreException(ErrorCode.SOURCE_UNREADABLE, failure.problem(), failure.remedy());
            }
        }
        return seen.datasets().isEmpty() ? null : new Glimpse(seen.datasets().get(0), null);
    }

    /**
     * A dataset's partitions, or those that a filter would open.
     *
     * @throws CadastreException when the dataset cannot be read, or the filter does not fit its columns
     */
    default Pruned partitions(DatasetName name, @Nullable Filter filter) {
        throw new CadastreException(
                ErrorCode.USAGE,
                "The source of " + name + " keeps no partitions that a filter could prune.",
                "Use `cadastre describe` for its size.");
    }

    /** What a subject's next version must keep to; null where the source sets no such rule. */
    default @Nullable CompatibilityLevel compatibilityLevel(DatasetName name) {
        return null;
    }

    /** A subject's latest version, or all of them with the newest first. A table has none. */
    default List<SchemaVersion> versions(DatasetName name, boolean all) {
        return List.of();
    }

    /** Whether this source has a place for such a text. {@link #update} is given no other change. */
    default boolean canHold(ObservedDataset dataset, Change change) {
        return true;
    }

    /**
     * Loads the dataset afresh, asks the planner what to change, and commits that at once, or nothing when there is no
     * change. When another writer gets in between, it starts over from the loading.
     *
     * @return the changes that were committed
     * @throws CadastreException when the commit failed, or its outcome is unknown
     */
    List<Change> update(DatasetName name, Function<ObservedDataset, List<Change>> planner);

    @Override
    void close();
}
