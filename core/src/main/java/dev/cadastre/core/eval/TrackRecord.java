package dev.cadastre.core.eval;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.model.ModelVersion;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameSyntax;
import dev.cadastre.core.proposal.Decision;
import dev.cadastre.core.proposal.Proposal;
import dev.cadastre.core.proposal.ProposalStore;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What reviewers did with the proposals of one model in one namespace.
 *
 * @param model null for those made without one
 */
public record TrackRecord(String namespace, @Nullable ModelVersion model, List<ProposalStore.Stored> proposals) {
    private record Group(String namespace, @Nullable ModelVersion model) {}

    public static List<TrackRecord> of(List<ProposalStore.Stored> all, Selection selection) {
        Map<Group, List<ProposalStore.Stored>> groups = all.stream()
                .filter(stored -> selection.contains(stored.proposal().dataset()))
                .collect(Collectors.groupingBy(stored -> groupOf(stored.proposal())));
        return groups.entrySet().stream()
                .map(group -> new TrackRecord(
                        group.getKey().namespace(), group.getKey().model(), group.getValue()))
                .sorted(Comparator.comparing(TrackRecord::namespace)
                        .thenComparing(record -> String.valueOf(record.model())))
                .toList();
    }

    private static Group groupOf(Proposal proposal) {
        DatasetName dataset = proposal.dataset();
        Proposal.Answerer model = proposal.model();
        return new Group(
                NameSyntax.quote(dataset.source()) + ":" + NameSyntax.join(dataset.namespace()),
                model == null ? null : new ModelVersion(model.name(), model.revision(), model.promptHash()));
    }

    /** Of those that were decided. */
    Share decided(Decision.Part part, Decision.Verdict verdict) {
        return Share.of(decisions(part).toList(), decision -> decision.verdict() == verdict);
    }

    /** Over the descriptions that were approved, edited or not. */
    @Nullable
    Double editDistance() {
        return Share.mean(decisions(Decision.Part.DESCRIPTION)
                .filter(decision -> decision.verdict() != Decision.Verdict.REJECTED)
                .flatMap(decision -> Stream.ofNullable(decision.editDistance()))
                .mapToDouble(Double::doubleValue));
    }

    Share abstentions() {
        return Share.of(answered(), proposal -> requireNonNull(proposal.model()).abstained());
    }

    Share conflicts() {
        return Share.of(answered(), proposal -> proposal.conflict() != null);
    }

    private List<Proposal> answered() {
        return model == null
                ? List.of()
                : proposals.stream().map(ProposalStore.Stored::proposal).toList();
    }

    /** A part that a person filled in from nothing says nothing of the drafter. */
    private Stream<Decision> decisions(Decision.Part part) {
        return proposals.stream()
                .filter(stored -> part == Decision.Part.DESCRIPTION
                        ? stored.proposal().description() != null
                        : stored.proposal().classification() != null)
                .flatMap(stored -> stored.decisions().stream())
                .filter(decision -> decision.part() == part);
    }
}
