package dev.cadastre.core.alerts;

import static dev.cadastre.core.alerts.Round.CHECK;
import static dev.cadastre.core.alerts.Round.MONITOR;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Teams;
import dev.cadastre.core.governance.Tier;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.monitor.Cause;
import dev.cadastre.core.monitor.MonitorReport;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns what the monitor and the check report into problems with owners. */
public record Rounds(Project project, Governance governance) {
    /** These need only a table and its own file. Any other finding may vanish because something else was not read. */
    private static final List<Code> OF_ONE_TABLE = List.of(
            Code.FILE_INVALID,
            Code.TABLE_UNDESCRIBED,
            Code.TABLE_MISSING,
            Code.OWNER_MISSING,
            Code.OWNER_UNKNOWN,
            Code.DOMAIN_MISSING,
            Code.DESCRIPTION_MISSING,
            Code.DESCRIPTION_DRIFT,
            Code.COLUMN_UNCLASSIFIED,
            Code.COLUMN_RENAMED,
            Code.COLUMN_RETYPED,
            Code.COLUMN_DROPPED,
            Code.IDS_REASSIGNED);

    public Round ofMonitor(MonitorReport report) {
        List<Problem> problems = new ArrayList<>(unreadSources(MONITOR, report.findings()));
        Set<String> kept = new HashSet<>();
        Set<String> unknown = new HashSet<>();
        for (Reading reading : report.allReadings()) {
            if (project.rules().severityOf(MonitorReport.codeOf(reading.aspect())) == null) {
                continue;
            }
            String key = keyOf(reading);
            switch (reading.state()) {
                case KEPT -> kept.add(key);
                case UNKNOWN -> unknown.add(key);
                case BROKEN -> problems.add(problem(key, reading));
            }
        }
        Predicate<DatasetName> hidden = obstacles(report.findings()).hide(tested(report));
        Map<String, String> troubles = new HashMap<>();
        report.causes().values().forEach(cause -> troubles.put(cause.dataset().toString(), cause.trouble()));
        return new Round(
                MONITOR,
                problems,
                kept,
                problem -> unknown.contains(problem.key())
                        || (problem.dataset() != null
                                && !kept.contains(problem.key())
                                && hidden.test(problem.dataset())),
                hidden,
                troubles,
                report.shown().stream()
                        .collect(Collectors.groupingBy(shown -> shown.dataset().toString())));
    }

    public static String keyOf(Reading reading) {
        return MONITOR + reading.dataset() + " " + reading.aspect() + " " + reading.rule();
    }

    public Round ofCheck(List<Finding> findings, Collection<DatasetName> checked) {
        List<Problem> problems = new ArrayList<>(unreadSources(CHECK, findings));
        findings.stream()
                .filter(finding -> finding.code() != Code.SOURCE_UNREADABLE)
                .forEach(finding -> problems.add(problem(finding)));
        Predicate<DatasetName> hidden = obstacles(findings).hide(new HashSet<>(checked));
        boolean partial = findings.stream().anyMatch(finding -> !finding.code().canBeSilenced());
        return new Round(
                CHECK,
                problems,
                Set.of(),
                problem -> (problem.dataset() != null && hidden.test(problem.dataset()))
                        || (partial && dependsOnOthers(problem)),
                hidden,
                Map.of(),
                Map.of());
    }

    private static boolean dependsOnOthers(Problem problem) {
        return problem.kind() == Problem.Kind.FINDING
                && OF_ONE_TABLE.stream().noneMatch(code -> problem.rule().startsWith(code.id()));
    }

    private Problem problem(String key, Reading reading) {
        DatasetName cause = requireNonNullElse(reading.cause(), reading.dataset());
        return new Problem(
                key,
                Problem.Kind.PROMISE,
                cause.toString(),
                reading.dataset(),
                reading.rule(),
                reading.evidence(),
                new Problem.Owner(team(reading.dataset()), team(cause)),
                governance.settingsOf(reading.dataset()).tier());
    }

    /** Never keyed by line, which any edit above it would move. */
    private Problem problem(Finding finding) {
        DatasetName dataset = finding.dataset();
        String subject = dataset == null ? finding.place().file() : dataset.toString();
        String team = dataset == null ? null : team(dataset);
        String rule = finding.code().id() + (finding.column() == null ? "" : "(" + finding.column() + ")");
        return new Problem(
                CHECK + subject + " " + rule + " " + requireNonNullElse(finding.cause(), ""),
                Problem.Kind.FINDING,
                subject,
                dataset,
                rule,
                finding.message(),
                new Problem.Owner(team, team),
                dataset == null ? Tier.BRONZE : governance.settingsOf(dataset).tier());
    }

    /** One for each source, however many of its parts failed. */
    private List<Problem> unreadSources(String scope, List<Finding> findings) {
        List<Problem> problems = new ArrayList<>();
        obstacles(findings).unreadBySource().forEach((source, failures) -> {
            String team = teamOfSource(source);
            String more = failures.size() == 1 ? "" : " " + Words.count(failures.size(), "part") + " failed in all.";
            problems.add(new Problem(
                    scope + "source " + source,
                    Problem.Kind.SOURCE,
                    source,
                    null,
                    Code.SOURCE_UNREADABLE.id(),
                    failures.get(0).message() + more,
                    new Problem.Owner(team, team),
                    Tier.BRONZE));
        });
        return problems;
    }

    private Obstacles obstacles(List<Finding> findings) {
        return new Obstacles(project, findings);
    }

    /** The report also names the tables of a source that is down, with their promises unknown. */
    private static Set<DatasetName> tested(MonitorReport report) {
        Set<DatasetName> tested = new HashSet<>();
        report.readings().forEach((dataset, readings) -> {
            if (!readings.isEmpty()
                    && readings.stream().noneMatch(reading -> reading.state() == Reading.State.UNKNOWN)) {
                tested.add(dataset);
            }
        });
        return tested;
    }

    /** A retired team reads no channel, so its tables count as unowned. */
    private @Nullable String team(DatasetName dataset) {
        String team = Cause.ownerOf(dataset, project, governance);
        Teams teams = governance.teams();
        return team != null && teams != null && teams.retired().contains(team) ? null : team;
    }

    /** The owner in the source's own defaults. If nobody would hear then, the team with most tables in it. */
    private @Nullable String teamOfSource(String source) {
        Channels channels = new Channels(project.alerts());
        String team = governance.defaultsOf(DatasetName.of(source, "any")).ownerName();
        if (channels.of(team) != null) {
            return team;
        }
        Map<String, Integer> tables = new TreeMap<>();
        for (DatasetName dataset : governance.files().keySet()) {
            String owner = dataset.source().equals(source) ? team(dataset) : null;
            if (owner != null && channels.of(owner) != null) {
                tables.merge(owner, 1, Integer::sum);
            }
        }
        return tables.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(team);
    }
}
