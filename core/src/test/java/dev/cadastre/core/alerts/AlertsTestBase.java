package dev.cadastre.core.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.finding.Severity;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.health.Shown;
import dev.cadastre.core.monitor.Cause;
import dev.cadastre.core.monitor.MonitorReport;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Plays rounds five minutes apart. Each namespace of the lake has a team of its name, but for {@code stray}. */
abstract class AlertsTestBase {
    static final Place PLACE = new Place("file.yaml", 1);
    static final String WEBHOOKS = "alerts: {webhook: '${A}', teams: {raw: '${B}', gold: '${C}'}}\n";

    final List<Silence> silences = new ArrayList<>();
    final Set<Shown> shown = new HashSet<>();
    Instant now = Instant.parse("2026-06-01T12:00:00Z");
    Rounds rounds;

    /** The bodies that the last round queued. */
    List<Tree> bodies = List.of();

    List<AlertStore.Message> messages = List.of();

    @TempDir
    private Path folder;

    private Map<String, Tracked> tracked = Map.of();

    @BeforeEach
    void makeProject() throws IOException {
        for (String team : List.of("raw", "gold", "other", "old")) {
            Path namespace = Files.createDirectories(folder.resolve("governance/lake/" + team));
            Files.writeString(namespace.resolve("_defaults.yaml"), "version: 1\nowner: " + team + "\n");
        }
        Files.writeString(
                folder.resolve("governance/teams.yaml"),
                "version: 1\nteams: {raw: {contact: a}, gold: {contact: b}, other: {contact: c}, old: {retired: true}}\n");
        configure(WEBHOOKS);
    }

    void configure(String settings) {
        String file = "version: 1\nsources: {lake: {kind: files, path: data}}\n" + settings;
        Project project = Project.parse(folder, file.getBytes(UTF_8));
        rounds = new Rounds(project, Governance.load(Layout.of(project), name -> true));
    }

    /** Each message as {@code channel event causes}. */
    List<String> monitor(Reading... readings) {
        return monitor(List.of(), readings);
    }

    List<String> monitor(List<Finding> findings, Reading... readings) {
        Map<DatasetName, Cause> causes = new HashMap<>();
        Stream.of(readings)
                .filter(reading -> reading.cause() != null)
                .forEach(reading -> causes.put(
                        reading.dataset(), new Cause(reading.cause(), null, null, "It has drifted.", List.of())));
        return play(rounds.ofMonitor(new MonitorReport(
                findings.isEmpty(),
                Stream.of(readings).collect(Collectors.groupingBy(Reading::dataset)),
                findings,
                causes,
                shown)));
    }

    List<String> check(Finding... findings) {
        return play(rounds.ofCheck(List.of(findings), List.of()));
    }

    void pass(int minutes) {
        now = now.plus(Duration.ofMinutes(minutes));
    }

    String text() {
        return bodies.get(0).get("text").string();
    }

    Reading late(String table) {
        return reading(table, Reading.State.BROKEN, "It is late.");
    }

    Reading late(String table, String cause) {
        return late(table).causedBy(name(cause));
    }

    Reading fresh(String table) {
        return reading(table, Reading.State.KEPT, "It is fresh.");
    }

    Reading reading(String table, Reading.State state, String evidence) {
        return new Reading(
                name(table),
                Reading.Aspect.FRESHNESS,
                "freshness",
                null,
                state,
                evidence,
                null,
                PLACE,
                now,
                null,
                Severity.ERROR);
    }

    Finding lakeDown() {
        return Finding.of(Code.SOURCE_UNREADABLE, null, rounds.project().placeOf("lake"), "It is down.", "Start it.");
    }

    static Finding finding(Code code, String table) {
        return Finding.of(code, name(table), PLACE, "It is wrong.", "Mend it.");
    }

    static DatasetName name(String table) {
        return DatasetName.parse("lake:" + table);
    }

    private List<String> play(Round round) {
        pass(5);
        Alerts.Outcome outcome = Alerts.decide(tracked, round, rounds.project().alerts(), silences, now);
        tracked = outcome.tracked();
        messages = outcome.messages();
        bodies = outcome.messages().stream()
                .map(message -> Tree.parse(message.body()))
                .toList();
        return outcome.messages().stream()
                .map(message -> {
                    Tree facts = Tree.parse(message.body()).get("cadastre");
                    return (message.channel().isEmpty() ? "fallback" : message.channel()) + " "
                            + facts.get("event").string() + " "
                            + facts.get("causes").items().stream()
                                    .map(Tree::string)
                                    .collect(Collectors.joining(","));
                })
                .toList();
    }
}
