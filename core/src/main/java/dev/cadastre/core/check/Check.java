package dev.cadastre.core.check;

import dev.cadastre.core.changed.ChangeScope;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.match.TableMatch;
import dev.cadastre.core.project.RuleSettings;
import dev.cadastre.core.propagation.EventLineage;
import dev.cadastre.core.propagation.FlowSurvey;
import dev.cadastre.core.rules.ColumnRules;
import dev.cadastre.core.rules.DeclarationRules;
import dev.cadastre.core.rules.DisagreementRule;
import dev.cadastre.core.rules.PresenceRules;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tests the sources against the files. */
public final class Check {
    private final Estate estate;
    private final CheckOptions options;
    private final FlowSurvey flows;
    private final List<Coverage> coverage = new ArrayList<>();

    private record TableResult(List<Finding> findings, Coverage coverage) {}

    private Check(Estate estate, FlowSurvey flows, CheckOptions options) {
        this.flows = flows;
        this.estate = estate;
        this.options = options;
    }

    public static CheckReport run(Connections connections, CheckOptions options, Progress progress) {
        return run(connections, options, EventLineage.NONE, progress);
    }

    public static CheckReport run(
            Connections connections, CheckOptions options, EventLineage events, Progress progress) {
        return run(connections, options, events, estate -> List.of(), progress);
    }

    /** With the rules that need the store. */
    public static CheckReport run(
            Connections connections,
            CheckOptions options,
            EventLineage events,
            Function<Estate, List<Finding>> storedRules,
            Progress progress) {
        BaselineStep baseline =
                options.baseline() == null ? null : new BaselineStep(options.baseline(), options.baselineMode());
        Estate estate = Estate.look(connections, options.selection(), progress);
        return new Check(estate, FlowSurvey.of(estate, options.matchBy(), events, progress), options)
                .report(baseline, storedRules.apply(estate));
    }

    private CheckReport report(@Nullable BaselineStep baseline, List<Finding> stored) {
        RuleSettings rules = estate.project().rules();
        ChangeScope change = options.changedSince() == null
                ? null
                : new ChangeScope(estate, options.changedSince(), baselineInProject());
        FlowSurvey.Findings flowing = flows.check(change == null ? null : change.earlier());
        List<Finding> findings = rules.rate(applyRules());
        findings.addAll(rules.rate(flowing.all()));
        findings.addAll(rules.rate(stored));
        CheckReport.BaselineUse baselineUse = null;
        if (baseline != null) {
            BaselineStep.Result result = baseline.run(findings, estate);
            findings = new ArrayList<>(result.fresh());
            baselineUse = result.use();
        }
        int outsideChange = 0;
        if (change != null) {
            change.includeOutputs(flows);
            Set<Finding> caused = new HashSet<>(rules.rate(flowing.caused()));
            int all = findings.size();
            findings.removeIf(finding -> !change.answersFor(finding) && !caused.contains(finding));
            outsideChange = all - findings.size();
            findings.addAll(rules.rate(change.lowerings()));
        }
        findings.sort(Finding.ORDER);
        return new CheckReport(
                flows.isComplete(),
                findings,
                Validation.skippedRules(estate.project(), estate.governance()),
                estate.observed().keySet(),
                Coverage.byTeam(coverage),
                baselineUse,
                outsideChange,
                change == null ? List.of() : change.columnsWritten(flows));
    }

    private List<Finding> applyRules() {
        Governance governance = estate.governance();
        List<Finding> findings = new ArrayList<>(estate.obstacles());
        findings.addAll(flows.obstacles());
        findings.addAll(Validation.ownerFindings(governance, estate::isInScope));
        findings.addAll(PresenceRules.check(estate));
        estate.disagreements()
                .forEach(disagreement -> findings.add(DisagreementRule.finding(disagreement, governance.layout())));
        estate.filesWithoutTable().stream().filter(TableFile::planned).forEach(file -> checkPlanned(file, findings));
        for (TableResult result : List.copyOf(estate.observed().values()).parallelStream()
                .map(this::checkTable)
                .toList()) {
            findings.addAll(result.findings());
            coverage.add(result.coverage());
        }
        return findings;
    }

    private TableResult checkTable(ObservedDataset table) {
        TableFile file = estate.governance().files().get(table.name());
        if (file == null) {
            String team = estate.governance().settingsOf(table.name()).ownerName();
            return new TableResult(List.of(), Coverage.ofUndescribed(team, table));
        }
        TableMatch match = TableMatch.of(file, table, options.matchBy());
        List<Finding> findings = new ArrayList<>();
        if (file.isDescribed()) {
            DeclarationRules.table(file, findings);
            ColumnRules.check(match, estate.project().rules(), findings);
        } else {
            findings.add(PresenceRules.nothingClassified(file));
        }
        return new TableResult(findings, Coverage.of(match));
    }

    /** A table that is reviewed before it exists must be reviewed as fully as any other. */
    private static void checkPlanned(TableFile file, List<Finding> findings) {
        if (!file.isDescribed()) {
            findings.add(PresenceRules.nothingClassified(file));
            return;
        }
        DeclarationRules.table(file, findings);
        file.columns().stream()
                .filter(entry -> !entry.dropped())
                .forEach(entry -> DeclarationRules.entry(file, entry, entry.name(), null, findings));
    }

    private @Nullable String baselineInProject() {
        Path folder = estate.project().folder();
        Path baseline = options.baseline() == null
                ? null
                : options.baseline().toAbsolutePath().normalize();
        return baseline == null || !baseline.startsWith(folder)
                ? null
                : folder.relativize(baseline).toString().replace('\\', '/');
    }
}
