package dev.cadastre.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** A client of a server on loopback. A {@link Result}'s status is HTTP's here, and its {@code err} the headers. */
record Api(int port, List<String> headers) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Api(int port) {
        this(port, List.of());
    }

    String url() {
        return "http://127.0.0.1:" + port;
    }

    Api with(String header, String value) {
        return new Api(
                port, Stream.concat(headers.stream(), Stream.of(header, value)).toList());
    }

    Api bearing(String token) {
        return with("Authorization", "Bearer " + token);
    }

    Result get(String path) {
        return send(request(path));
    }

    Result delete(String path) {
        return send(request(path).DELETE());
    }

    Result post(String path, String body) {
        return post(path, body.getBytes(UTF_8));
    }

    Result post(String path, byte[] body) {
        return post(path, HttpRequest.BodyPublishers.ofByteArray(body));
    }

    Result post(String path, HttpRequest.BodyPublisher body) {
        return send(request(path).POST(body));
    }

    /** Opens a connection and sends this much, as no well-behaved client would. */
    Socket begin(String text) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(60_000);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    /** The whole answer to a request that is written out by hand. */
    String raw(String... lines) throws IOException {
        try (Socket socket = begin(String.join("\r\n", lines) + "\r\nConnection: close\r\n\r\n")) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    /** A completed run that copies the email of one table of the warehouse {@code wh} into another. */
    static String event(Object runId, String from, String to) {
        return """
                {"eventType": "COMPLETE", "eventTime": "2026-06-01T10:00:00Z", "producer": "https://example.com/test",
                 "run": {"runId": "%s"}, "job": {"namespace": "jobs", "name": "fill_%3$s"},
                 "inputs": [{"namespace": "wh", "name": "%2$s"}],
                 "outputs": [{"namespace": "wh", "name": "%3$s", "facets": {"columnLineage": {"fields": {
                   "email": {"inputFields": [{"namespace": "wh", "name": "%2$s", "field": "email"}]}}}}}]}
                """.formatted(runId, from, to);
    }

    static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
            out.write(content);
        }
        return zipped.toByteArray();
    }

    static String header(Result answer, String name) {
        return answer.err()
                .lines()
                .filter(line -> line.startsWith(name + ": "))
                .map(line -> line.substring(name.length() + 2))
                .collect(Collectors.joining("\n"));
    }

    /** The code of an error, which must come with a message and a remedy. */
    static String code(Result answer) {
        JsonNode error = answer.json().required("error");
        assertThat(error.required("message").asText()).isNotBlank();
        assertThat(error.required("remedy").asText()).isNotBlank();
        return answer.status() + " " + error.required("code").asText();
    }

    private HttpRequest.Builder request(String path) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url() + path)).timeout(Duration.ofMinutes(2));
        return headers.isEmpty() ? request : request.headers(headers.toArray(String[]::new));
    }

    private static Result send(HttpRequest.Builder request) {
        HttpResponse<String> answer = CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        StringBuilder headers = new StringBuilder();
        answer.headers()
                .map()
                .forEach((name, values) -> values.forEach(value -> headers.append(name + ": " + value + "\n")));
        return new Result(answer.statusCode(), answer.body(), headers.toString());
    }
}
