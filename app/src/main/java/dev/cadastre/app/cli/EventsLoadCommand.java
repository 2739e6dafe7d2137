package dev.cadastre.app.cli;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.events.EventLoad;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.FileErrors;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "load", description = "Record the OpenLineage events in files.", sortOptions = false)
final class EventsLoadCommand implements Callable<Integer> {
    private static final int MOST_PRINTED = 20;

    @ParentCommand
    private EventsCommand events;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "An event, an array of them or JSON Lines, also with gzip. - is standard input.")
    List<String> files = new ArrayList<>();

    @Mixin
    private FormatOption format;

    @Override
    public Integer call() {
        boolean json = format.isJson();
        Cli cli = events.cli();
        Project project = Project.open(cli.projectFolder());
        try (EventStore store = cli.stores(project).events()) {
            EventLoad load = new EventLoad(project.lineage(), store);
            try {
                files.forEach(file -> read(file, load));
            } finally {
                load.finish();
            }
            if (json) {
                Json.print(json(load), cli.shell().out());
            } else {
                text(load, cli.shell());
            }
            return load.rejected() == 0 ? Exit.CLEAN : Exit.FINDINGS;
        }
    }

    private void read(String file, EventLoad load) {
        Path path = events.cli().startFolder().resolve(file);
        try (InputStream content = file.equals("-")
                ? System.in
                : new FileInputStream(readable(path).toFile())) {
            load.read(file, content);
        } catch (IOException failure) {
            throw FileErrors.cannot("read", path, failure);
        }
    }

    /** A channel's stream fails on a pipe, and FileInputStream's own exception does not say what is wrong. */
    private static Path readable(Path path) throws IOException {
        path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
        if (Files.isDirectory(path)) {
            throw new CadastreException(
                    ErrorCode.USAGE, path + " is a folder.", "Name the files in it, as with *.json.");
        }
        return path;
    }

    private static void text(EventLoad load, Shell shell) {
        load.rejections().stream()
                .limit(MOST_PRINTED)
                .forEach(bad -> shell.print(bad.file() + ":" + bad.line() + ": " + bad.reason()));
        if (load.rejected() > MOST_PRINTED) {
            shell.print("and " + Words.number(load.rejected() - MOST_PRINTED) + " more.");
        }
        shell.print("Accepted " + Words.count(load.accepted(), "event") + ", rejected " + Words.number(load.rejected())
                + ".");
    }

    private static Json.Members json(EventLoad load) {
        return Json.object()
                .with("accepted", load.accepted())
                .with("rejected", load.rejected())
                .with(
                        "rejections",
                        Json.array(
                                load.rejections(),
                                bad -> Json.object()
                                        .with("file", bad.file())
                                        .with("line", bad.line())
                                        .with("reason", bad.reason())));
    }
}
