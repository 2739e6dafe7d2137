package dev.cadastre.core.drift;

import dev.cadastre.core.check.CheckReport;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.ReadFailure;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Gathers what a comparison found, and what it could not compare. */
final class Outcome {
    private final Project project;
    private final Code code;
    private final Set<Finding> findings = new LinkedHashSet<>();
    private final Set<String> skipped = new LinkedHashSet<>();
    private final Set<DatasetName> compared = new TreeSet<>();

    /** The code is the rule that goes unchecked where something is skipped. */
    Outcome(Project project, Code code) {
        this.project = project;
        this.code = code;
    }

    void add(Finding finding) {
        findings.add(finding);
    }

    void unreadable(ReadFailure failure) {
        add(Estate.unreadable(failure, project));
    }

    /** The reason is a clause. */
    void skip(String reason) {
        skipped.add(reason);
    }

    void compared(DatasetName name) {
        compared.add(name);
    }

    CheckReport report() {
        List<Finding> rated = new ArrayList<>(project.rules().rate(List.copyOf(findings)));
        rated.sort(Finding.ORDER);
        if (project.rules().severityOf(code) == null) {
            skip("it is off in " + Project.FILE);
        }
        return new CheckReport(
                rated.stream().noneMatch(finding -> finding.code() == Code.SOURCE_UNREADABLE),
                rated,
                skipped.stream()
                        .map(reason -> new CheckReport.SkippedRule(code, reason))
                        .toList(),
                compared,
                List.of(),
                null,
                0,
                List.of());
    }
}
