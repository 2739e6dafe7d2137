package dev.cadastre.core.eval;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.detection.ColumnProfile;
import dev.cadastre.core.draft.Ancestry;
import dev.cadastre.core.draft.Evidence;
import dev.cadastre.core.draft.Grounds;
import dev.cadastre.core.draft.Profiles;
import dev.cadastre.core.draft.Subject;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.model.Answer;
import dev.cadastre.core.model.Interview;
import dev.cadastre.core.model.ModelVersion;
import dev.cadastre.core.model.Reply;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.text.Hashes;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The detectors, and perhaps a model, tried on the reviewed columns.
 *
 * @param model null when none was asked
 * @param namedByPrompt the columns whose answers the prompt may give away
 */
public record Evaluation(
        List<Trial> trials, @Nullable ModelVersion model, List<ColumnRef> namedByPrompt, List<Finding> obstacles) {
    /** Above the cap it takes the same scattered columns on every run. */
    public static Evaluation run(
            Grounds grounds, Profiles profiles, @Nullable Interview interview, int cap, Progress progress) {
        List<Subject> reviewed = grounds.subjects().stream()
                .filter(subject -> subject.reviewed() != null)
                .toList();
        Set<String> chosen =
                reviewed.stream().map(Evaluation::lot).sorted().limit(cap).collect(Collectors.toSet());
        Ancestry ancestry = grounds.ancestry();
        List<Evidence> blind = new ArrayList<>();
        for (Subject subject : reviewed) {
            if (chosen.contains(lot(subject)) && profiles.refresh(subject.table())) {
                blind.add(Evidence.of(subject, ancestry, profiles).blind());
            }
        }
        List<Finding> obstacles = grounds.obstacles(profiles);
        if (blind.isEmpty() && obstacles.isEmpty()) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "There is no reviewed column to measure against.",
                    "Classify some columns by hand first, or try `cadastre eval --planted`.");
        }
        if (interview == null) {
            return new Evaluation(
                    blind.stream().map(evidence -> new Trial(evidence, null)).toList(), null, List.of(), obstacles);
        }
        List<Trial> trials = new ArrayList<>();
        progress.expect(blind.size());
        interview.askAll(blind, Evidence::question, (evidence, reply) -> {
            trials.add(new Trial(evidence, reply));
            progress.step();
        });
        List<ColumnRef> named = trials.stream()
                .map(Trial::column)
                .filter(column -> interview.prompt().names(column.dataset(), requireNonNull(column.column())))
                .toList();
        return new Evaluation(trials, interview.version(), named, obstacles);
    }

    private static String lot(Subject subject) {
        return Hashes.shortHex(subject.name().toString());
    }

    /** A refused answer is a result, and a server's failure is not. A model that never answered has not been measured. */
    public boolean isComplete() {
        return obstacles.isEmpty()
                && (model == null
                        || (replies().noneMatch(reply -> reply.state() == Reply.State.FAILED)
                                && !answered().isEmpty()));
    }

    public Stream<Reply> replies() {
        return trials.stream().flatMap(trial -> Stream.ofNullable(trial.reply()));
    }

    /** Each detector, the model, and the strictest of them all, which is what draft proposes where there is no lineage. */
    List<Score> scores() {
        List<Score> scores = new ArrayList<>(List.of(detectorScore("detector", ColumnProfile.OWN)));
        trials.stream()
                .flatMap(trial -> trial.evidence().profiles().stream())
                .map(ColumnProfile::detector)
                .filter(name -> !name.equals(ColumnProfile.OWN))
                .distinct()
                .sorted()
                .forEach(name -> scores.add(detectorScore("imported:" + name, name)));
        if (model != null) {
            scores.add(score("model", false, trial -> Stream.of(levelOf(trial.answer()))));
            scores.add(score(
                    "strictest",
                    false,
                    trial -> Stream.of(levelOf(trial.answer()), trial.evidence().detected())));
        }
        return scores;
    }

    List<Trial> answered() {
        return trials.stream().filter(trial -> trial.answer() != null).toList();
    }

    Share refusals() {
        return Share.of(replies().toList(), reply -> reply.state() == Reply.State.REFUSED);
    }

    Share abstentions() {
        return Share.of(answered(), trial -> requireNonNull(trial.answer()).needsHuman());
    }

    Share conflicts() {
        return Share.of(
                answered(),
                trial -> requireNonNull(trial.answer())
                                .conflictWith(trial.evidence().detected())
                        != null);
    }

    List<Trial> described() {
        return trials.stream().filter(trial -> trial.overlap() != null).toList();
    }

    @Nullable
    Double overlap() {
        return Share.mean(described().stream().mapToDouble(trial -> requireNonNull(trial.overlap())));
    }

    @Nullable
    Double overlapOfNames() {
        return Share.mean(described().stream().mapToDouble(Trial::overlapOfNames));
    }

    /** The columns for which the model saw a reviewed description from upstream, as it would in a draft. */
    List<ColumnRef> helpedByLineage() {
        return trials.stream()
                .filter(trial -> trial.evidence().inputs().stream().anyMatch(input -> input.description() != null))
                .map(Trial::column)
                .toList();
    }

    public List<String> warnings() {
        return namedByPrompt.isEmpty()
                ? List.of()
                : List.of(
                        "The prompt's examples or instructions name columns that it is measured on, so it may score too well: "
                                + Words.list(namedByPrompt, 10) + ".");
    }

    private Score detectorScore(String judge, String detector) {
        return score(
                judge,
                true,
                trial -> trial.evidence().profiles().stream()
                        .filter(profile -> profile.detector().equals(detector))
                        .map(ColumnProfile::suggested));
    }

    private Score score(String judge, boolean findsOnly, Function<Trial, Stream<@Nullable Classification>> said) {
        return new Score(
                judge,
                findsOnly,
                trials.stream().map(trial -> trial.verdict(said.apply(trial))).toList());
    }

    private static @Nullable Classification levelOf(@Nullable Answer answer) {
        return answer == null ? null : answer.classification();
    }
}
