package dev.cadastre.app.server;

import dev.cadastre.app.mcp.Catalog;
import dev.cadastre.app.mcp.McpRoutes;
import dev.cadastre.app.server.access.BundleRoutes;
import dev.cadastre.app.server.access.DecisionRoutes;
import dev.cadastre.app.server.access.LiveBundle;
import dev.cadastre.app.server.access.LiveDecisions;
import dev.cadastre.app.server.access.LivePolicy;
import dev.cadastre.app.server.access.TrinoRoutes;
import dev.cadastre.app.server.alerts.Alerting;
import dev.cadastre.app.server.auth.Gate;
import dev.cadastre.app.server.auth.LoginRoutes;
import dev.cadastre.app.server.http.Route;
import dev.cadastre.app.server.ingest.IngestRoutes;
import dev.cadastre.app.server.ingest.Intake;
import dev.cadastre.app.server.kafka.LiveKafka;
import dev.cadastre.app.server.kafka.SetAsideRoutes;
import dev.cadastre.app.server.kafka.Settling;
import dev.cadastre.app.server.review.ReviewDesk;
import dev.cadastre.app.server.review.ReviewRoutes;
import dev.cadastre.app.server.state.Answers;
import dev.cadastre.app.server.state.Backend;
import dev.cadastre.app.server.state.Jobs;
import dev.cadastre.app.server.state.LiveCensus;
import dev.cadastre.app.server.state.LiveProject;
import dev.cadastre.app.server.state.LiveSearch;
import dev.cadastre.app.server.state.Log;
import dev.cadastre.app.server.state.Metrics;
import dev.cadastre.app.server.state.Pruning;
import dev.cadastre.app.server.state.Replica;
import dev.cadastre.app.server.state.ScanSchedule;
import dev.cadastre.app.server.state.Scans;
import dev.cadastre.app.server.state.SettingsWatch;
import dev.cadastre.app.server.state.Snapshot;
import dev.cadastre.app.server.tls.LiveTls;
import dev.cadastre.app.server.tls.TlsFiles;
import dev.cadastre.app.web.Assets;
import dev.cadastre.app.web.ErrorPages;
import dev.cadastre.app.web.FilePages;
import dev.cadastre.app.web.GitWatch;
import dev.cadastre.app.web.LoginPages;
import dev.cadastre.app.web.Pages;
import dev.cadastre.app.web.access.AccessPages;
import dev.cadastre.app.web.dataset.DatasetPages;
import dev.cadastre.app.web.dataset.Heads;
import dev.cadastre.app.web.definitions.DefinitionPages;
import dev.cadastre.app.web.estate.EstatePages;
import dev.cadastre.app.web.estate.Figures;
import dev.cadastre.app.web.home.HomePages;
import dev.cadastre.app.web.lineage.LineagePages;
import dev.cadastre.app.web.review.ReviewPages;
import dev.cadastre.app.web.teams.TeamPages;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.observed.ObservedLineage;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.Words;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A running server, and the one place where its parts are put together. */
public final class Server implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(250);
    private static final int BACKLOG = 1_024;

    /** Closed last to first, so that what was accepted is committed before the store is closed. */
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();

    private final List<Route> routes = new ArrayList<>();
    private final List<Route> site = new ArrayList<>();
    private final Backend backend;
    private int port;

    private Server(Backend backend) {
        this.backend = backend;
    }

    /** Returns once it answers. Port 0 is any free one. */
    public static Server start(Path folder, String host, int port, Backend backend) {
        return start(folder, host, port, null, backend);
    }

    /** Speaks HTTPS if it is given a certificate. */
    public static Server start(Path folder, String host, int port, @Nullable TlsFiles certificate, Backend backend) {
        Server server = new Server(backend);
        try {
            server.open(folder, address(host), port, certificate);
        } catch (RuntimeException failure) {
            server.close();
            throw failure;
        }
        return server;
    }

    public int port() {
        return port;
    }

    /** The API's. */
    public List<Route> routes() {
        return List.copyOf(routes);
    }

    public List<Route> pageRoutes() {
        return List.copyOf(site);
    }

    @Override
    public synchronized void close() {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception failure) {
                backend.log().failure("Stopping", failure);
            }
        }
    }

    private void open(Path folder, InetAddress address, int wantedPort, @Nullable TlsFiles certificate) {
        Log log = backend.log();
        SettingsWatch settings = new SettingsWatch(folder);
        Gate gate = new Gate(Project.open(folder).serve(), backend.environment(), backend.clock());
        if (gate.isOpen() && !address.isLoopbackAddress()) {
            throw new CadastreException(
                    ErrorCode.SETTING_INVALID,
                    "Without auth in " + Project.FILE + ", the server listens only on loopback, and "
                            + address.getHostAddress() + " is not.",
                    "Make a token with `cadastre token NAME --role ROLE` and add it, or leave --host out.");
        }
        ServerSocketChannel socket = bind(address, wantedPort);
        Metrics metrics = new Metrics();
        LiveTls tls = certificate == null ? null : new LiveTls(certificate, backend.clock(), metrics, log);
        EventStore events = own(backend.events().get());
        LiveProject live = new LiveProject(folder, own(backend.inventories().get()), backend, metrics);
        ObservedLineage observed = new ObservedLineage(events);
        Replica replica = own(new Replica(HostName.of(backend.environment()) + ":" + port, live, backend, metrics));
        Scans scans = new Scans(live);
        ScanSchedule scanning = new ScanSchedule(live, scans, replica, backend, metrics);
        LiveSearch search = own(new LiveSearch(live, scans, backend));
        Answers answers = new Answers(live, scans, observed, backend);
        Alerting alerting = own(new Alerting(live, scanning, replica, backend, metrics));
        LiveCensus census = new LiveCensus(live, backend);
        LiveDecisions decisions = own(new LiveDecisions(live, backend, metrics));
        LivePolicy policy = own(new LivePolicy(live, backend, decisions, metrics));
        ReviewDesk review = own(new ReviewDesk(live, scans, observed, backend, gate::isOpen));
        Jobs jobs = own(new Jobs(log));
        Intake intake = own(new Intake(events, () -> live.snapshot().project().lineage(), metrics));
        LiveKafka kafka =
                own(new LiveKafka(live, new Settling(intake, events.setAside(), backend.clock()), backend, metrics));

        routes.addAll(new IngestRoutes(intake, metrics, log).routes());
        routes.addAll(new SetAsideRoutes(events.setAside()).routes());
        routes.addAll(new LineageRoutes(scans, answers, events, backend).routes());
        routes.addAll(new TrustRoutes(answers).routes());
        routes.addAll(new CatalogRoutes(answers).routes());
        routes.addAll(new SearchRoutes(search).routes());
        routes.addAll(new StatusRoutes(
                        live, scanning, replica, alerting, policy, decisions, kafka, metrics, backend.version())
                .routes());
        routes.addAll(new McpRoutes(new Catalog(answers, search), backend).routes());
        routes.addAll(alerting.routes());
        routes.addAll(new TrinoRoutes(policy).routes());
        routes.addAll(new DecisionRoutes(backend).routes());
        routes.addAll(new BundleRoutes(new LiveBundle(policy, backend, metrics)).routes());
        routes.addAll(new ReviewRoutes(review).routes());
        LoginRoutes logins = new LoginRoutes(gate);
        routes.addAll(logins.routes());
        GitWatch git = new GitWatch(live);
        Pages pages = new Pages(live, git, backend.clock());
        LoginPages loginPages = new LoginPages(pages, logins);
        site.add(Assets.route());
        site.addAll(loginPages.routes());
        Figures figures = new Figures(live, census, alerting::lastCheck, backend);
        site.addAll(new EstatePages(pages, figures, backend).routes());
        site.addAll(new TeamPages(pages, figures, review).routes());
        site.addAll(new DefinitionPages(pages, figures, observed).routes());
        site.addAll(new ReviewPages(pages, review).routes());
        site.addAll(new FilePages(pages, live).routes());
        site.addAll(new HomePages(pages, live, search).routes());
        Heads heads = new Heads(pages, scans, observed, backend);
        site.addAll(new DatasetPages(heads, observed, events, alerting::lastCheck, backend).routes());
        site.add(new AccessPages(heads, policy, backend).route());
        site.addAll(new LineagePages(heads, pages, scans, observed, backend).routes());
        own(new Listener(
                socket,
                tls,
                Stream.concat(routes.stream(), site.stream()).toList(),
                gate,
                new ErrorPages(pages, loginPages),
                metrics,
                log));

        // Apart from the other files, so that neither a fault nor a slow reload there delays revoking a token.
        jobs.repeat(
                "Reloading auth", TICK, () -> settings.changed().ifPresent(project -> gate.update(project.serve())));
        replica.start(jobs);
        jobs.repeat("Reviewing logins", TICK, () -> gate.warnOfUnsharedLogins(replica.count(), log));
        jobs.repeat("Reloading the files", TICK, () -> {
            live.followFiles();
            policy.follow();
        });
        if (tls != null) {
            jobs.repeat("Reloading the certificate", Duration.ofSeconds(1), tls::follow);
        }
        jobs.repeat("Following the checkout", TICK, git::follow);
        jobs.repeat("Following scans", TICK, live::followScans);
        jobs.repeat("Scanning", TICK, scanning::scanIfDue);
        jobs.repeat("Counting coverage", TICK, () -> census.follow(replica.term()));
        jobs.repeat("Forgetting merged approvals", TICK, review::forgetMerged);
        jobs.repeat("Pruning", TICK, new Pruning(live, replica)::pruneIfDue);
        search.start(jobs, events, observed);
        decisions.start(jobs, replica);
        kafka.start();
        alerting.start(jobs);
        parts.push(replica::stopJobs);
        // So that no query pays for loading the graph, or for many events that came since the one before it.
        jobs.repeat("Following events", Duration.ofSeconds(5), () -> {
            Snapshot snapshot = live.snapshot();
            observed.current(snapshot.project(), snapshot.known()).warm(Duration.ofSeconds(2));
        });
    }

    private <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    private ServerSocketChannel bind(InetAddress address, int wantedPort) {
        try {
            ServerSocketChannel socket = own(ServerSocketChannel.open());
            socket.bind(new InetSocketAddress(address, wantedPort), BACKLOG);
            port = socket.socket().getLocalPort();
            return socket;
        } catch (IOException failure) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "Cannot listen on port " + wantedPort + " of " + address.getHostAddress() + ": "
                            + failure.getMessage() + ".",
                    "Stop what is using it, or choose another with --port or --host. --port 0 takes a free one.");
        }
    }

    private static InetAddress address(String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException unknown) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    Words.excerpt(host) + " is not a known host.",
                    "Give --host one of this machine's addresses, without a port.");
        }
    }
}
