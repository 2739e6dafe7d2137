package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.alerts.AlertStore;
import dev.cadastre.core.alerts.AlertStore.Head;
import dev.cadastre.core.alerts.AlertStore.Message;
import dev.cadastre.core.project.Project;
import dev.cadastre.engines.parquet.ParquetRows;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The server's clock stands still, so a message is tried again only when a test makes it due. */
class ServeDeliveryTest extends ServeAlertsTestBase {
    private static final Instant NOON = Instant.parse("2026-06-01T12:00:00Z");
    private static final Clock STILL = Clock.fixed(NOON, ZoneOffset.UTC);

    private AlertStore outbox;

    @BeforeEach
    void openOutbox() {
        project.edit("cadastre.yaml", "check_every: 1s", "check_every: off");
        outbox = new Stores(Project.open(project.folder), project.environment).alerts();
    }

    @AfterEach
    void closeOutbox() {
        outbox.close();
    }

    @Test
    void retryAfterSetsThePauseUpToAnHour() throws InterruptedException {
        crm.status = 429;
        crm.retryAfter = "120";
        queue("first");
        serve(STILL);
        awaitPause(120);

        retryAsking("Mon, 1 Jun 2026 12:05:00 GMT", 300);
        retryAsking("86400", 3600);
        retryAsking("soon", 16);
        retryAsking("Mon, 1 Jun 2026 11:00:00 GMT", 32);
        assertThat(crm.attempts).hasSize(5);
    }

    @Test
    void aRefusedMessageIsDroppedAtTheFifthAttemptAndTheNextGoes() throws InterruptedException {
        crm.status = 400;
        queue("refused", "next");
        serve(STILL);
        for (int seconds : List.of(2, 4, 8, 16)) {
            awaitPause(seconds);
            retry();
        }
        awaitPause(2);
        crm.status = 200;
        retry();

        eventually(() -> assertThat(outbox.heads()).isEmpty());
        assertThat(crm.attempts)
                .extracting(body -> body.get("text").asText())
                .containsExactly("refused", "refused", "refused", "refused", "refused", "next", "next");
        assertThat(log.toString()).contains("Gave up a message", "It answered 400.");
        assertThat(metrics()).contains("{outcome=\"dropped\",webhook=\"alerts.teams.team-crm\"} 1.0");
    }

    @Test
    void withoutWebhooksTheOutboxIsSeldomReadAndStillEmptied() throws InterruptedException {
        project.write("cadastre.yaml", project.read("cadastre.yaml").replaceFirst("(?s)alerts:.*", ""));
        SettableClock clock = new SettableClock();
        serve(clock);
        awaitWholeRun("monitor");

        queue("left over");
        awaitWholeRun("monitor");
        assertThat(outbox.heads()).hasSize(1);

        clock.advance(Duration.ofMinutes(1));
        eventually(() -> assertThat(log.toString()).contains("Gave up a message", "no longer in cadastre.yaml"));
        assertThat(outbox.heads()).isEmpty();
    }

    @Test
    void aWaitingMessageLosesAGroupKeyWhenItsClassificationRises() throws Exception {
        Table learners = learners();
        GenericRecord row = GenericRecord.create(learners.schema());
        row.setField("learner_id", 1);
        row.setField("email", "key-of-a-group");
        learners.newAppend()
                .appendFile(ParquetRows.write(learners, List.of(row)).get(0))
                .commit();
        project.edit(FILE, "classification: personal", "classification: public");
        project.append(FILE, "quality: [{rule: row_count, min: 2, group_by: email}]\n");
        crm.status = 503;
        serve(STILL);
        awaitPause(2);
        server.close();
        assertThat(crm.attempts.get(0).toString()).contains("key-of-a-group");

        project.edit(FILE, "classification: public", "classification: personal");
        project.edit("cadastre.yaml", "monitor_every: 1s", "monitor_every: off");
        crm.status = 200;
        retry();
        serve(STILL);

        eventually(() -> assertThat(crm.events()).containsExactly("promise broken"));
        assertThat(crm.taken.get(0).toString()).contains("was erased").doesNotContain("key-of-a-group");
        assertThat(crm.taken.get(0).at("/cadastre/id"))
                .isEqualTo(crm.attempts.get(0).at("/cadastre/id"));
        server.close();
        outbox.close();
        assertThat(Files.readString(project.folder.resolve(".cadastre/store.db"), ISO_8859_1))
                .doesNotContain("key-of-a-group");
    }

    private void queue(String... texts) {
        List<Message> messages = Stream.of(texts)
                .map(text -> new Message("team-crm", "{\"text\": \"" + text + "\"}"))
                .toList();
        assertThat(outbox.commit(outbox.state(), "test", Map.of(), messages, NOON))
                .isTrue();
    }

    private void retryAsking(String retryAfter, int seconds) throws InterruptedException {
        crm.retryAfter = retryAfter;
        retry();
        awaitPause(seconds);
    }

    private void retry() {
        outbox.postpone(outbox.heads().get(0), NOON);
    }

    private void awaitPause(int seconds) throws InterruptedException {
        eventually(() -> assertThat(outbox.heads()).extracting(Head::dueAt).containsExactly(NOON.plusSeconds(seconds)));
    }
}
