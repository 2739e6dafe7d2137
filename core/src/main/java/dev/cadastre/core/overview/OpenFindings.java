package dev.cadastre.core.overview;

import dev.cadastre.core.check.LastCheck;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.monitor.Cause;
import dev.cadastre.core.monitor.StoredReport;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The findings of the last check and of the monitor's latest readings, each with the team that answers for it. */
public final class OpenFindings {
    private final List<Open> all = new ArrayList<>();
    private final Map<DatasetName, List<Open>> byDataset = new HashMap<>();
    private final Map<@Nullable String, List<Open>> byTeam = new HashMap<>();
    private final @Nullable Instant monitoredAt;

    /**
     * One finding.
     *
     * @param team the owner that its dataset names; null when it names none, or the finding is about no dataset
     * @param promise whether it is the monitor's
     */
    public record Open(Finding finding, @Nullable String team, boolean promise) {}

    /** How many have one code, or one team. */
    public record Count<T extends @Nullable Object>(T key, int errors, int warnings) {
        public int all() {
            return errors + warnings;
        }
    }

    /** The check is null when there has been none. The readings must have been purged of values that may not be shown. */
    public OpenFindings(
            @Nullable LastCheck check,
            Map<DatasetName, List<Reading>> readings,
            Project project,
            Governance governance,
            KnownDatasets known) {
        Function<Finding, @Nullable String> team =
                finding -> finding.dataset() == null ? null : Cause.ownerOf(finding.dataset(), project, governance);
        if (check != null) {
            check.findings().forEach(finding -> all.add(new Open(finding, team.apply(finding), false)));
        }
        // The last readings of a table stay in the store after it is gone.
        StoredReport.findings(readings, project, governance).stream()
                .filter(finding -> known.names().contains(finding.dataset())
                        || governance.files().containsKey(finding.dataset()))
                .forEach(finding -> all.add(new Open(finding, team.apply(finding), true)));
        all.sort(Comparator.comparing((Open open) -> !open.finding().isError())
                .thenComparing(open -> open.finding().code().canBeSilenced())
                .thenComparing(open -> !open.promise())
                .thenComparing(Open::finding, Finding.ORDER));
        for (Open open : all) {
            byTeam.computeIfAbsent(open.team(), unused -> new ArrayList<>()).add(open);
            if (open.finding().dataset() != null) {
                byDataset
                        .computeIfAbsent(open.finding().dataset(), unused -> new ArrayList<>())
                        .add(open);
            }
        }
        this.monitoredAt = readings.values().stream()
                .flatMap(List::stream)
                .map(Reading::at)
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    /** Errors first. Among those, what kept the check from seeing everything, and then broken promises. */
    public List<Open> all() {
        return all;
    }

    public List<Open> ofTeam(@Nullable String team) {
        return byTeam.getOrDefault(team, List.of());
    }

    public List<Open> about(DatasetName dataset) {
        return byDataset.getOrDefault(dataset, List.of());
    }

    /** Null when the store has no reading. */
    public @Nullable Instant monitoredAt() {
        return monitoredAt;
    }

    /** The largest first. */
    public static <T extends @Nullable Object> List<Count<T>> count(List<Open> findings, Function<Open, T> key) {
        Map<T, List<Open>> groups = new LinkedHashMap<>();
        findings.forEach(open -> groups.computeIfAbsent(key.apply(open), unused -> new ArrayList<>())
                .add(open));
        List<Count<T>> counts = new ArrayList<>();
        groups.forEach((name, group) -> counts.add(new Count<T>(name, errors(group), group.size() - errors(group))));
        counts.sort(Comparator.comparingInt(count -> -count.all()));
        return counts;
    }

    public static int errors(List<Open> findings) {
        return (int) findings.stream().filter(open -> open.finding().isError()).count();
    }
}
