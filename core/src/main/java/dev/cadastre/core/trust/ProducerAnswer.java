package dev.cadastre.core.trust;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.governance.Upstream;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.operating.Inputs;
import dev.cadastre.core.text.Words;
import java.util.List;

/** Whether what is seen to write a dataset reads what its {@code upstream}, its pipeline or its view says. */
final class ProducerAnswer {
    private static final int MOST_NAMES = 5;

    private ProducerAnswer() {}

    static Answer of(TrustFacts facts) {
        List<Derivation> writers = facts.lineage().into(facts.dataset());
        List<Derivation> stated = from(Origin.PARSED, writers);
        List<Derivation> runs = from(Origin.OBSERVED, writers);
        TableFile file = facts.file();
        if (file == null || (file.upstream().isEmpty() && stated.isEmpty())) {
            return Question.PRODUCER.unknown(
                    (file == null ? "It has no valid file." : "No `upstream`, pipeline or view says what builds it.")
                            + (runs.isEmpty() ? "" : " It is written by " + names(runs) + "."));
        }
        Inputs inputs = Inputs.of(file, facts.lineage(), facts.project().operating());
        List<String> strangers = inputs.undeclared().stream()
                .filter(input -> !inputs.declared().isEmpty()
                        || stated.stream().noneMatch(writer -> writer.inputs().contains(input)))
                .map(input -> requireNonNull(inputs.seen().get(input)).producer() + " builds it from " + input
                        + ", which is not declared.")
                .limit(MOST_NAMES)
                .toList();
        if (!strangers.isEmpty()) {
            return Question.PRODUCER.answer(Answer.Reply.NO, strangers);
        }
        boolean view = facts.table() != null && facts.table().view() != null;
        if (view && !stated.isEmpty()) {
            return confirmed("It is a view of " + Words.list(inputs.seen().keySet(), MOST_NAMES) + ".", inputs);
        }
        if (runs.isEmpty()) {
            return Question.PRODUCER.unknown("No run has been seen to write it."
                    + (stated.isEmpty() ? "" : " It is meant to be built by " + names(stated) + "."));
        }
        List<DatasetName> read = runs.stream()
                .flatMap(run -> run.inputs().stream())
                .filter(input -> inputs.seen().containsKey(input))
                .distinct()
                .sorted()
                .toList();
        if (read.isEmpty()) {
            return Question.PRODUCER.unknown("It is written by " + names(runs) + ", whose events name no input.");
        }
        return confirmed(
                "It is built by " + names(runs) + " from " + Words.list(read, MOST_NAMES) + ", as declared.", inputs);
    }

    private static Answer confirmed(String evidence, Inputs inputs) {
        if (inputs.neverSeen().isEmpty()) {
            return Question.PRODUCER.yes(evidence);
        }
        List<NamePattern> unseen =
                inputs.neverSeen().stream().map(Upstream::pattern).toList();
        return Question.PRODUCER.answer(
                Answer.Reply.CAUTION,
                List.of(evidence, "Declared, and never seen to be read: " + Words.list(unseen, MOST_NAMES) + "."));
    }

    private static List<Derivation> from(Origin origin, List<Derivation> writers) {
        return writers.stream().filter(writer -> writer.origin() == origin).toList();
    }

    private static String names(List<Derivation> writers) {
        return Words.list(
                writers.stream().map(Derivation::producer).distinct().sorted().toList(), MOST_NAMES);
    }
}
