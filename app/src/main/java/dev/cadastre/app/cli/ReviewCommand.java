package dev.cadastre.app.cli;

import dev.cadastre.core.detection.DetectionStore;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.observed.ObservedLineage;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.proposal.ProposalStore;
import dev.cadastre.core.review.Backlog;
import dev.cadastre.core.review.Item;
import dev.cadastre.core.review.QueueFilter;
import dev.cadastre.core.review.ReviewJson;
import dev.cadastre.core.review.ReviewQueue;
import dev.cadastre.core.review.Ruling;
import dev.cadastre.core.review.Rulings;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

@Command(
        description = "List, approve, edit or reject what machines have proposed.",
        synopsisSubcommandLabel = "[COMMAND]",
        sortOptions = false,
        subcommands = {
            ReviewCommand.ListQueue.class,
            ReviewCommand.Show.class,
            ReviewWalk.class,
            RulingCommands.Approve.class,
            RulingCommands.Edit.class,
            RulingCommands.Reject.class,
            RulingCommands.Confirm.class
        })
final class ReviewCommand implements Callable<Integer> {
    @ParentCommand
    private Cli cli;

    @Spec
    private CommandSpec spec;

    @Mixin
    private Filter filter;

    @Mixin
    private FormatOption format;

    @Mixin
    private CacheOption cache;

    /** Which part of the queue. */
    static final class Filter {
        @Parameters(paramLabel = "DATASET", description = "Only these tables, namespaces or patterns.")
        List<String> datasets = new ArrayList<>();

        @Option(names = "--owner", paramLabel = "TEAM", description = "Only this team's tables.")
        @Nullable
        String owner;

        @Option(names = "--conflicts", description = "Only where the model and the detector disagree.")
        boolean conflicts;

        boolean narrows() {
            return !datasets.isEmpty() || owner != null || conflicts;
        }

        Backlog in(ReviewQueue queue) {
            return queue.backlog(QueueFilter.of(owner, conflicts));
        }
    }

    @Command(name = "list", description = "List the queue, which is what `review` alone does.")
    static final class ListQueue implements Callable<Integer> {
        @ParentCommand
        private ReviewCommand review;

        @Mixin
        private Filter filter;

        @Mixin
        private FormatOption format;

        @Override
        public Integer call() {
            return review.list(filter, format.isJson());
        }
    }

    @Command(name = "show", description = "Show what is proposed for one column, with its evidence.")
    static final class Show implements Callable<Integer> {
        @ParentCommand
        private ReviewCommand review;

        @Parameters(index = "0", paramLabel = "DATASET", description = "A table or view, such as lake:crm.learners.")
        String dataset = "";

        @Parameters(index = "1", paramLabel = "COLUMN", description = "A column, such as email or address.city.")
        String column = "";

        @Mixin
        private FormatOption format;

        @Override
        public Integer call() {
            boolean json = format.isJson();
            Item item =
                    review.withQueue(List.of(dataset), (queue, store) -> queue.item(queue.dataset(dataset), column));
            if (json) {
                Json.print(ReviewJson.item(item), review.shell().out());
            } else {
                ReviewText.item(item).forEach(review.shell()::print);
            }
            return Exit.CLEAN;
        }
    }

    @Override
    public Integer call() {
        try {
            return list(filter, format.isJson());
        } catch (CadastreException failure) {
            // A misspelt command has been taken for a dataset.
            if (failure.code() == ErrorCode.DATASET_NOT_FOUND
                    && !filter.datasets.isEmpty()
                    && failure.problem().endsWith(" " + filter.datasets.get(0) + ".")
                    && Spelling.nearest(
                                    filter.datasets.get(0), spec.subcommands().keySet())
                            .isPresent()) {
                throw Usage.unknown(filter.datasets.get(0), spec);
            }
            throw failure;
        }
    }

    Shell shell() {
        return cli.shell();
    }

    <T> T withQueue(List<String> datasets, BiFunction<ReviewQueue, ProposalStore, T> work) {
        requireNothingBeforeTheCommand();
        Project project = Project.open(cli.projectFolder());
        Stores stores = cli.stores(project);
        try (Connections connections = cli.connect(project, cache.isUsed());
                ProposalStore proposals = stores.proposals();
                DetectionStore detections = stores.detections();
                Inventory inventory = stores.inventory();
                EventStore events = stores.events()) {
            KnownDatasets scanned = KnownDatasets.scanned(inventory);
            ObservedLineage observed = new ObservedLineage(events);
            ReviewQueue.Records records = new ReviewQueue.Records(
                    proposals, detections, tables -> observed.current(project, scanned.with(tables)), false);
            return work.apply(
                    ProgressBar.during(
                            shell(),
                            progress -> ReviewQueue.of(connections, Selection.parse(datasets), records, progress)),
                    proposals);
        }
    }

    /** Carries out the rulings, all or none. */
    Rulings rule(List<String> datasets, Function<ReviewQueue, List<Ruling>> choose) {
        return withQueue(datasets, (queue, store) -> {
            Rulings rulings = new Rulings(queue, choose.apply(queue));
            rulings.record(
                    store,
                    System.getProperty("user.name", "unknown"),
                    shell().clock().instant());
            rulings.writeFiles();
            return rulings;
        });
    }

    int report(Rulings rulings, boolean json) {
        if (json) {
            Json.print(ReviewJson.rulings(rulings), shell().out());
        } else {
            ReviewText.rulings(rulings, Printer.text(shell(), cli.projectFolder()))
                    .forEach(shell()::print);
        }
        return Exit.CLEAN;
    }

    /** An --owner that was passed over would let `approve` reach other teams' tables. */
    private void requireNothingBeforeTheCommand() {
        ParseResult parsed = spec.commandLine().getParseResult();
        if (parsed.hasSubcommand()
                && (parsed.hasMatchedOption("--owner")
                        || parsed.hasMatchedOption("--conflicts")
                        || parsed.hasMatchedOption("--format")
                        || !parsed.matchedPositionals().isEmpty())) {
            String command = parsed.subcommand().commandSpec().name();
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "Datasets and options go after `" + command + "`, not before it.",
                    "See `cadastre review " + command + " --help`.");
        }
    }

    private int list(Filter wanted, boolean json) {
        return withQueue(wanted.datasets, (queue, store) -> {
            Backlog open = wanted.in(queue);
            Printer printer = Printer.text(shell(), cli.projectFolder());
            if (json) {
                Json.print(ReviewJson.queue(open, 0, Integer.MAX_VALUE), shell().out());
            } else {
                printer.findings(queue.obstacles());
                ReviewText.queue(open.items(), wanted.narrows()).forEach(shell()::print);
            }
            printer.explainIncomplete(queue.obstacles());
            return queue.obstacles().isEmpty() ? Exit.CLEAN : Exit.UNFINISHED;
        });
    }
}
