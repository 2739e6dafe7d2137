package dev.cadastre.core.operating;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.rules.Commands;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A dataset that has been there for long enough to find an owner, and has none, is proposed for deprecation. */
final class UnownedRule {
    private static final Duration USUAL_WAIT = Duration.ofDays(30);

    private UnownedRule() {}

    static List<Finding> check(Scene scene, @Nullable StoredFacts store, Skips skipped) {
        Duration wait = scene.settings().unownedAfter();
        if (store == null && wait == null) {
            return List.of();
        }
        List<Finding> findings = new ArrayList<>();
        for (DatasetName dataset : scene.datasets(
                settings -> !GoldRules.hasOwner(settings, scene.governance().teams()))) {
            TableFile file = scene.files().get(dataset);
            if (!scene.estate().observed().containsKey(dataset)
                    || (file != null && (file.deprecated() != null || file.dropped()))) {
                continue;
            }
            Instant since = store == null ? null : store.firstSeen(dataset);
            if (store == null) {
                skipped.forWantOfStore(Code.DEPRECATION_PROPOSED);
            } else if (since == null) {
                skipped.because(Code.DEPRECATION_PROPOSED, "no scan has seen some of the unowned tables yet");
            } else if (!since.plus(requireNonNullElse(wait, USUAL_WAIT)).isAfter(store.now())) {
                findings.add(Finding.of(
                        Code.DEPRECATION_PROPOSED,
                        dataset,
                        scene.placeOf(dataset),
                        "No living team owns it, and scans have seen it since "
                                + LocalDate.ofInstant(since, ZoneOffset.UTC) + ".",
                        "Give it an owner, or add `deprecated: {since: "
                                + LocalDate.ofInstant(store.now(), ZoneOffset.UTC) + "}`. "
                                + Commands.on("impact", dataset) + " shows who relies on it."));
            }
        }
        return findings;
    }
}
