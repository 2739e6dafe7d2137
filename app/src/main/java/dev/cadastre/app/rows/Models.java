package dev.cadastre.app.rows;

import dev.cadastre.engines.model.ChatClient;
import java.util.Map;
import dev.cadastre.core.model.Model;
import dev.cadastre.core.project.ModelSettings;
import dev.cadastre.sources.secret.Redactor;
import dev.cadastre.sources.secret.Variables;
import static java.util.Objects.requireNonNullElse;
/** Connects a project to its model. */
public final class Models {
    private Models() {}

    /** Sends nothing yet. Throws when the settings do not allow the server's address. */
    public static Model open(ModelSettings settings, Map<String, String> environment) {
        Variables variables = new Variables(environment, new Redactor());
        return new ChatClient(
                settings,
                variables.resolve("model.url", settings.url()),
                variables.resolve("model.api_key", requireNonNullElse(settings.apiKey(), "")));
    }
}
