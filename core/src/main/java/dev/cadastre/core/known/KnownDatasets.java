package dev.cadastre.core.known;

import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.inventory.StoredSchema;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.support.Lazy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Known datasets by name. It never changes, and any thread may use it. */
public final class KnownDatasets {
    private final Map<DatasetName, KnownDataset> byName = new HashMap<>();
    private final Map<DatasetName, Recorded> recorded = new HashMap<>();
    private final Supplier<CaseBlindNames> caseBlind = new Lazy<>(() -> new CaseBlindNames(byName.keySet()));

    /** Of two with one name, the later counts. */
    public KnownDatasets(Collection<KnownDataset> datasets) {
        datasets.forEach(dataset -> byName.put(dataset.name(), dataset));
    }

    /** What the scans have recorded, but for what is gone. The store must stay open while this is in use. */
    public static KnownDatasets scanned(Inventory store) {
        return scanned(store, store.datasets());
    }

    /** For a caller that has fetched the store's datasets already. */
    public static KnownDatasets scanned(Inventory store, List<Recorded> datasets) {
        KnownDatasets known = new KnownDatasets(datasets.stream()
                .filter(recorded -> recorded.state() != Recorded.State.GONE)
                .map(recorded -> new KnownDataset(
                        recorded.name(),
                        recorded.facts().location(),
                        recorded.facts().view(),
                        recorded.seenAt(),
                        new Lazy<>(() -> lastSeen(recorded, store))))
                .toList());
        datasets.forEach(
                dataset -> known.recorded.merge(dataset.name(), dataset, BinaryOperator.maxBy(Recorded.CLAIM_TO_NAME)));
        return known;
    }

    /** These, with what a look at the sources has just shown laid over them. Locations stay. */
    public KnownDatasets with(Collection<ObservedDataset> tables) {
        List<KnownDataset> all = new ArrayList<>(byName.values());
        for (ObservedDataset table : tables) {
            KnownDataset before = byName.get(table.name());
            all.add(new KnownDataset(
                    table.name(), before == null ? null : before.location(), table.view(), null, () -> table));
        }
        return new KnownDatasets(all);
    }

    public Collection<KnownDataset> all() {
        return byName.values();
    }

    public Set<DatasetName> names() {
        return byName.keySet();
    }

    public @Nullable KnownDataset get(DatasetName name) {
        return byName.get(name);
    }

    /** What the store said of a name when these were {@link #scanned}, even if the dataset is gone. */
    public @Nullable Recorded recorded(DatasetName name) {
        return recorded.get(name);
    }

    public Set<DatasetName> namesEverRecorded() {
        return recorded.keySet();
    }

    /** The dataset with exactly this name, or else the only one whose path differs from it in case alone. */
    public @Nullable KnownDataset find(DatasetName name) {
        KnownDataset exact = byName.get(name);
        DatasetName alike = exact == null ? caseBlind.get().only(name) : null;
        return alike == null ? exact : byName.get(alike);
    }

    public static ObservedDataset lastSeen(Recorded recorded, Inventory store) {
        List<StoredSchema> versions = store.schemas(recorded.id());
        return recorded.asObserved(versions.get(versions.size() - 1).content().schema());
    }
}
