package dev.cadastre.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.app.server.Server;
import dev.cadastre.app.server.logging.LibraryLog;
import dev.cadastre.app.server.state.Backend;
import dev.cadastre.app.server.state.Log;
import dev.cadastre.app.server.tls.TlsFiles;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.Json;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.logging.LogManager;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        description = "Serve the catalog's pages and API, take in OpenLineage events, and alert teams.",
        sortOptions = false)
final class ServeCommand implements Callable<Integer> {
    @ParentCommand
    private Cli cli;

    @Option(
            names = "--host",
            paramLabel = "HOST",
            description = "The address to listen on; 127.0.0.1 by default. Any but loopback needs auth.")
    String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "N", description = "8080 by default; 0 takes a free one.")
    int port = 8080;

    @Option(names = "--tls-cert", paramLabel = "FILE", description = "Speak HTTPS with this PEM certificate chain.")
    private @Nullable String tlsCertificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its PEM key, unless that is in the same file.")
    private @Nullable String tlsKey;

    @Option(
            names = "--test-alerts",
            arity = "0..1",
            paramLabel = "TEAM",
            description = "Send a test message to TEAM's webhook, or to all, and exit.")
    private @Nullable String testAlerts;

    @Mixin
    private LogOptions logging;

    @Mixin
    private FormatOption format;

    /** Serves until the process is told to end. */
    @Override
    public Integer call() throws InterruptedException {
        Log log = logging.open(cli.shell());
        try {
            return serve(log);
        } catch (RuntimeException | Error failure) {
            if (log.options().format() == Log.Format.TEXT) {
                throw failure;
            }
            log.event("server.failed").failure("Starting", failure);
            new Failures(cli.shell(), format.isJson()).printResult(Failures.explain(failure));
            return Exit.UNFINISHED;
        }
    }

    private int serve(Log log) throws InterruptedException {
        boolean json = format.isJson();
        if (port < 0 || port > 65_535) {
            throw new CadastreException(ErrorCode.USAGE, port + " is not a port.", "Give one from 0 to 65535.");
        }
        Shell shell = cli.shell();
        Project project = Project.open(cli.projectFolder());
        if (testAlerts != null) {
            return TestMessages.send(project, testAlerts, shell, json);
        }
        LibraryLog.sendTo(log);
        Backend backend = backend(project, shell, log);
        Server server = Server.start(project.folder(), host, port, tlsFiles(), backend);
        captureStrayOutput(log);
        Thread stop = new Thread(() -> {
            log.event("server.stopping").info("Stopping.");
            server.close();
            // Left to itself, Java would report the signal as a failure.
            Runtime.getRuntime().halt(Exit.CLEAN);
        });
        Runtime.getRuntime().addShutdownHook(stop);
        String url = (tlsCertificate == null ? "http://" : "https://")
                + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + server.port();
        shell.print(
                json
                        ? Json.oneLine(Json.object().with("url", url).with("port", server.port()))
                        : "Listening on " + url);
        shell.out().flush();
        log.event("server.started")
                .with("url", url)
                .with("version", backend.version())
                .info("Open " + url + " in a browser to search the catalog. Ctrl+C stops the server.");
        new CountDownLatch(1).await();
        return Exit.CLEAN;
    }

    private @Nullable TlsFiles tlsFiles() {
        if (tlsCertificate == null && tlsKey != null) {
            throw new CadastreException(ErrorCode.USAGE, "--tls-key has no certificate.", "Add --tls-cert FILE.");
        }
        return tlsCertificate == null
                ? null
                : new TlsFiles(
                        cli.startFolder().resolve(tlsCertificate),
                        cli.startFolder().resolve(requireNonNullElse(tlsKey, tlsCertificate)));
    }

    /** What Java would print by itself takes many lines, and may quote a secret. */
    private static void captureStrayOutput(Log log) {
        LogManager.getLogManager().reset();
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> log.failure(thread.getName(), failure));
    }

    static Backend backend(Project project, Shell shell) {
        return backend(project, shell, new Log(shell.err(), shell.clock()));
    }

    static Backend backend(Project project, Shell shell, Log log) {
        return backend(new Stores(project, shell.environment()), shell, log);
    }

    private static Backend backend(Stores stores, Shell shell, Log log) {
        return new Backend(
                stores::inventory,
                stores::events,
                stores::proposals,
                stores::detections,
                stores::health,
                stores::alerts,
                stores::coverage,
                stores::decisions,
                stores::replicas,
                term -> backend(stores.during(term), shell, log),
                new ServerInspector(stores, shell),
                Cli.opener(shell.environment(), false),
                Cli.opener(shell.environment(), true),
                shell.environment(),
                shell.clock(),
                log,
                Cli.version());
    }
}
