package dev.cadastre.app.cli;

import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.graph.Atlas;
import dev.cadastre.core.graph.AtlasSurvey;
import dev.cadastre.core.graph.Diagrams;
import dev.cadastre.core.graph.Walk;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.observed.ObservedLineage;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.report.JsonReport;
import dev.cadastre.core.text.Json;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What lineage and impact share: where to start, the format, and the opening of the store. */
final class GraphOptions {
    private enum Format {
        TEXT,
        JSON,
        MERMAID,
        DOT
    }

    @Parameters(
            paramLabel = "DATASET",
            description = "A table, a view or a consumer: lake:crm.learners, grafana:product.")
    String dataset = "";

    @Option(names = "--column", paramLabel = "NAME", description = "Follow one column.")
    @Nullable
    String column;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json, mermaid or dot.")
    String format = "text";

    @Mixin
    CacheOption cache;

    /** One answer, in each form that it can take, and what could not be read for it. */
    record Answer(Walk walk, Json.Members json, Supplier<List<String>> text, List<Finding> unread) {
        Answer(Walk walk, Json.Members json, Supplier<List<String>> text) {
            this(walk, json, text, List.of());
        }
    }

    boolean isDiagram() {
        Format chosen = Choices.of("--format", format, Format.values());
        return chosen == Format.MERMAID || chosen == Format.DOT;
    }

    int answer(Cli cli, BiFunction<Atlas, Lineage, Answer> question) {
        Format chosen = Choices.of("--format", format, Format.values());
        Shell shell = cli.shell();
        Project project = Project.open(cli.projectFolder());
        Printer printer = Printer.text(shell, project.folder());
        Stores stores = cli.stores(project);
        try (Inventory inventory = stores.inventory();
                EventStore events = stores.events();
                Connections connections = cli.connect(project, cache.isUsed())) {
            AtlasSurvey survey =
                    ProgressBar.during(shell, progress -> AtlasSurvey.of(connections, inventory, progress));
            // These come first, as they may be why the dataset is not found.
            survey.findings().stream()
                    .limit(3)
                    .forEach(finding -> shell.printError(
                            printer.path(finding.place().toString()) + ": " + finding.message(), finding.remedy()));
            Answer answer =
                    question.apply(survey.atlas(), new ObservedLineage(events).current(project, survey.known()));
            List<Finding> findings = Stream.concat(survey.findings().stream(), answer.unread().stream())
                    .distinct()
                    .toList();
            boolean complete = survey.complete() && answer.unread().isEmpty();
            Set<Finding> ofSurvey = Set.copyOf(survey.findings());
            findings.stream()
                    .filter(finding -> !ofSurvey.contains(finding))
                    .limit(3)
                    .forEach(finding -> shell.printError(finding.message(), finding.remedy()));
            switch (chosen) {
                case JSON ->
                    Json.print(
                            answer.json().with("complete", complete).with("findings", JsonReport.findings(findings)),
                            shell.out());
                case TEXT -> answer.text().get().forEach(shell::print);
                case MERMAID -> Diagrams.mermaid(answer.walk()).forEach(shell::print);
                case DOT -> Diagrams.dot(answer.walk()).forEach(shell::print);
            }
            return Exit.of(complete, findings);
        }
    }
}
