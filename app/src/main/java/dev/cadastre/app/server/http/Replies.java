package dev.cadastre.app.server.http;

import dev.cadastre.core.text.Json;
import io.javalin.http.Context;

/** Writes answers. */
public final class Replies {
    public static final String JSON = "application/json";

    private Replies() {}

    public static void json(Context request, Json.Members body) {
        request.contentType(JSON).result(Json.lineOfBytes(body));
    }

    public static void refuse(Context request, Refusal refusal) {
        begin(request, refusal);
        json(request, refusal.json());
    }

    /** A refusal's status and headers, whatever its body is. */
    public static void begin(Context request, Refusal refusal) {
        request.status(refusal.status());
        if (refusal.status() == Refusal.RETRY) {
            request.header("Retry-After", "1");
        } else if (refusal.status() == 401) {
            request.header("WWW-Authenticate", "Bearer realm=\"cadastre\"");
        }
    }
}
