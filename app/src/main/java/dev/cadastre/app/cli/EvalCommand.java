package dev.cadastre.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.eval.EvalJson;
import dev.cadastre.core.eval.EvalText;
import dev.cadastre.core.eval.Evaluation;
import dev.cadastre.core.eval.TrackRecord;
import dev.cadastre.core.model.Interview;
import dev.cadastre.core.model.Measurements;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.proposal.ProposalStore;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        description = {
            "Score the detector, and a model or a recording, against the reviewed files.",
            "A model's figures go under evals/, which lets draft use it."
        },
        sortOptions = false)
final class EvalCommand implements Callable<Integer> {
    @ParentCommand
    private Cli cli;

    @Option(
            names = "--planted",
            description = "Seed a scratch catalog with synthetic personal data, and report what is missed.")
    private boolean planted;

    @Option(names = "--seed", paramLabel = "N", description = "With --planted, other values; 1 by default.")
    private @Nullable Long seed;

    @Mixin
    private ModelOptions model;

    @Mixin
    private FormatOption format;

    @Mixin
    private SourceOptions sources;

    @Override
    public Integer call() {
        boolean json = format.isJson();
        if (planted ? model.isAnyGiven() || !sources.selection().patterns().isEmpty() : seed != null) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    planted
                            ? "--planted measures the detector alone, on tables of its own."
                            : "--seed goes with --planted.",
                    planted ? "Leave out the datasets and the model's options." : "Add --planted, or leave it out.");
        }
        return planted ? PlantedEval.run(cli, json, requireNonNullElse(seed, 1L)) : measure(json);
    }

    private int measure(boolean json) {
        Shell shell = cli.shell();
        Project project = Project.open(cli.projectFolder());
        int cap = model.maxColumns(Integer.MAX_VALUE);
        Interview interview = model.interview(cli, project);
        boolean partial =
                cap < Integer.MAX_VALUE || !sources.selection().patterns().isEmpty();
        int recorded = interview != null && partial ? Measurements.columnsMeasured(project, interview.version()) : 0;
        Evaluation evaluation = new Fieldwork(cli, project, sources)
                .run(
                        model.samples,
                        false,
                        (grounds, profiles) -> ProgressBar.during(
                                shell, progress -> Evaluation.run(grounds, profiles, interview, cap, progress)));
        String file = interview != null
                        && evaluation.isComplete()
                        && evaluation.trials().size() >= recorded
                ? Measurements.write(project, interview.version(), EvalJson.figures(evaluation))
                : null;
        List<TrackRecord> reviews;
        try (ProposalStore store = cli.stores(project).proposals()) {
            reviews = TrackRecord.of(store.all(), sources.selection());
        }
        Printer printer = Printer.text(shell, project.folder());
        if (json) {
            Json.print(EvalJson.of(evaluation, reviews, file), shell.out());
        } else {
            printer.findings(evaluation.obstacles());
            EvalText.of(evaluation, reviews).forEach(shell::print);
            if (interview != null) {
                shell.print("");
                shell.print(
                        file != null
                                ? "Wrote " + printer.path(file) + ". Commit it, if draft may use this model."
                                : evaluation.isComplete()
                                        ? "The record under evals/ stays, since it rests on "
                                                + Words.count(recorded, "column")
                                                + ". Measure all of them to replace it."
                                        : "The run is incomplete, so the model does not count as measured.");
            }
        }
        shell.out().flush();
        evaluation.warnings().forEach(shell::printWarning);
        if (evaluation.isComplete()) {
            return Exit.CLEAN;
        }
        printer.explainIncomplete(evaluation.obstacles());
        ModelOptions.explain(shell, evaluation.replies().filter(reply -> reply.answer() == null));
        return Exit.UNFINISHED;
    }
}
