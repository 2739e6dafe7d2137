package dev.cadastre.app.server.http;

import dev.cadastre.core.project.ServerRole;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the server answers.
 *
 * @param role what the caller must have; null when anyone may ask
 */
public record Route(
        HandlerType method, String path, @Nullable ServerRole role, Handler handler) {
    public static Route get(String path, @Nullable ServerRole role, Handler handler) {
        return new Route(HandlerType.GET, path, role, handler);
    }

    public static Route post(String path, @Nullable ServerRole role, Handler handler) {
        return new Route(HandlerType.POST, path, role, handler);
    }
}
