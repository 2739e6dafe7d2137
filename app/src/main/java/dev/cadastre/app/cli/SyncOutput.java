package dev.cadastre.app.cli;

import dev.cadastre.core.report.JsonReport;
import dev.cadastre.core.sync.SyncReport;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Prints what a sync did. */
record SyncOutput(Printer printer, SyncReport report, boolean dryRun, boolean proposing) {
    private static final int MOST_NEW_FILES_LISTED = 20;

    /** Gives the exit status. */
    int print(boolean json) {
        if (json) {
            Json.print(json(), printer.shell().out());
        } else {
            text(printer.shell());
        }
        if (!report.complete()) {
            printer.explainIncomplete(report.findings());
        }
        return Exit.of(report.complete(), report.findings());
    }

    private Json.Members json() {
        return Json.object()
                .with("complete", report.complete())
                .with("dry_run", dryRun)
                .with("files_changed", report.changes().size())
                .with(
                        "changes",
                        Json.array(
                                report.changes(),
                                change -> Json.object()
                                        .with("dataset", change.dataset())
                                        .with("file", change.file())
                                        .with("action", change.action())
                                        .with("details", change.details())))
                .with(
                        "left",
                        Json.array(
                                report.left(),
                                left -> Json.object()
                                        .with("dataset", left.dataset())
                                        .with("file", left.file())
                                        .with("reason", left.reason())
                                        .with("failed", left.failed())))
                .with("findings", JsonReport.findings(report.findings()));
    }

    private void text(Shell shell) {
        printer.findings(report.findings());
        Map<SyncReport.Action, Integer> counts = new EnumMap<>(SyncReport.Action.class);
        for (SyncReport.FileChange change : report.changes()) {
            int count = counts.merge(change.action(), 1, Integer::sum);
            if (change.action() != SyncReport.Action.CREATED || count <= MOST_NEW_FILES_LISTED) {
                shell.print(sign(change.action()) + " " + printer.path(change.file()) + ": "
                        + String.join("; ", change.details()));
            }
        }
        int unlisted = counts.getOrDefault(SyncReport.Action.CREATED, 0) - MOST_NEW_FILES_LISTED;
        if (unlisted > 0) {
            shell.print("+ ... and " + Words.number(unlisted) + " more");
        }
        report.left().forEach(left -> shell.print("! " + printer.path(left.file()) + ": " + left.reason()));
        if (proposing && !report.findings().isEmpty()) {
            shell.print("! Nothing was proposed: what could not be read might have made a column stricter.");
        }
        String totals = counts.entrySet().stream()
                .map(count -> Words.count(count.getValue(), "file") + " " + Words.spelling(count.getKey()))
                .collect(Collectors.joining(", "));
        shell.print((counts.isEmpty() ? "No file changed" : totals)
                + (report.left().isEmpty()
                        ? "."
                        : "; " + Words.number(report.left().size()) + " left for you.")
                + (dryRun ? " This was a dry run: nothing was written." : ""));
    }

    private static String sign(SyncReport.Action action) {
        return switch (action) {
            case CREATED -> "+";
            case UPDATED -> "~";
            case MOVED -> ">";
            case DELETED -> "-";
        };
    }
}
