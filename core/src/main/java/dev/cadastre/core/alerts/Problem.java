package dev.cadastre.core.alerts;

import dev.cadastre.core.governance.Tier;
import dev.cadastre.core.name.DatasetName;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong.
 *
 * @param key the same from run to run
 * @param subject what its incident is named after: the furthest cause, else its own dataset, or a source or a file
 * @param rule the promise, or the finding's code
 */
public record Problem(
        String key,
        Kind kind,
        String subject,
        @Nullable DatasetName dataset,
        String rule,
        String detail,
        Owner owner,
        Tier tier) {
    /** What sort of thing is wrong. */
    public enum Kind {
        PROMISE,
        SOURCE,
        FINDING
    }

    /**
     * Who answers for a problem.
     *
     * @param team of its own dataset
     * @param causeTeam of its subject
     */
    public record Owner(@Nullable String team, @Nullable String causeTeam) {}

    /** The subject's own, and not the effect of something upstream. */
    public boolean isRoot() {
        return dataset != null && dataset.toString().equals(subject);
    }

    String name() {
        return dataset == null ? subject : dataset.toString();
    }

    /** Problems that share this are told together. */
    String incident() {
        return kind + " " + subject;
    }

    Problem under(Problem earlier) {
        return new Problem(
                key,
                kind,
                earlier.subject,
                dataset,
                rule,
                detail,
                new Owner(owner.team, earlier.owner.causeTeam),
                tier);
    }

    Problem saying(String otherDetail) {
        return new Problem(key, kind, subject, dataset, rule, otherDetail, owner, tier);
    }
}
