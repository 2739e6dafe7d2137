package dev.cadastre.app.cli;

import dev.cadastre.app.server.alerts.Webhooks;
import dev.cadastre.core.alerts.Channels;
import dev.cadastre.core.alerts.Messages;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.governance.Teams;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** {@code serve --test-alerts}: posts straight to the webhooks, past the store. */
final class TestMessages {
    private TestMessages() {}

    /** An empty team stands for every webhook. Gives the exit status. */
    static int send(Project project, String team, Shell shell, boolean json) {
        Channels channels = new Channels(project.alerts());
        Webhooks webhooks = new Webhooks(shell.environment(), shell.clock());
        Map<String, CompletableFuture<Webhooks.Answer>> answers = new LinkedHashMap<>();
        for (String channel : chosen(project, channels, team)) {
            answers.put(
                    Channels.label(channel),
                    webhooks.post(
                            channels,
                            channel,
                            Messages.test(channel, shell.clock().instant())));
        }
        List<Json.Members> results = new ArrayList<>();
        answers.forEach((label, answer) -> {
            String problem = answer.join().problem();
            results.add(Json.object()
                    .with("webhook", label)
                    .with("sent", problem == null)
                    .with("problem", problem));
            if (!json) {
                shell.print(label + (problem == null ? ": sent." : ": failed. " + problem));
            }
        });
        if (json) {
            Json.print(Json.object().with("webhooks", results), shell.out());
        }
        return answers.values().stream().allMatch(answer -> answer.join().problem() == null)
                ? Exit.CLEAN
                : Exit.UNFINISHED;
    }

    private static List<String> chosen(Project project, Channels channels, String team) {
        if (!team.isEmpty() && !project.alerts().teams().containsKey(team)) {
            Teams teams = Governance.load(Layout.of(project), dataset -> false).teams();
            if (teams != null && !teams.isLiving(team)) {
                throw new CadastreException(
                        ErrorCode.USAGE,
                        "There is no team " + Words.excerpt(team) + ".",
                        Spelling.suggest(team, teams.living()));
            }
        }
        List<String> chosen = team.isEmpty()
                ? channels.all()
                : Stream.ofNullable(channels.of(team)).toList();
        if (chosen.isEmpty()) {
            throw new CadastreException(
                    ErrorCode.SETTING_INVALID,
                    "There is no webhook to send to.",
                    "Add alerts: {webhook: \"${ALERTS_WEBHOOK}\"} to " + Project.FILE + ".");
        }
        return chosen;
    }
}
