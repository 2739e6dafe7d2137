package dev.cadastre.core.detection;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one detector saw in one column, be that nothing.
 *
 * @param tableId the table's own ID, for which the field ID holds
 * @param detector {@link #OWN}, or the platform whose results were imported
 * @param classes the most confident first
 * @param quasiIdentifier whether it can single a person out together with other columns
 * @param sampled how many values were looked at, without the nulls
 */
public record ColumnProfile(
        DatasetName dataset,
        @Nullable String tableId,
        ColumnPath column,
        @Nullable Integer fieldId,
        String detector,
        Instant seenAt,
        List<Detection> classes,
        boolean quasiIdentifier,
        int sampled,
        @Nullable Double nullFraction,
        @Nullable Double distinctRatio) {
    public static final String OWN = "cadastre";

    /** Null when nothing was found. */
    public @Nullable Classification suggested() {
        return classes.stream()
                .map(Detection::level)
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    /** For a dataset that has no ID of its own. */
    public ColumnProfile(
            DatasetName dataset,
            ColumnPath column,
            @Nullable Integer fieldId,
            String detector,
            Instant seenAt,
            List<Detection> classes,
            boolean quasiIdentifier,
            int sampled,
            @Nullable Double nullFraction,
            @Nullable Double distinctRatio) {
        this(
                dataset,
                null,
                column,
                fieldId,
                detector,
                seenAt,
                classes,
                quasiIdentifier,
                sampled,
                nullFraction,
                distinctRatio);
    }

    public ColumnProfile withoutBelow(double leastConfidence) {
        List<Detection> kept = classes.stream()
                .filter(found -> found.confidence() >= leastConfidence)
                .toList();
        return new ColumnProfile(
                dataset,
                tableId,
                column,
                fieldId,
                detector,
                seenAt,
                kept,
                quasiIdentifier,
                sampled,
                nullFraction,
                distinctRatio);
    }

    ColumnProfile movedTo(
            DatasetName otherDataset,
            @Nullable String otherTableId,
            ColumnPath otherColumn,
            @Nullable Integer otherFieldId) {
        return new ColumnProfile(
                otherDataset,
                otherTableId,
                otherColumn,
                otherFieldId,
                detector,
                seenAt,
                classes,
                quasiIdentifier,
                sampled,
                nullFraction,
                distinctRatio);
    }
}
