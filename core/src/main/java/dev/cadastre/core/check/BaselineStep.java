package dev.cadastre.core.check;

import dev.cadastre.core.baseline.Baseline;
import dev.cadastre.core.baseline.BaselineFile;
import dev.cadastre.core.baseline.Checked;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.finding.Finding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A baseline's part in one check. Its file is read first, so that a bad one costs no wait for the sources. */
final class BaselineStep {
    private final Path file;
    private final CheckOptions.BaselineMode mode;
    private final Baseline before;

    record Result(List<Finding> fresh, CheckReport.BaselineUse use) {}

    BaselineStep(Path file, CheckOptions.BaselineMode asked) {
        boolean exists = Files.exists(file);
        this.file = file;
        if (asked == CheckOptions.BaselineMode.CREATE) {
            this.mode = exists ? CheckOptions.BaselineMode.READ : CheckOptions.BaselineMode.UPDATE;
        } else {
            this.mode = asked;
        }
        if (!exists && mode != CheckOptions.BaselineMode.UPDATE) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "The baseline " + file + " does not exist.",
                    "Write it with `cadastre check --baseline FILE` and commit it, or correct its path.");
        }
        this.before = exists ? BaselineFile.read(file) : Baseline.EMPTY;
    }

    Result run(Checked checked) {
        // A partial view would accept too little, and nobody would know.
        boolean write = mode != CheckOptions.BaselineMode.READ
                && checked.findings().stream()
                        .allMatch(finding -> finding.code().canBeSilenced());
        Baseline baseline = before;
        if (write) {
            baseline = mode == CheckOptions.BaselineMode.PRUNE ? before.pruned(checked) : before.accepting(checked);
            BaselineFile.write(file, baseline);
        }
        Baseline.Sifted sifted = baseline.sift(checked);
        boolean refused = mode != CheckOptions.BaselineMode.READ && !write;
        return new Result(
                sifted.fresh(),
                new CheckReport.BaselineUse(file, sifted.accepted().size(), sifted.stale(), write, refused));
    }
}
