package dev.cadastre.core.monitor;

import dev.cadastre.core.health.Reading;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one dataset stands.
 *
 * @param drift a sentence, if its schema has drifted and that was looked at
 */
public record Status(
        List<Reading> readings, Size size, @Nullable String drift) {
    /** The worst of an aspect's readings; null when it has none. */
    public Reading.@Nullable State stateOf(Reading.Aspect aspect) {
        return readings.stream()
                .filter(reading -> reading.aspect() == aspect)
                .map(Reading::state)
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    /** What the run that was judged has written. */
    public @Nullable Long rowsWritten() {
        return readings.stream()
                .filter(reading -> reading.aspect() == Reading.Aspect.RUNS)
                .flatMap(reading -> Stream.ofNullable(reading.observed()))
                .map(Double::longValue)
                .findFirst()
                .orElse(null);
    }

    public @Nullable Instant testedAt() {
        return readings.isEmpty() ? null : readings.get(0).at();
    }

    /** A sentence for each thing that is wrong with it. */
    public List<String> troubles() {
        return Stream.concat(
                        readings.stream()
                                .filter(reading -> reading.state() == Reading.State.BROKEN)
                                .map(Findings::statement),
                        Stream.ofNullable(drift))
                .toList();
    }
}
