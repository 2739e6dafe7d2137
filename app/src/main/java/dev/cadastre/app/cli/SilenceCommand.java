package dev.cadastre.app.cli;

import dev.cadastre.core.alerts.AlertStore;
import dev.cadastre.core.alerts.Silence;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.report.TextTable;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        description = "Hold back alerts for a time.",
        subcommands = {SilenceCommand.Add.class, SilenceCommand.Show.class, SilenceCommand.Remove.class})
final class SilenceCommand extends CommandGroup {
    private Stores stores() {
        return cli().stores(Project.open(cli().projectFolder()));
    }

    private Instant now() {
        return cli().shell().clock().instant();
    }

    private int answer(boolean json, Json.Members members, List<String> lines) {
        if (json) {
            Json.print(members, cli().shell().out());
        } else {
            lines.forEach(cli().shell()::print);
        }
        return Exit.CLEAN;
    }

    @Command(
            name = "add",
            description = "Hold back the alerts about some datasets, and about what they cause.",
            sortOptions = false)
    static final class Add implements Callable<Integer> {
        @ParentCommand
        private SilenceCommand parent;

        @Parameters(paramLabel = "PATTERN", description = "A dataset, a namespace, or a pattern such as 'lake:crm.*'.")
        String pattern = "";

        @Option(names = "--for", required = true, paramLabel = "DURATION", description = "Such as 30m, 2h or 7d.")
        String duration = "";

        @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Why nobody needs to hear.")
        String reason = "";

        @Mixin
        private FormatOption format;

        @Override
        public Integer call() {
            boolean json = format.isJson();
            Choices.duration("--for", duration);
            Silence silence =
                    Silence.of(pattern, duration, reason, System.getProperty("user.name", "unknown"), parent.now());
            Project project = Project.open(parent.cli().projectFolder());
            Stores stores = parent.cli().stores(project);
            try (AlertStore store = stores.alerts();
                    Inventory inventory = stores.inventory()) {
                // Only a warning, since a cause may be known from lineage alone.
                if (Layout.of(project).tables().keySet().stream().noneMatch(silence.pattern()::matchesOrContains)
                        && KnownDatasets.scanned(inventory).names().stream()
                                .noneMatch(silence.pattern()::matchesOrContains)) {
                    parent.cli()
                            .shell()
                            .printWarning("No described or scanned dataset fits " + Words.excerpt(pattern)
                                    + ". Check its spelling and case.");
                }
                store.add(silence);
            }
            return parent.answer(
                    json,
                    silence.json(),
                    List.of("Silenced " + silence.pattern() + " until " + FactText.time(silence.until())
                            + ". End it sooner with `cadastre silence remove " + silence.id() + "`."));
        }
    }

    @Command(name = "list", description = "List the silences in force.", sortOptions = false)
    static final class Show implements Callable<Integer> {
        @ParentCommand
        private SilenceCommand parent;

        @Mixin
        private FormatOption format;

        @Override
        public Integer call() {
            boolean json = format.isJson();
            List<Silence> silences;
            try (AlertStore store = parent.stores().alerts()) {
                silences = store.silences(parent.now());
            }
            List<List<String>> rows = new ArrayList<>();
            rows.add(List.of("ID", "Pattern", "Until", "By", "Reason"));
            silences.forEach(silence -> rows.add(List.of(
                    silence.id(),
                    silence.pattern().toString(),
                    FactText.time(silence.until()),
                    silence.author(),
                    silence.reason())));
            return parent.answer(
                    json,
                    Json.object().with("silences", Json.array(silences, Silence::json)),
                    silences.isEmpty() ? List.of("No silence is in force.") : TextTable.lines(rows, false));
        }
    }

    @Command(name = "remove", description = "End a silence now.", sortOptions = false)
    static final class Remove implements Callable<Integer> {
        @ParentCommand
        private SilenceCommand parent;

        @Parameters(paramLabel = "ID", description = "As `silence list` shows it.")
        String id = "";

        @Mixin
        private FormatOption format;

        @Override
        public Integer call() {
            boolean json = format.isJson();
            try (AlertStore store = parent.stores().alerts()) {
                if (!store.endSilence(id, parent.now())) {
                    throw Silence.unknown(id);
                }
            }
            return parent.answer(
                    json,
                    Json.object().with("removed", id),
                    List.of("Ended the silence. What is still broken is alerted at the server's next run."));
        }
    }
}
