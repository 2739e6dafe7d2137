package dev.cadastre.app.cli;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.draft.Agenda;
import dev.cadastre.core.draft.Draft;
import dev.cadastre.core.draft.Task;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.model.Model;
import dev.cadastre.core.model.ModelVersion;
import dev.cadastre.core.model.Prompt;
import dev.cadastre.core.model.Reply;
import dev.cadastre.core.proposal.Proposal;
import dev.cadastre.core.report.JsonReport;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints what draft did or would do, and gives the exit status. */
final class DraftOutput {
    private final Printer printer;
    private final Shell shell;
    private final boolean json;

    DraftOutput(Printer printer, boolean json) {
        this.printer = printer;
        this.shell = printer.shell();
        this.json = json;
    }

    /** A model is slow, so each column is shown when it is done. */
    void tell(Draft.Drafted drafted) {
        if (json) {
            return;
        }
        Proposal proposal = drafted.proposal();
        shell.print(drafted.task().evidence().subject().name()
                + (proposal.classification() == null ? "" : ": " + proposal.classification())
                + (proposal.copyOf() == null ? "" : ", a copy of " + proposal.copyOf()));
        if (proposal.description() != null) {
            shell.print("  " + proposal.description());
        } else if (drafted.hasFailed()) {
            shell.print("  " + requireNonNull(drafted.reply()).problem());
        } else if (drafted.task().wantsDescription()) {
            shell.print("  A person must describe it.");
        }
        if (proposal.conflict() != null) {
            shell.print("  Conflict: " + proposal.conflict());
        }
        shell.out().flush();
    }

    int result(Agenda agenda, List<Draft.Drafted> drafted, @Nullable ModelVersion model, List<Finding> obstacles) {
        List<Reply> failures = drafted.stream()
                .filter(Draft.Drafted::hasFailed)
                .map(each -> requireNonNull(each.reply()))
                .toList();
        boolean complete = failures.isEmpty() && obstacles.isEmpty();
        if (json) {
            print(
                    Json.object()
                            .with("complete", complete)
                            .with("dry_run", false)
                            .with("model", model == null ? null : model.json())
                            .with("columns", Json.array(drafted, DraftOutput::json)),
                    agenda,
                    obstacles);
        } else {
            String summary = drafted.isEmpty()
                    ? "Nothing to draft."
                    : "Drafted " + Words.count(drafted.size(), "column") + (model == null ? " without a model" : "")
                            + (failures.isEmpty()
                                    ? ""
                                    : ", " + Words.number(failures.size()) + " of them with no answer from the model")
                            + ". Next: `cadastre review`.";
            print(summary, agenda, obstacles);
        }
        ModelOptions.explain(shell, failures.stream());
        return complete ? Exit.CLEAN : Exit.UNFINISHED;
    }

    /** Sample values are hidden, since this output may well end in a log. */
    int preview(Agenda agenda, @Nullable Prompt prompt, List<Finding> obstacles) {
        Function<Task, List<Model.Message>> messages = task -> prompt != null && task.route() == Task.Route.MODEL
                ? prompt.messages(task.evidence().question().withSamplesHidden())
                : List.of();
        if (json) {
            print(
                    Json.object()
                            .with("complete", obstacles.isEmpty())
                            .with("dry_run", true)
                            .with("prompt_hash", prompt == null ? null : prompt.hash())
                            .with(
                                    "columns",
                                    Json.array(
                                            agenda.tasks(),
                                            task -> json(task)
                                                    .with(
                                                            "messages",
                                                            Json.array(messages.apply(task), Model.Message::json)))),
                    agenda,
                    obstacles);
        } else {
            agenda.tasks().stream()
                    .map(messages)
                    .filter(all -> !all.isEmpty())
                    .findFirst()
                    .ifPresent(first -> {
                        shell.print("Every prompt starts with:");
                        first.subList(0, first.size() - 1).forEach(this::print);
                        shell.print("");
                    });
            for (Task task : agenda.tasks()) {
                List<Model.Message> own = messages.apply(task);
                shell.print(task.evidence().subject().name() + " (" + Words.count(task.consumers(), "consumer") + ")"
                        + (own.isEmpty() ? ": no prompt" : ""));
                if (!own.isEmpty()) {
                    print(own.get(own.size() - 1));
                }
            }
            print("Would draft " + Words.count(agenda.tasks().size(), "column") + ".", agenda, obstacles);
        }
        return obstacles.isEmpty() ? Exit.CLEAN : Exit.UNFINISHED;
    }

    private void print(Model.Message message) {
        shell.print("  " + message.role() + ":");
        message.content().lines().forEach(line -> shell.print("    " + line));
    }

    private void print(String summary, Agenda agenda, List<Finding> obstacles) {
        printer.findings(obstacles);
        shell.print(summary);
        if (agenda.unchanged() > 0) {
            shell.print("Drafted before from the same evidence: " + Words.count(agenda.unchanged(), "column") + ".");
        }
        if (!agenda.deferred().isEmpty()) {
            shell.print("New, and waiting for lineage: "
                    + Words.list(
                            agenda.deferred().stream()
                                    .map(Agenda.Deferred::column)
                                    .toList(),
                            5)
                    + ". draft.defer_for sets how long.");
        }
        if (agenda.leftOver() > 0) {
            shell.print("Beyond the cap: " + Words.count(agenda.leftOver(), "column")
                    + ". Run it again, or raise --max-columns.");
        }
        printer.explainIncomplete(obstacles);
    }

    private void print(Json.Members result, Agenda agenda, List<Finding> obstacles) {
        result.with(
                        "deferred",
                        Json.array(
                                agenda.deferred(), each -> json(each.column()).with("until", each.until())))
                .with("unchanged", agenda.unchanged())
                .with("left_over", agenda.leftOver())
                .with("findings", JsonReport.findings(obstacles));
        Json.print(result, shell.out());
        printer.explainIncomplete(obstacles);
    }

    private static Json.Members json(Draft.Drafted drafted) {
        Proposal proposal = drafted.proposal();
        Proposal.Answerer model = proposal.model();
        return json(drafted.task())
                .with("classification", proposal.classification())
                .with("class", proposal.valueClass())
                .with("description", proposal.description())
                .with("copy_of", proposal.copyOf())
                .with("evidence", proposal.evidence())
                .with("conflict", proposal.conflict())
                .with("confidence", model == null ? null : model.confidence())
                .with("needs_human", drafted.task().wantsDescription() && proposal.description() == null)
                .with(
                        "problem",
                        drafted.hasFailed() ? requireNonNull(drafted.reply()).problem() : null);
    }

    private static Json.Members json(Task task) {
        return json(task.evidence().subject().name())
                .with("consumers", task.consumers())
                .with("route", task.route());
    }

    private static Json.Members json(ColumnRef column) {
        return Json.object().with("dataset", column.dataset()).with("column", column.columnText());
    }
}
