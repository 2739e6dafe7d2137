package dev.cadastre.core.detect;

import dev.cadastre.core.detection.ColumnProfile;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.source.ObservedDataset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one run of the detector saw.
 *
 * @param unread a {@code source-unreadable} for each source, namespace or dataset that could not be read
 */
public record DetectReport(List<Profiled> datasets, List<Finding> unread) {
    /**
     * One dataset's profiles, and the sample behind them.
     *
     * @param ofRows null when it is not known how many rows there are
     */
    public record Profiled(
            ObservedDataset dataset, int rows, @Nullable Long ofRows, String extent, List<ColumnProfile> profiles) {}

    public boolean isComplete() {
        return unread.isEmpty();
    }

    public List<ColumnProfile> profiles() {
        return datasets.stream().flatMap(dataset -> dataset.profiles().stream()).toList();
    }
}
