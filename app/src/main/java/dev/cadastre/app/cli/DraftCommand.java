package dev.cadastre.app.cli;

import dev.cadastre.core.draft.Agenda;
import dev.cadastre.core.draft.Draft;
import dev.cadastre.core.draft.Planner;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.model.Interview;
import dev.cadastre.core.model.Measurements;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.proposal.ProposalStore;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        description = {
            "Propose descriptions and classifications, for `review` to approve.",
            "It goes by detectors and lineage, and by a model if there is one. It changes no governance file."
        },
        sortOptions = false)
final class DraftCommand implements Callable<Integer> {
    @ParentCommand
    private Cli cli;

    @Option(names = "--dry-run", description = "Show the exact prompts, and neither send nor store anything.")
    private boolean dryRun;

    @Option(names = "--unmeasured", description = "Use a model and prompt that eval has not measured.")
    private boolean unmeasured;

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
        int cap = model.maxColumns(project.draft().maxColumns());
        Interview interview = dryRun ? null : model.interview(cli, project);
        if (interview != null && !unmeasured) {
            Measurements.require(project, interview.version());
        }
        DraftOutput output = new DraftOutput(Printer.text(shell, project.folder()), json);
        return new Fieldwork(cli, project, sources).run(model.samples, !dryRun, (grounds, profiles) -> {
            try (ProposalStore store = cli.stores(project).proposals()) {
                boolean withModel = dryRun ? !model.noModel : interview != null;
                Agenda agenda = new Planner(
                                grounds, profiles, store.all(), shell.clock().instant())
                        .plan(cap, withModel, question -> interview != null && interview.hasFailed(question));
                List<Finding> obstacles = grounds.obstacles(profiles);
                if (dryRun) {
                    return output.preview(agenda, withModel ? model.prompt(project) : null, obstacles);
                }
                List<Draft.Drafted> drafted = Draft.run(agenda, interview, store, shell.clock(), output::tell);
                return output.result(agenda, drafted, interview == null ? null : interview.version(), obstacles);
            }
        });
    }
}
