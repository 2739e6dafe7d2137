package dev.cadastre.core.describe;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.inventory.Facts;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.inventory.Totals;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.Disagreement;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.ScanListener;
import dev.cadastre.core.source.ScannedDataset;
import dev.cadastre.core.source.Scope;
import dev.cadastre.core.source.Source;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is known of a dataset from its source, or from the last scan. */
record Sighting(@Nullable ObservedDataset table, @Nullable Measurement measurement) {
    static final Sighting NONE = new Sighting(null, null);

    /** Asks the source, and adds to the failures when it cannot say. */
    static Sighting live(Supplier<Source> source, DatasetName name, Instant now, List<ReadFailure> failures) {
        AtomicReference<Sighting> seen = new AtomicReference<>(NONE);
        ScanListener listener = new ScanListener() {
            @Override
            public @Nullable String knownVersion(ObservedDataset dataset) {
                return null;
            }

            @Override
            public void found(ScannedDataset dataset) {
                if (dataset.observed().name().equals(name)) {
                    Facts facts = Facts.of(dataset, Totals.of(requireNonNull(dataset.contents())));
                    seen.set(new Sighting(dataset.observed(), new Measurement(facts, now, true)));
                }
            }

            @Override
            public synchronized void failed(ReadFailure failure) {
                failures.add(failure);
            }

            @Override
            public void disagree(Disagreement disagreement) {}
        };
        try {
            source.get().scan(Scope.ofOnly(name), Set.of(name), listener, Progress.SILENT);
        } catch (CadastreException e) {
            failures.add(ReadFailure.ofDataset(name, e.problem(), e.remedy()));
        }
        return requireNonNull(seen.get());
    }

    /** With the last good facts that a scan has recorded, if there are any. */
    Sighting orLastGood(@Nullable Recorded recorded, Supplier<Inventory> store) {
        if (recorded == null || recorded.state() == Recorded.State.GONE) {
            return this;
        }
        Measurement lastGood = new Measurement(recorded.facts(), recorded.seenAt(), false);
        if (table != null) {
            return new Sighting(table, lastGood);
        }
        try (Inventory inventory = store.get()) {
            return new Sighting(KnownDatasets.lastSeen(recorded, inventory), lastGood);
        }
    }
}
