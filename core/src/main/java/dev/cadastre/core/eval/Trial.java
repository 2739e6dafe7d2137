package dev.cadastre.core.eval;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.draft.Evidence;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.model.Answer;
import dev.cadastre.core.model.Reply;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reviewed column, judged blind.
 *
 * @param reply null when no model was asked
 */
public record Trial(Evidence evidence, @Nullable Reply reply) {
    ColumnRef column() {
        return evidence.subject().name();
    }

    @Nullable
    Answer answer() {
        return reply == null ? null : reply.answer();
    }

    Score.Verdict verdict(Stream<@Nullable Classification> said) {
        return new Score.Verdict(
                column(),
                requireNonNull(evidence.subject().reviewed()),
                said.filter(Objects::nonNull).max(Comparator.naturalOrder()).orElse(null));
    }

    /** Null unless there is both a reviewed description and a draft that would be proposed. */
    @Nullable
    Double overlap() {
        Answer answer = answer();
        String reference = evidence.subject().description();
        return answer == null || answer.needsHuman() || reference == null
                ? null
                : Overlap.of(answer.description(), reference);
    }

    /** What the names of the table and the column score, which any drafter gets for nothing. */
    double overlapOfNames() {
        return Overlap.of(
                column().dataset().table() + " " + column().columnText(),
                requireNonNullElse(evidence.subject().description(), ""));
    }
}
