package dev.cadastre.core.monitor;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.source.Progress;

/** Tests the promises of a selection now, and records the readings. */
public final class Monitor {
    private Monitor() {}

    public static MonitorReport run(
            MonitorInputs inputs, Selection selection, boolean withUpstream, Progress progress) {
        throw new CadastreException(ErrorCode.USAGE, "This command is not built yet.", "Use another.");
    }
}
