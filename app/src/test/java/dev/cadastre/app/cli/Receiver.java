package dev.cadastre.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A webhook on loopback. */
final class Receiver implements AutoCloseable {
    static final String SECRET = "T000-secret-path";
    /** A status that stands for never answering. */
    static final int HANG = 0;

    final List<JsonNode> attempts = new CopyOnWriteArrayList<>();
    final List<JsonNode> taken = new CopyOnWriteArrayList<>();
    volatile int status = 200;
    volatile String retryAfter = "";
    private final HttpServer server;

    Receiver() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/" + SECRET, this::receive);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + SECRET;
    }

    /** Each message taken, as {@code kind event}. */
    List<String> events() {
        return taken.stream()
                .map(body -> body.at("/cadastre/kind").asText() + " "
                        + body.at("/cadastre/event").asText())
                .toList();
    }

    String text(int index) {
        return taken.get(index).get("text").asText();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void receive(HttpExchange exchange) throws IOException {
        int answer = status;
        JsonNode body = new Result(0, new String(exchange.getRequestBody().readAllBytes(), UTF_8), "").json();
        attempts.add(body);
        if (answer == 200) {
            taken.add(body);
        }
        if (answer != HANG) {
            // As many servers do, it quotes the address in its reply.
            byte[] reply = url().getBytes(UTF_8);
            if (!retryAfter.isEmpty()) {
                exchange.getResponseHeaders().set("Retry-After", retryAfter);
            }
            exchange.sendResponseHeaders(answer, reply.length);
            exchange.getResponseBody().write(reply);
            exchange.close();
        }
    }
}
