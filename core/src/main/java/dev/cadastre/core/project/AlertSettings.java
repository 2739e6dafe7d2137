package dev.cadastre.core.project;

import dev.cadastre.core.shape.Containers;
import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.yaml.Node;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What cadastre.yaml says under {@code alerts}. Addresses have {@code ${VAR}} unresolved.
 *
 * @param fallback the webhook for unowned datasets, and for teams that have none
 * @param teams each team's own webhook
 * @param notifyDownstream whether the owners of affected tables hear too, besides the cause's
 * @param grace how long tables may take to catch up with their cause, and a flapping promise must hold
 */
public record AlertSettings(
        @Nullable String fallback, Map<String, String> teams, boolean notifyDownstream, Duration grace) {
    private static final Duration DEFAULT_GRACE = Duration.ofMinutes(30);
    private static final Pattern LOOPBACK =
            Pattern.compile("https?://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?(/\\S*)?");

    static final Struct KEYS = new Struct()
            .optional("webhook", Scalars.text(), "For unowned tables and teams without their own, as \"${VAR}\".")
            .optional("teams", Containers.mapOf(Scalars.text()), "Each team's webhook, as \"${VAR}\".")
            .optional("notify_downstream", Scalars.flag(), "Whether the owners of affected tables hear too.")
            .optional(
                    "grace",
                    Scalars.duration(),
                    "How long tables may take to catch up with their cause; 30m by default.")
            .where(AlertSettings::requireVariables);

    static AlertSettings bind(Node.Mapping file) {
        Node.Mapping alerts = file.mapping("alerts");
        Map<String, String> teams = new TreeMap<>();
        for (Node.Entry team : alerts.mapping("teams").entries()) {
            if (team.value() instanceof Node.Scalar address && !address.isBlank()) {
                teams.put(team.key().text(), address.text());
            }
        }
        String grace = alerts.text("grace");
        return new AlertSettings(
                alerts.text("webhook"),
                teams,
                Scalars.isTrue(alerts.text("notify_downstream")),
                grace == null ? DEFAULT_GRACE : Scalars.asDuration(grace.strip()));
    }

    private static void requireVariables(Node.Mapping alerts, Faults faults) {
        requireVariable(alerts.get("webhook"), faults);
        alerts.mapping("teams").entries().forEach(team -> requireVariable(team.value(), faults));
    }

    /** The value is not quoted back, since whoever has the address can post to the channel. */
    private static void requireVariable(@Nullable Node value, Faults faults) {
        if (value instanceof Node.Scalar address
                && !address.isBlank()
                && !address.text().contains("${")
                && !LOOPBACK.matcher(address.text().strip()).matches()) {
            faults.add(
                    address.line(),
                    "A webhook's address is a secret, and this one names no environment variable.",
                    "Write it as \"${CRM_WEBHOOK}\", and set that variable where the server runs.");
        }
    }
}
