package dev.cadastre.app.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.app.server.http.Refusal;
import dev.cadastre.app.server.http.Replies;
import dev.cadastre.app.server.http.Route;
import dev.cadastre.app.server.http.Throttle;
import dev.cadastre.app.server.state.Backend;
import dev.cadastre.core.project.ServerRole;
import dev.cadastre.core.support.Lazy;
import io.javalin.http.Context;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.server.transport.HttpServletMcpTransport;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/** Streamable HTTP. It stands behind the same gate as every route, and loads the SDK at its first request. */
public final class McpRoutes {
    private static final String PATH = "/mcp";

    private final Supplier<HandshakeServer> handshake;
    private final Supplier<Servlet> modern;

    public McpRoutes(Catalog catalog, Backend backend) {
        Toolbox toolbox = new Toolbox(() -> catalog, backend.log());
        this.handshake = new Lazy<>(() -> HandshakeServer.of(toolbox, backend.version()));
        this.modern = new Lazy<>(() -> modern(toolbox, backend.version()));
    }

    public List<Route> routes() {
        return List.of(Route.post(PATH, ServerRole.READER, new Throttle(4).around(this::answer)));
    }

    private void answer(Context request) throws ServletException, IOException {
        String version = request.header("MCP-Protocol-Version");
        if (version == null || HandshakeServer.VERSIONS.contains(version)) {
            answerAfterHandshake(request);
        } else {
            modern.get().service(request.req(), request.res());
        }
    }

    /** The SDK's servlet for these versions would answer a bad message with a stack trace. */
    private void answerAfterHandshake(Context request) throws IOException {
        byte[] body = request.bodyInputStream().readNBytes(Sdk.LONGEST_MESSAGE + 1);
        if (body.length > Sdk.LONGEST_MESSAGE) {
            throw new Refusal(413, "payload-too-large", "The message is longer than 1 MB.", "Send a shorter one.");
        }
        request.status(202);
        Messages.read(
                new String(body, UTF_8),
                call -> reply(request, 200, handshake.get().answer(call)),
                fault -> reply(request, 400, fault));
    }

    private static void reply(Context request, int status, JSONRPCResponse response) {
        request.status(status).contentType(Replies.JSON).result(Messages.line(response));
    }

    private static Servlet modern(Toolbox toolbox, String version) {
        return HttpServletMcpTransport.builder(ModernServer.of(toolbox, version))
                .jsonMapper(Sdk.JSON)
                .endpoint(PATH)
                .maxRequestSize(Sdk.LONGEST_MESSAGE)
                .build();
    }
}
