package dev.cadastre.core.propagation;

import dev.cadastre.core.finding.Finding;
import java.util.List;

/** A finding, and what tells it from another of its code on the same column. */
record FlowFinding(Finding finding, String cause) {
    /** The same for a finding before and after a change that only moves its line or its path. */
    List<String> identity() {
        return List.of(finding.code().id(), String.valueOf(finding.dataset()), String.valueOf(finding.column()), cause);
    }
}
