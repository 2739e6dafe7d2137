package dev.cadastre.app.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.app.server.state.Backend;
import dev.cadastre.app.server.state.Log;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.text.Tree;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.McpStdio;
import io.modelcontextprotocol.modern.server.McpRequestManager;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * One message a line, in and out. The SDK's own two transports each speak only their versions of the protocol, and drop
 * the calls that are under way when the input ends.
 */
public final class StdioServer {
    private static final int MOST_CALLS = 4;
    private static final Duration LONGEST_DRAIN = Duration.ofMinutes(1);

    private final HandshakeServer handshake;
    private final McpRequestManager modern;
    private final PrintWriter out;
    private final Log log;
    private final ExecutorService calls = Executors.newFixedThreadPool(MOST_CALLS);

    private StdioServer(Toolbox toolbox, PrintWriter out, Backend backend) {
        this.handshake = HandshakeServer.of(toolbox, backend.version());
        this.modern = ModernServer.of(toolbox, backend.version());
        this.out = out;
        this.log = backend.log();
    }

    /** Returns when the input has ended, and what was asked is answered. */
    public static void serve(Path folder, Reader in, PrintWriter out, Backend backend) throws InterruptedException {
        try (LocalCatalog catalog = new LocalCatalog(folder, backend)) {
            new StdioServer(new Toolbox(catalog::get, backend.log()), out, backend).serve(new BufferedReader(in));
        }
    }

    private void serve(Reader in) throws InterruptedException {
        try {
            for (String line = nextLine(in); line != null; line = nextLine(in)) {
                if (!line.isBlank()) {
                    Messages.read(line, this::take, this::send);
                }
            }
        } finally {
            calls.shutdown();
            if (!calls.awaitTermination(LONGEST_DRAIN.toSeconds(), TimeUnit.SECONDS)) {
                calls.shutdownNow();
            }
        }
    }

    private static @Nullable String nextLine(Reader in) {
        try {
            return McpStdio.readLine(in, Sdk.LONGEST_MESSAGE);
        } catch (IOException failure) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "Standard input cannot be read, or a message is longer than 1 MB.",
                    "Start `cadastre mcp` from an MCP client, which sends one message a line.",
                    failure);
        }
    }

    /** Calls run aside, so that a slow source holds up neither a ping nor another call. */
    private void take(JSONRPCRequest request) {
        if (request.method().equals("tools/call")) {
            calls.execute(() -> answer(request));
        } else {
            answer(request);
        }
    }

    private void answer(JSONRPCRequest request) {
        try {
            if (new Tree(request.params())
                    .get("_meta")
                    .get(MetaKeys.PROTOCOL_VERSION)
                    .isPresent()) {
                modern.handleBlocking(McpTransportContext.EMPTY, request)
                        .flatMapMany(StdioServer::messages)
                        .toIterable()
                        .forEach(this::send);
            } else {
                send(handshake.answer(request));
            }
        } catch (RuntimeException | Error failure) {
            log.failure("A request", failure);
            send(Messages.error(request.id(), ErrorCodes.INTERNAL_ERROR, "The server failed. Its log has the cause."));
        }
    }

    private static Flux<JSONRPCMessage> messages(McpTransportResponse response) {
        if (response instanceof McpTransportResponse.Streaming stream) {
            return stream.messages();
        }
        return Flux.just(
                response instanceof McpTransportResponse.Result result
                        ? result.response()
                        : ((McpTransportResponse.Error) response).response());
    }

    private synchronized void send(JSONRPCMessage message) {
        out.print(new String(Messages.line(message), UTF_8));
        out.flush();
    }
}
