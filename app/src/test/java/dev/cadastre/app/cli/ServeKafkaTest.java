package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What needs no broker. test_kafka.py has a real one. */
class ServeKafkaTest extends ServeTestBase {
    private String settings;

    @BeforeEach
    void rememberSettings() {
        settings = project.read("cadastre.yaml");
    }

    @Test
    void settingsThatWouldLoseOrLoopMessagesAreInvalid() {
        assertThat(fault("topics: t, properties: {enable.auto.commit: true}")).contains("sets enable.auto.commit");
        assertThat(fault("topics: [t, u], dead_letter_topic: u")).contains("would come back for ever");
        assertThat(fault("topics: 't, u'")).contains("is not a topic's name");
        assertThat(fault("topics: []")).contains("topics is empty");
        assertThat(fault("topics: t, user: ada")).contains("user and password go together");
    }

    @Test
    void settingsThatTheClientCannotUseAreReportedWhileEventsComeByHttp() throws InterruptedException {
        serve();
        assertThat(api.get(STATUS).json().has("kafka")).isFalse();

        expectProblem("user: ada, password: '${KAFKA_PASSWORD}'", "environment variable KAFKA_PASSWORD");
        expectProblem("properties: {security_protocol: SSL}", "Did you mean security.protocol?");
        expectProblem("properties: {sasl.username: ada}", "Write user and password");
        expectProblem(
                "properties: {security.protocol: SASL_SSL, sasl.jaas.config: 'a.B required password=\"x\"hunter2;'}",
                "sasl.jaas.config cannot be read");
        expectProblem("properties: {security.protocol: SSL, ssl.truststore.location: gone.jks}", "gone.jks");

        api.post(EVENTS, Api.event("r", "a", "b")).expect(200);
        assertThat(api.get("/metrics").out()).contains("cadastre_kafka_up 0");
        assertThat(api.get("/api/v1/kafka/set-aside").expect(200).list("messages"))
                .isEmpty();
        assertThat(log.toString()).contains("error: serve.kafka.password needs").doesNotContain("hunter2");
        project.write("cadastre.yaml", settings);
        eventually(() -> assertThat(api.get(STATUS).json().has("kafka")).isFalse());
    }

    @Test
    void doctorNamesWhatTheClientRefuses() {
        configure("topics: t, properties: {security.protocol: TLS}");

        assertThat(project.run("doctor").expect(1).out()).contains("kafka", "Invalid value TLS");
    }

    private void expectProblem(String keys, String problem) throws InterruptedException {
        configure("topics: t, " + keys);
        eventually(() ->
                assertThat(api.get(STATUS).json().at("/kafka/problem").asText()).contains(problem));
    }

    private String fault(String keys) {
        configure(keys);
        return project.run("validate").out();
    }

    /** Each of these fails before it connects. */
    private void configure(String keys) {
        project.write("cadastre.yaml", settings + "serve: {kafka: {brokers: '127.0.0.1:0', " + keys + "}}\n");
    }
}
