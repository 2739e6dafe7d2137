package dev.cadastre.core.check;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.propagation.Revalidation;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a check or a validation found.
 *
 * @param complete false when something could not be read, so that no finding is not the same as nothing wrong
 * @param checked the datasets that were looked at
 * @param outsideChange how many findings were left out because the change does not answer for them
 * @param written the columns that changed pipelines write, whose descriptions a reviewer should read again
 */
public record CheckReport(
        boolean complete,
        List<Finding> findings,
        List<SkippedRule> rulesSkipped,
        Collection<DatasetName> checked,
        List<Coverage> coverage,
        @Nullable BaselineUse baseline,
        int outsideChange,
        List<Revalidation.Written> written) {

    /**
     * A rule that did not run, and why.
     *
     * @param worthSaying false when the project has nothing for it to look at, so that only scripts are told
     */
    public record SkippedRule(Code code, String reason, boolean worthSaying) {
        public SkippedRule(Code code, String reason) {
            this(code, reason, true);
        }
    }

    /**
     * What a baseline did.
     *
     * @param stale its entries that stand for nothing any more
     * @param written whether this run wrote the file
     * @param writeRefused whether it was to be written and was not, as a file was invalid or a source unreadable
     */
    public record BaselineUse(Path file, int accepted, int stale, boolean written, boolean writeRefused) {}

    /** The report when cadastre.yaml itself is at fault. */
    public static CheckReport ofFaults(List<Finding> faults, boolean complete) {
        return new CheckReport(complete, faults, List.of(), List.of(), List.of(), null, 0, List.of());
    }

    public long errors() {
        return findings.stream().filter(Finding::isError).count();
    }

    public long warnings() {
        return findings.size() - errors();
    }
}
