package dev.cadastre.core.check;

import dev.cadastre.core.access.check.AccessCheck;
import dev.cadastre.core.baseline.Checked;
import dev.cadastre.core.changed.ChangeScope;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.match.TableMatch;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.operating.OperatingModel;
import dev.cadastre.core.operating.Skips;
import dev.cadastre.core.operating.StoredFacts;
import dev.cadastre.core.project.RuleSettings;
import dev.cadastre.core.propagation.EventLineage;
import dev.cadastre.core.propagation.FlowSurvey;
import dev.cadastre.core.pseudonym.IdRules;
import dev.cadastre.core.rules.ColumnRules;
import dev.cadastre.core.rules.DeclarationRules;
import dev.cadastre.core.rules.DisagreementRule;
import dev.cadastre.core.rules.PresenceRules;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.support.Lazy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tests the sources against the files. */
public final class Check {
    private final Estate estate;
    private final CheckOptions options;
    private final FlowSurvey flows;
    private final IdRules idRules;
    private final OperatingModel model;
    private final List<Coverage> coverage = new ArrayList<>();

    private record TableResult(List<Finding> findings, Coverage coverage) {}

    private Check(Estate estate, CheckOptions options, @Nullable StoredFacts store, Progress progress) {
        this.estate = estate;
        this.options = options;
        this.flows = FlowSurvey.of(
                estate, options.matchBy(), store == null ? EventLineage.NONE : store, options.compiled(), progress);
        this.idRules = new IdRules(estate, flows, options.matchBy());
        this.model = new OperatingModel(estate, flows, options.matchBy(), store);
    }

    public static CheckReport run(Connections connections, CheckOptions options, Progress progress) {
        return run(connections, options, null, estate -> List.of(), progress);
    }

    /** With the rules that need the store, unless that is null. */
    public static CheckReport run(
            Connections connections,
            CheckOptions options,
            @Nullable StoredFacts store,
            Function<Estate, List<Finding>> storedRules,
            Progress progress) {
        BaselineStep baseline =
                options.baseline() == null ? null : new BaselineStep(options.baseline(), options.baselineMode());
        Estate estate = Estate.look(connections, options.selection(), progress);
        Supplier<List<Finding>> withoutStore = store == null
                ? null
                : new Lazy<>(() -> {
                    Check plain = new Check(estate, options, null, progress);
                    return plain.findings(plain.flows.check(null, plain.idRules), List.of());
                });
        return new Check(estate, options, store, progress).report(baseline, storedRules.apply(estate), withoutStore);
    }

    private CheckReport report(
            @Nullable BaselineStep baseline, List<Finding> stored, @Nullable Supplier<List<Finding>> withoutStore) {
        RuleSettings rules = estate.project().rules();
        ChangeScope change = options.changedSince() == null
                ? null
                : new ChangeScope(estate, options.changedSince(), baselineInProject());
        FlowSurvey.Findings flowing = flows.check(change == null ? null : change.earlier(), idRules);
        List<Finding> findings = findings(flowing, stored);
        CheckReport.BaselineUse baselineUse = null;
        if (baseline != null) {
            Set<Code> unrun = new HashSet<>(rules.off());
            unrun.addAll(model.skipped().cutShort());
            BaselineStep.Result result = baseline.run(new Checked(estate, findings, unrun, withoutStore));
            findings = new ArrayList<>(result.fresh());
            baselineUse = result.use();
        }
        int outsideChange = 0;
        if (change != null) {
            change.includeOutputs(flows);
            Set<Finding> caused = new HashSet<>(rules.rate(flowing.caused()));
            caused.addAll(rules.rate(model.causedSince(change.earlier(), change::earlierLayout)));
            caused.addAll(AccessCheck.causedSince(change::earlierLayout, findings, estate, options.matchBy()));
            int all = findings.size();
            findings.removeIf(finding -> !change.answersFor(finding) && !caused.contains(finding));
            outsideChange = all - findings.size();
            findings.addAll(rules.rate(change.lowerings()));
        }
        if (options.compiled() != null) {
            pointAtModels(findings, flowing);
        }
        findings.sort(Finding.ORDER);

        return new CheckReport(
                flows.isComplete(),
                findings,
                skippedRules(),
                estate.observed().keySet(),
                Coverage.byTeam(coverage),
                baselineUse,
                outsideChange,
                change == null ? List.of() : change.columnsWritten(flows));
    }

    private List<Finding> findings(FlowSurvey.Findings flowing, List<Finding> stored) {
        List<Finding> findings = applyRules();
        findings.addAll(flowing.all());
        findings.addAll(stored);
        findings.addAll(model.findings());
        return estate.project().rules().rate(findings);
    }

    /** The model's file is the one that a pull request shows, so an annotation belongs there. */
    private void pointAtModels(List<Finding> findings, FlowSurvey.Findings flowing) {
        Map<DatasetName, Place> models = flows.modelFiles();
        Set<Finding> ofFlows = new HashSet<>(estate.project().rules().rate(flowing.all()));
        findings.replaceAll(found -> {
            Place model = models.get(found.dataset());
            return model == null || model.equals(found.place()) || !ofFlows.contains(found)
                    ? found
                    : new Finding(
                            found.code(),
                            found.severity(),
                            found.dataset(),
                            found.column(),
                            found.fieldId(),
                            model,
                            found.message(),
                            found.remedy() + " See " + found.place() + ".",
                            found.cause());
        });
    }

    private List<CheckReport.SkippedRule> skippedRules() {
        List<CheckReport.SkippedRule> skipped = Validation.skippedRules(estate.project(), estate.governance());
        Skips skips = model.skipped();
        skips.reasons().forEach((code, reason) -> {
            if (!estate.project().rules().off().contains(code)) {
                skipped.add(new CheckReport.SkippedRule(code, reason, skips.isMissed(code)));
            }
        });
        return skipped;
    }

    private List<Finding> applyRules() {
        Governance governance = estate.governance();
        List<Finding> findings = new ArrayList<>(estate.obstacles());
        findings.addAll(flows.obstacles());
        findings.addAll(AccessCheck.of(estate, options.matchBy()));
        findings.addAll(Validation.ownerFindings(governance, estate::isInScope));
        findings.addAll(PresenceRules.check(estate));
        estate.disagreements()
                .forEach(disagreement -> findings.add(DisagreementRule.finding(disagreement, governance.layout())));
        estate.filesWithoutTable().stream().filter(TableFile::planned).forEach(file -> checkPlanned(file, findings));
        for (TableResult result : List.copyOf(estate.observed().values()).parallelStream()
                .filter(table -> !governance.isQuarantine(table.name()))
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
