package dev.cadastre.core.trust;

import dev.cadastre.core.detect.DetectionRule;
import dev.cadastre.core.detection.StoredProfiles;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.monitor.MonitorReport;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.propagation.EventLineage;
import dev.cadastre.core.propagation.FlowSurvey;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gathers the facts about one dataset from its source, its files and the store, and judges them.
 *
 * @param obstacles the invalid files and unreadable sources that stood in the way
 */
public record TrustSurvey(Trust trust, boolean complete, List<Finding> obstacles) {

    /**
     * What the store adds.
     *
     * @param health gives the readings of a dataset and of those upstream of it
     */
    public record Observed(
            EventLineage events, StoredProfiles detections, Function<DatasetName, MonitorReport> health) {}

    /** Throws {@link CadastreException} when the name fits no dataset, or several. */
    public static TrustSurvey of(
            Connections connections, Observed observed, String name, Instant now, Progress progress) {
        Selection selection = Selection.parse(List.of(name));
        Estate estate = Estate.survey(connections, selection, progress);
        List<DatasetName> known = new ArrayList<>(estate.observed().keySet());
        known.addAll(estate.governance().layout().tables().keySet());
        DatasetName dataset = estate.theOneDataset(selection.patterns().get(0), known);
        ObservedDataset table = estate.observed().get(dataset);

        FlowSurvey flows = FlowSurvey.of(estate, Identity.ID, observed.events(), progress);
        List<Finding> leaks = Stream.concat(
                        flows.check(null).all().stream(),
                        DetectionRule.check(estate, observed.detections(), Identity.ID).stream())
                .filter(finding -> finding.code() == Code.CLASSIFICATION_TOO_WEAK && dataset.equals(finding.dataset()))
                .toList();
        MonitorReport health = observed.health().apply(dataset);
        Trust trust = Trust.of(new TrustFacts(
                dataset,
                estate.project(),
                Governance.load(
                        estate.governance().layout(), other -> other.equals(dataset) || mentions(health, other)),
                table,
                table == null && !estate.isUnread(dataset),
                flows.lineage(),
                health,
                leaks,
                now));
        List<Finding> obstacles = Stream.of(estate.obstacles(), flows.obstacles(), health.findings())
                .flatMap(List::stream)
                .filter(finding -> finding.code() == Code.FILE_INVALID || finding.code() == Code.SOURCE_UNREADABLE)
                .distinct()
                .sorted(Finding.ORDER)
                .toList();
        return new TrustSurvey(trust, flows.isComplete() && health.complete(), obstacles);
    }

    private static boolean mentions(MonitorReport health, DatasetName dataset) {
        return health.readings().containsKey(dataset)
                || health.causes().values().stream()
                        .anyMatch(cause -> cause.dataset().equals(dataset));
    }
}
