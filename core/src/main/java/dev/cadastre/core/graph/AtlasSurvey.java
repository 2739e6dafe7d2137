package dev.cadastre.core.graph;

import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.Observation;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.support.Background;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * An atlas for one command. It goes by the last scan, so that it answers at once and while a source is down. Only a
 * source that was never scanned is asked.
 *
 * @param findings the invalid files and unreadable sources, whose edges may be missing
 */
public record AtlasSurvey(Atlas atlas, KnownDatasets known, boolean complete, List<Finding> findings) {
    public static AtlasSurvey of(Connections connections, Inventory store, Progress progress) {
        Project project = connections.project();
        Background<Governance> files = Background.start(() -> Governance.load(Layout.of(project), name -> true));
        KnownDatasets known = KnownDatasets.scanned(store);
        Set<String> unscanned = new HashSet<>(project.sources().keySet());
        known.names().forEach(name -> unscanned.remove(name.source()));
        List<Finding> findings = new ArrayList<>();
        for (String source : unscanned) {
            Observation seen =
                    connections.observe(source, project.source(source).scope(List.of()), Set.of(), progress);
            known = known.with(seen.datasets());
            seen.failures().forEach(failure -> findings.add(Estate.unreadable(failure, project)));
        }
        boolean complete = findings.isEmpty();
        Atlas atlas = Atlas.of(project, files.result(), known);
        findings.addAll(files.result().faults());
        findings.addAll(atlas.faults());
        findings.sort(Finding.ORDER);
        return new AtlasSurvey(atlas, known, complete, findings);
    }
}
