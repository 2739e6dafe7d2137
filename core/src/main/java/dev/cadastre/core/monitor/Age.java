package dev.cadastre.core.monitor;

import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.inventory.Totals;
import dev.cadastre.core.source.Contents;
import dev.cadastre.core.source.ScannedDataset;
import dev.cadastre.core.source.Snapshots;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the source and the last scan together tell of a table's rows.
 *
 * @param lastChange null when neither knows it
 * @param unchangedSince the rows have certainly not changed after this
 * @param snapshots null when the source has none, or they were not needed
 */
record Age(
        @Nullable Instant lastChange,
        @Nullable Instant unchangedSince,
        @Nullable Snapshots snapshots,
        Size size) {
    static Age of(ScannedDataset table, @Nullable Recorded lastScan) {
        Totals stored = lastScan == null
                ? Totals.of(Contents.UNKNOWN)
                : lastScan.facts().totals();
        Contents contents = table.contents();
        if (contents == null) {
            return new Age(stored.lastDataChange(), stored.lastDataChange(), null, Size.of(stored));
        }
        Snapshots snapshots = contents.snapshots();
        Instant changed = contents.lastDataChange();
        Instant bound = snapshots == null ? changed : snapshots.unchangedSince();
        // A scan may have seen the change before its snapshot expired.
        if (changed == null
                && bound != null
                && lastScan != null
                && !lastScan.seenAt().isBefore(bound)) {
            changed = stored.lastDataChange();
        }
        boolean sameContents = lastScan != null
                && table.contentVersion() != null
                && table.contentVersion().equals(lastScan.contentVersion());
        return new Age(
                changed,
                bound,
                snapshots,
                Size.of(contents.rows() == null && sameContents ? stored : Totals.of(contents)));
    }
}
