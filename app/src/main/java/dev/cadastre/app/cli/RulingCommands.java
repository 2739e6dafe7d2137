package dev.cadastre.app.cli;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.proposal.Decision;
import dev.cadastre.core.review.Item;
import dev.cadastre.core.review.QueueFilter;
import dev.cadastre.core.review.ReviewQueue;
import dev.cadastre.core.review.Ruling;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The commands under {@code review} that decide something. */
final class RulingCommands {
    private RulingCommands() {}

    /** What they share. */
    abstract static class OnColumns implements Callable<Integer> {
        @ParentCommand
        private ReviewCommand review;

        @Parameters(index = "0", paramLabel = "DATASET", description = "A table or view, such as lake:crm.learners.")
        String dataset = "";

        @Parameters(index = "1..*", paramLabel = "COLUMN", description = "Its columns, such as email or address.city.")
        List<String> columns = new ArrayList<>();

        @Option(
                names = "--expect",
                paramLabel = "VERSION",
                description = "Refuse unless the column still has the version that `review show` gave.")
        @Nullable
        String expected;

        @Mixin
        private FormatOption format;

        abstract List<Ruling> rulings(ReviewQueue queue);

        List<String> reach() {
            return List.of(dataset);
        }

        @Override
        public Integer call() {
            boolean json = format.isJson();
            if (expected != null && columns.isEmpty()) {
                throw new CadastreException(
                        ErrorCode.USAGE,
                        "--expect is the version of one column.",
                        "Name that column, or leave it out.");
            }
            return review.report(review.rule(reach(), this::rulings), json);
        }

        List<Item> named(ReviewQueue queue) {
            if (columns.isEmpty()) {
                throw new CadastreException(
                        ErrorCode.USAGE,
                        "No column is named.",
                        "Name each one: classifications cannot be approved all at once. `review walk` asks about each in turn.");
            }
            DatasetName name = queue.dataset(dataset);
            return columns.stream()
                    .distinct()
                    .map(column -> queue.item(name, column).expect(expected))
                    .toList();
        }

        Item theOne(ReviewQueue queue) {
            if (columns.size() != 1) {
                throw new CadastreException(
                        ErrorCode.USAGE, "This takes exactly one column.", "Name it after the dataset.");
            }
            return named(queue).get(0);
        }
    }

    /** {@code --only}. */
    static final class Only {
        @Option(names = "--only", paramLabel = "PART", description = "classification or description; both by default.")
        @Nullable
        String only;

        Decision.@Nullable Part part() {
            return only == null ? null : Choices.of("--only", only, Decision.Part.values());
        }
    }

    @Command(name = "approve", description = "Write what is proposed into the governance files.", sortOptions = false)
    static final class Approve extends OnColumns {
        @Mixin
        private Only only;

        @Option(
                names = "--copies",
                description = "Approve the plain copies of this reviewed column, wherever they are.")
        boolean copies;

        @Option(
                names = "--all-descriptions",
                description = "Approve every proposed description in DATASET, which may be a pattern.")
        boolean allDescriptions;

        @Override
        List<String> reach() {
            return copies ? List.of() : super.reach();
        }

        @Override
        List<Ruling> rulings(ReviewQueue queue) {
            if (!allDescriptions) {
                return (copies ? queue.copiesOf(theOne(queue)) : named(queue))
                        .stream()
                                .filter(item ->
                                        !copies || only.part() == null || item.proposes(requireNonNull(only.part())))
                                .map(item -> Ruling.of(item, Ruling.Action.APPROVE, only.part()))
                                .toList();
            }
            if (copies || !columns.isEmpty() || only.part() == Decision.Part.CLASSIFICATION) {
                throw new CadastreException(
                        ErrorCode.USAGE,
                        "--all-descriptions takes no column, --copies or --only.",
                        "Give it the dataset alone.");
            }
            return queue.backlog(QueueFilter.ALL).items().stream()
                    .filter(item -> item.description() != null && item.stale() == null && !item.isDoubted())
                    .map(item -> Ruling.of(item, Ruling.Action.APPROVE, Decision.Part.DESCRIPTION))
                    .toList();
        }
    }

    @Command(
            name = "edit",
            description = "Write your own classification or description in place of the proposed one.",
            sortOptions = false)
    static final class Edit extends OnColumns {
        @Option(
                names = "--classification",
                paramLabel = "LEVEL",
                description = "public, internal, personal or sensitive.")
        @Nullable
        String classification;

        @Option(names = "--description", paramLabel = "TEXT", description = "What the column means.")
        @Nullable
        String description;

        @Option(names = "--reason", paramLabel = "TEXT", description = "Why a lower classification is safe.")
        @Nullable
        String reason;

        @Override
        List<Ruling> rulings(ReviewQueue queue) {
            Classification level = classification == null
                    ? null
                    : Choices.of("--classification", classification, Classification.values());
            return List.of(Ruling.edit(theOne(queue), level, description, reason));
        }
    }

    @Command(
            name = "reject",
            description = "Turn down what is proposed. It is drafted again only when its evidence changes.",
            sortOptions = false)
    static final class Reject extends OnColumns {
        @Mixin
        private Only only;

        @Override
        List<Ruling> rulings(ReviewQueue queue) {
            return named(queue).stream()
                    .map(item -> Ruling.of(item, Ruling.Action.REJECT, only.part()))
                    .toList();
        }
    }

    @Command(
            name = "confirm",
            description = "Say that descriptions still hold for columns that have changed; by default for all of them.",
            sortOptions = false)
    static final class Confirm extends OnColumns {
        @Override
        List<Ruling> rulings(ReviewQueue queue) {
            return (columns.isEmpty() ? queue.outdated(queue.dataset(dataset)) : named(queue))
                    .stream().map(Ruling::confirm).toList();
        }
    }
}
