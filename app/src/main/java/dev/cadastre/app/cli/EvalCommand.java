package dev.cadastre.app.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import dev.cadastre.core.eval.EvalJson;
import dev.cadastre.core.eval.EvalText;
import dev.cadastre.core.eval.Evaluation;
import dev.cadastre.core.model.Interview;
import dev.cadastre.core.text.Json;
import java.util.List;
import dev.cadastre.core.model.Measurements;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.proposal.ProposalStore;
import dev.cadastre.core.eval.TrackRecord;
import dev.cadastre.core.text.Words;
@Command(
        description = {
            "Score the detector, and a model or a recording, against the reviewed files.",
            "A model's figures go under evals/, which lets draft use it."
        },
        sortOptions = false)
final class EvalCommand implements Callable<Integer> {
    @ParentCommand
    private Cli cli;

    @Mixin
    private ModelOptions model;

    @Mixin
    private FormatOption format;

    @Mixin
    private SourceOptions sources;

    @Override
    public Integer call() {
        boolean json = format.isJson();
        Shell shell = cli.shell();
        Project project = Project.open(cli.projectFolder());
        int cap = model.maxColumns(Integer.MAX_VALUE);
        Interview interview = model.interview(cli, project);
        Evaluation evaluation = new Fieldwork(cli, project, sources)
                .run(model.samples, false, (grounds, profiles) -> ProgressBar.during(
                        shell, progress -> Evaluation.run(grounds, profiles, interview, cap, progress)));
        String file = interview != null && evaluation.isComplete()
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
                shell.print(file == null
                        ? "The run is incomplete, so the model does not count as measured."
                        : "Wrote " + printer.path(file) + ". Commit it, if draft may use this model.");
            }
        }
        shell.out().flush();
        evaluation.warnings().forEach(warning -> shell.err().println("warning: " + Words.printable(warning)));
        if (evaluation.isComplete()) {
            return Exit.CLEAN;
        }
        printer.explainIncomplete(evaluation.obstacles());
        ModelOptions.explain(shell, evaluation.replies().filter(reply -> reply.answer() == null));
        return Exit.UNFINISHED;
    }
}
