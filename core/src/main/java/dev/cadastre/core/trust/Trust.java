package dev.cadastre.core.trust;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * The answers about one dataset, and what follows from them.
 *
 * @param missing its source was read, and does not have it
 * @param upstream the datasets that it is built from whose own promises are broken, the furthest cause first
 */
public record Trust(DatasetName dataset, boolean missing, List<Answer> answers, List<Trouble> upstream) {
    private static final int TOO_MANY_UNKNOWNS = 3;

    /** Best first. */
    public enum Verdict {
        RELY,
        CAUTION,
        DO_NOT_RELY
    }

    /**
     * A dataset upstream that is late, failed or drifted.
     *
     * @param cause whether the monitor blames it for a broken promise of the dataset in question
     */
    public record Trouble(DatasetName dataset, Ownership ownership, boolean cause, String evidence) {}

    public static Trust of(TrustFacts facts) {
        return new Trust(
                facts.dataset(),
                facts.missing(),
                List.of(
                        DeclaredAnswers.gold(facts),
                        DeclaredAnswers.owner(facts),
                        PromiseAnswers.fresh(facts),
                        PromiseAnswers.quality(facts),
                        PersonalDataAnswer.of(facts),
                        ProducerAnswer.of(facts),
                        DeclaredAnswers.meaning(facts)),
                UpstreamTrouble.of(facts));
    }

    public Verdict verdict() {
        if (missing || count(Answer.Reply.NO) > 0 || count(Answer.Reply.UNKNOWN) >= TOO_MANY_UNKNOWNS) {
            return Verdict.DO_NOT_RELY;
        }
        return count(Answer.Reply.YES) == answers.size() && upstream.isEmpty() ? Verdict.RELY : Verdict.CAUTION;
    }

    /** The verdict as a sentence, with its reason. */
    public String summary() {
        List<String> reasons = new ArrayList<>();
        if (missing) {
            reasons.add("its source does not have it");
        }
        for (Answer.Reply reply : List.of(Answer.Reply.NO, Answer.Reply.UNKNOWN, Answer.Reply.CAUTION)) {
            if (count(reply) > 0) {
                reasons.add(count(reply) + " " + Words.spelling(reply));
            }
        }
        if (!upstream.isEmpty()) {
            reasons.add("trouble upstream");
        }
        String why = String.join(", ", reasons);
        return switch (verdict()) {
            case RELY -> "You can rely on " + dataset + ".";
            case CAUTION -> "Use " + dataset + " with care: " + why + ".";
            case DO_NOT_RELY -> "Do not rely on " + dataset + ": " + why + ".";
        };
    }

    private long count(Answer.Reply reply) {
        return answers.stream().filter(answer -> answer.reply() == reply).count();
    }
}
