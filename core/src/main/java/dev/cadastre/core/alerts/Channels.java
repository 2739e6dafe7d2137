package dev.cadastre.core.alerts;

import dev.cadastre.core.project.AlertSettings;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Leads from a team to its webhook. A channel is named after its team, so that no address is ever stored. */
public record Channels(AlertSettings settings) {
    /** No team's name is empty. */
    public static final String FALLBACK = "";

    /** Null when nobody would hear. */
    public @Nullable String of(@Nullable String team) {
        if (team != null && settings.teams().containsKey(team)) {
            return team;
        }
        return settings.fallback() == null ? null : FALLBACK;
    }

    public List<String> all() {
        return Stream.concat(Stream.ofNullable(of(null)), settings.teams().keySet().stream())
                .toList();
    }

    /** With {@code ${VAR}} unresolved. A team that has lost its webhook falls back. */
    public @Nullable String address(String channel) {
        String own = settings.teams().get(channel);
        return own == null ? settings.fallback() : own;
    }

    /** Its key in cadastre.yaml, which is how the log and metrics name it. */
    public static String label(String channel) {
        return channel.equals(FALLBACK) ? "alerts.webhook" : "alerts.teams." + channel;
    }

    /** The cause's owner hears. The table's own does too on request, or when the cause has no owner who would. */
    Set<String> toTell(Problem problem) {
        String cause = of(problem.owner().causeTeam());
        boolean ownToo = cause == null || problem.owner().causeTeam() == null || settings.notifyDownstream();
        String own = ownToo ? of(problem.owner().team()) : null;
        return Stream.concat(Stream.ofNullable(cause), Stream.ofNullable(own)).collect(Collectors.toSet());
    }
}
