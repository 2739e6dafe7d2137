package dev.cadastre.core.project;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.yaml.Node;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What cadastre.yaml says about the server.
 *
 * @param scanEvery null when the server never scans
 * @param monitorEvery null when it never tests promises
 * @param checkEvery null when it never checks
 * @param keepDecisions how long the decision log keeps an entry
 * @param url where browsers reach the server, without a closing slash
 * @param fileUrl the template of a link to a file's line, or {@code off}; null when the checkout is to tell
 * @param push null when approvals are only offered as patches
 * @param kafka null when events come only by HTTP
 */
public record ServeSettings(
        @Nullable Duration scanEvery,
        @Nullable Duration monitorEvery,
        @Nullable Duration checkEvery,
        Duration keepDecisions,
        @Nullable String url,
        @Nullable String fileUrl,
        @Nullable PushSettings push,
        @Nullable KafkaSettings kafka,
        AuthSettings auth) {
    private static final String OFF = "off";

    static final Struct SERVE = new Struct()
            .optional(
                    "scan_every",
                    Scalars.text(ServeSettings::interval),
                    "The time between scans, or off; 1h by default.")
            .optional(
                    "monitor_every",
                    Scalars.text(ServeSettings::interval),
                    "The time between tests of the promises, or off; 5m by default.")
            .optional(
                    "check_every",
                    Scalars.text(ServeSettings::interval),
                    "The time between checks, or off; 1h by default.")
            .optional(
                    "keep_decisions",
                    Scalars.duration(),
                    "How long the log of access decisions is kept; 90d by default.")
            .optional("url", Scalars.text(ServeSettings::origin), "The address at which browsers reach the server.")
            .optional(
                    "file_url",
                    Scalars.text(ServeSettings::requireTemplate),
                    "Where the git host shows a file, with {path}, {line} and {ref}; or off. By default the checkout tells.")
            .optional(
                    "push",
                    PushSettings.PUSH,
                    "Where a server with auth pushes a branch of approvals for each team; nowhere by default.")
            .optional("kafka", KafkaSettings.KAFKA, "The Kafka topics to take OpenLineage events from.");

    static ServeSettings bind(Node.Mapping file) {
        Node.Mapping serve = file.mapping("serve");
        String url = serve.text("url");
        String fileUrl = serve.text("file_url");
        return new ServeSettings(
                interval(requireNonNullElse(serve.text("scan_every"), "1h").strip()),
                interval(requireNonNullElse(serve.text("monitor_every"), "5m").strip()),
                interval(requireNonNullElse(serve.text("check_every"), "1h").strip()),
                Scalars.asDuration(
                        requireNonNullElse(serve.text("keep_decisions"), "90d").strip()),
                url == null ? null : origin(url.strip()),
                fileUrl == null ? null : fileUrl.strip(),
                PushSettings.bind(serve.mapping("push")),
                KafkaSettings.bind(serve.mapping("kafka")),
                AuthSettings.bind(file.mapping("auth")));
    }

    public static boolean isOff(String text) {
        return text.equalsIgnoreCase(OFF);
    }

    private static void requireTemplate(String text) {
        String example = "Write it as \"https://git.example.com/data/catalog/-/blob/{ref}/{path}#L{line}\", or off.";
        if (isOff(text)) {
            return;
        }
        if (!text.matches("https?://[\\w.:\\[\\]-]+/\\S*")) {
            throw new Scalars.Wrong("is not a web address without a login", example);
        }
        if (!text.contains("{path}")) {
            throw new Scalars.Wrong("has no {path}", example);
        }
        if (text.replaceAll("\\{(path|line|ref)}", "").matches(".*[{}].*")) {
            throw new Scalars.Wrong("has a placeholder other than {path}, {line} and {ref}", example);
        }
    }

    private static @Nullable Duration interval(String text) {
        return isOff(text) ? null : Scalars.asDuration(text);
    }

    private static String origin(String text) {
        if (!text.matches("https?://[\\w.:\\[\\]-]+/?")) {
            throw new Scalars.Wrong(
                    "is not a server's address", "Write it with no path, as in https://catalog.example.com.");
        }
        return text.replaceFirst("/$", "").toLowerCase(Locale.ROOT);
    }
}
