package dev.cadastre.core.monitor;

import dev.cadastre.core.governance.Promises;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.ScannedDataset;
import java.time.ZoneId;
import java.util.function.Predicate;

/**
 * A table whose promises are being tested.
 *
 * @param showable whether a column's values may stand in a reading
 */
record Subject(ScannedDataset scanned, Promises promises, Age age, Predicate<ColumnPath> showable, ZoneId zone) {
    ObservedDataset table() {
        return scanned.observed();
    }
}
