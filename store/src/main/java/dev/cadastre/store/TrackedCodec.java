package dev.cadastre.store;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.alerts.Problem;
import dev.cadastre.core.alerts.Tracked;
import dev.cadastre.core.governance.Tier;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Tree;
import java.time.Instant;
import java.util.stream.Collectors;

/** A tracked problem as the JSON in the store. */
final class TrackedCodec {
    private TrackedCodec() {}

    static String encode(Tracked tracked) {
        Problem problem = tracked.problem();
        return Json.oneLine(Json.object()
                .with("key", problem.key())
                .with("kind", problem.kind())
                .with("subject", problem.subject())
                .withAny("dataset", problem.dataset())
                .with("rule", problem.rule())
                .with("detail", problem.detail())
                .withAny("team", problem.owner().team())
                .withAny("cause_team", problem.owner().causeTeam())
                .with("tier", problem.tier())
                .with("since", tracked.since())
                .with("told", tracked.told())
                .with("breaks", tracked.breaks())
                .with("phase", tracked.phase())
                .with("phase_since", tracked.phaseSince()));
    }

    static Tracked decode(String json) {
        Tree tree = Tree.parse(json);
        String dataset = tree.get("dataset").text();
        return new Tracked(
                new Problem(
                        tree.get("key").string(),
                        choice(tree.get("kind"), Problem.Kind.values()),
                        tree.get("subject").string(),
                        dataset == null ? null : DatasetName.parse(dataset),
                        tree.get("rule").string(),
                        tree.get("detail").string(),
                        new Problem.Owner(
                                tree.get("team").text(), tree.get("cause_team").text()),
                        choice(tree.get("tier"), Tier.values())),
                Instant.parse(tree.get("since").string()),
                tree.get("told").items().stream().map(Tree::string).collect(Collectors.toSet()),
                requireNonNull(tree.get("breaks").whole()),
                choice(tree.get("phase"), Tracked.Phase.values()),
                Instant.parse(tree.get("phase_since").string()));
    }

    private static <E extends Enum<E>> E choice(Tree value, E[] choices) {
        return requireNonNull(Scalars.asChoice(value.text(), choices));
    }
}
