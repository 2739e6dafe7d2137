package dev.cadastre.core.draft;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.governance.Provenance;
import dev.cadastre.core.model.Answer;
import dev.cadastre.core.model.ModelVersion;
import dev.cadastre.core.proposal.Proposal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One column to draft.
 *
 * @param inherited the strictest reviewed level that flows into it
 * @param isOpen whether it lacks a description or a classification, and is not only too weak
 * @param isRetry whether it has a proposal from this evidence, and only a model could add to that
 */
public record Task(
        Evidence evidence,
        int consumers,
        String fingerprint,
        @Nullable Classification inherited,
        boolean wantsDescription,
        boolean isOpen,
        boolean isRetry) {
    /** Where a draft comes from. */
    public enum Route {
        MODEL,
        COPY,
        /** There is nothing but a name and a type. */
        PERSON,
        /** It is described and classified, and a detector or lineage is stricter. */
        RAISE
    }

    public Route route() {
        Subject original = evidence.original();
        if (!isOpen) {
            return Route.RAISE;
        }
        if (original != null && (!wantsDescription || original.description() != null)) {
            return Route.COPY;
        }
        return evidence.isBare() ? Route.PERSON : Route.MODEL;
    }

    String evidenceHash() {
        return evidence.hash(fingerprint, inherited);
    }

    Task asRetry() {
        return new Task(evidence, consumers, fingerprint, inherited, wantsDescription, isOpen, true);
    }

    /** The strictest of the file's, lineage's, the detectors' and the model's; null when the file needs no change. */
    @Nullable
    Classification level(@Nullable Answer answer) {
        Subject subject = evidence.subject();
        return Stream.of(
                        subject.declared(),
                        inherited,
                        evidence.detected(),
                        answer == null ? null : answer.classification())
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .filter(subject::isNews)
                .orElse(null);
    }

    /** From the detectors and lineage alone. */
    Proposal propose(Instant now) {
        Subject original = evidence.original();
        List<String> sentences = sentences();
        if (route() == Route.PERSON) {
            sentences.add("There is nothing but a name and a type to go by.");
        }
        return proposal(
                now,
                level(null),
                original != null && wantsDescription ? original.description() : null,
                original != null ? Provenance.INHERITED : Provenance.HUMAN,
                sentences,
                null,
                null);
    }

    /** The description of a model that asks for a person is dropped: a fluent guess is worse than none. */
    Proposal propose(Instant now, Answer answer, ModelVersion model) {
        List<String> sentences = sentences();
        sentences.add("The model says " + answer.classification()
                + (answer.evidenceUsed().isEmpty() ? "" : ", going by " + String.join(", ", answer.evidenceUsed()))
                + (answer.needsHuman() ? ", and asks for a person." : "."));
        return proposal(
                now,
                level(answer),
                wantsDescription && !answer.needsHuman() ? answer.description() : null,
                Provenance.MODEL_DRAFTED_HUMAN_APPROVED,
                sentences,
                answer.conflictWith(evidence.detected()),
                new Proposal.Answerer(
                        model.name(), model.revision(), model.promptHash(), answer.confidence(), answer.needsHuman()));
    }

    private List<String> sentences() {
        List<String> sentences = new ArrayList<>(evidence.sentences());
        if (inherited != null && evidence.original() == null) {
            sentences.add("The strictest reviewed column that flows into it is " + inherited + ".");
        }
        return sentences;
    }

    private Proposal proposal(
            Instant now,
            @Nullable Classification level,
            @Nullable String description,
            Provenance provenance,
            List<String> sentences,
            @Nullable String conflict,
            Proposal.@Nullable Answerer model) {
        Subject subject = evidence.subject();
        Subject original = provenance == Provenance.INHERITED ? evidence.original() : null;
        return new Proposal(
                subject.table().name(),
                subject.column().path(),
                subject.column().id(),
                fingerprint,
                evidenceHash(),
                now,
                level,
                evidence.valueClass(),
                description,
                provenance,
                original == null ? null : original.name(),
                sentences,
                conflict,
                model);
    }
}
