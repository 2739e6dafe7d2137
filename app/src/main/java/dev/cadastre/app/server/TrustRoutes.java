package dev.cadastre.app.server;

import dev.cadastre.app.server.http.Query;
import dev.cadastre.app.server.http.Replies;
import dev.cadastre.app.server.http.Route;
import dev.cadastre.app.server.http.Throttle;
import dev.cadastre.app.server.state.Backend;
import dev.cadastre.app.server.state.Scans;
import dev.cadastre.app.server.state.Snapshot;
import dev.cadastre.core.detection.DetectionStore;
import dev.cadastre.core.detection.StoredProfiles;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.health.HealthStore;
import dev.cadastre.core.monitor.ShownValues;
import dev.cadastre.core.monitor.StoredReport;
import dev.cadastre.core.observed.ObservedGraph;
import dev.cadastre.core.observed.ObservedLineage;
import dev.cadastre.core.project.ServerRole;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.trust.TrustJson;
import dev.cadastre.core.trust.TrustSurvey;
import io.javalin.http.Context;
import java.util.List;

/** What {@code trust} answers, from the stored readings: a reader's request must not run a query on the rows. */
record TrustRoutes(Scans scans, ObservedLineage observed, Backend backend) {
    List<Route> routes() {
        return List.of(Route.get("/api/v1/trust", ServerRole.READER, new Throttle(2).around(this::trust)));
    }

    private void trust(Context request) throws InterruptedException {
        String name = new Query(request, "dataset").required("dataset");
        Snapshot snapshot = scans.settledSnapshot();
        try (Connections connections = new Connections(snapshot.project(), backend.sources());
                DetectionStore detections = backend.detections().get();
                HealthStore health = backend.health().get()) {
            ShownValues.purgeRisen(health, snapshot::governance, snapshot::known);
            ObservedGraph events = observed.current(snapshot.project(), snapshot.known());
            TrustSurvey.Observed stored = new TrustSurvey.Observed(
                    tables -> events,
                    StoredProfiles.read(detections),
                    dataset -> StoredReport.of(
                            dataset, health, each -> snapshot.atlas().inputsOf(each, events)));
            Replies.json(
                    request,
                    TrustJson.of(TrustSurvey.of(
                            connections, stored, name, backend.clock().instant(), Progress.SILENT)));
        }
    }
}
