package dev.cadastre.core.monitor;

import dev.cadastre.core.inventory.Totals;
import org.jspecify.annotations.Nullable;

/** How many rows a dataset has; null when that is not known. */
public record Size(@Nullable Long rows, boolean estimated) {
    static final Size UNKNOWN = new Size(null, false);

    boolean isEmpty() {
        return rows != null && rows == 0 && !estimated;
    }

    static Size of(Totals totals) {
        return new Size(totals.rows(), totals.rowsEstimated());
    }
}
