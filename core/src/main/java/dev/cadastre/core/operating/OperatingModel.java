package dev.cadastre.core.operating;

import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.propagation.FlowSurvey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the rules of the operating model for one check. A rule that nothing calls for reads nothing. */
public final class OperatingModel {
    private final Scene scene;
    private final @Nullable StoredFacts store;
    private final List<Finding> findings;
    private final Skips skipped;

    /** The store is null for a check that reads only the project and the sources. */
    public OperatingModel(Estate estate, FlowSurvey flows, Identity matchBy, @Nullable StoredFacts store) {
        this.scene = Scene.now(estate, flows, matchBy);
        this.store = store;
        this.skipped = new Skips(store != null);
        this.findings = check(scene, store, skipped);
    }

    public List<Finding> findings() {
        return findings;
    }

    public Skips skipped() {
        return skipped;
    }

    /** The findings that were not there before a change, or that it has made worse. */
    public List<Finding> causedSince(FlowSurvey.Earlier earlier, Supplier<Layout> layout) {
        if (findings.isEmpty()) {
            return findings;
        }
        Scene then = scene.before(earlier, layout.get());
        Set<List<String>> before = check(then, store, new Skips(store != null)).stream()
                .map(Finding::identity)
                .collect(Collectors.toSet());
        return findings.stream()
                .filter(finding -> !before.contains(finding.identity())
                        || (finding.code() == Code.TOO_MUCH_GOLD && GoldRules.count(scene) > GoldRules.count(then)))
                .toList();
    }

    private static List<Finding> check(Scene scene, @Nullable StoredFacts store, Skips skipped) {
        List<Finding> findings = new ArrayList<>(GoldRules.incomplete(scene));
        findings.addAll(GoldRules.tooMuch(scene, skipped));
        findings.addAll(InputRules.check(scene, store != null, skipped));
        findings.addAll(UnownedRule.check(scene, store, skipped));
        findings.addAll(DeprecationRule.check(scene, store, skipped));
        findings.addAll(ReplacementRule.check(scene, skipped));
        findings.addAll(BronzeRule.check(scene));
        findings.addAll(BorderRules.check(scene));
        findings.addAll(MetricSources.check(scene));
        return findings;
    }
}
