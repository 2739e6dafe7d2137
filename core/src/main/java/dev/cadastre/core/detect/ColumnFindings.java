package dev.cadastre.core.detect;

import dev.cadastre.core.detection.ColumnProfile;
import dev.cadastre.core.detection.Detection;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.name.ColumnPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What all detectors together have found in one column, the most confident first. */
public record ColumnFindings(List<Found> classes) {
    public static final ColumnFindings NONE = new ColumnFindings(List.of());

    /** A detection, and who made it. */
    public record Found(String detector, Detection detection) {}

    /** Only the columns in which something was found. */
    public static Map<ColumnPath, ColumnFindings> byColumn(List<ColumnProfile> profiles, double leastConfidence) {
        Map<ColumnPath, List<Found>> found = new HashMap<>();
        for (ColumnProfile profile : profiles) {
            profile.classes().stream()
                    .filter(detection -> detection.confidence() >= leastConfidence)
                    .forEach(detection -> found.computeIfAbsent(profile.column(), unused -> new ArrayList<>())
                            .add(new Found(profile.detector(), detection)));
        }
        Map<ColumnPath, ColumnFindings> byColumn = new HashMap<>();
        found.forEach((column, classes) -> byColumn.put(
                column,
                new ColumnFindings(classes.stream()
                        .sorted(Comparator.comparing(Found::detection, Detection.MOST_CONFIDENT_FIRST))
                        .toList())));
        return byColumn;
    }

    public Optional<Found> strictest() {
        return classes.stream()
                .reduce((one, other) -> other.detection.level().isStricterThan(one.detection.level()) ? other : one);
    }

    /** Null when nothing was found. */
    public @Nullable Classification suggested() {
        return strictest().map(found -> found.detection.level()).orElse(null);
    }
}
