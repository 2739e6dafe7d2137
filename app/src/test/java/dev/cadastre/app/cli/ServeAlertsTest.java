package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static dev.cadastre.app.cli.Api.code;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.Test;

class ServeAlertsTest extends ServeAlertsTestBase {
    private static final String SILENCES = "/api/v1/silences";

    @Test
    void aNewFindingReachesItsOwnerOnceAcrossARestart() throws InterruptedException {
        serve();
        learners().updateSchema().addColumn("<!channel>", STRING).commit();
        eventually(() -> assertThat(crm.events()).containsExactly("finding broken"));
        assertThat(crm.text(0))
                .contains("lake:crm.learners", "column-unclassified", "&lt;!channel&gt;")
                .doesNotContain("<");
        assertThat(api.get("/api/v1/alerts?owner=team-crm")
                        .json()
                        .at("/problems/0/notified/0")
                        .asText())
                .isEqualTo("alerts.teams.team-crm");
        assertThat(api.get("/api/v1/alerts?owner=other").list("problems")).isEmpty();

        server.close();
        serve();
        awaitRun("check");
        learners().updateSchema().deleteColumn("<!channel>").commit();
        eventually(() -> assertThat(crm.events()).containsExactly("finding broken", "finding recovered"));
        assertThat(fallback.attempts).isEmpty();
    }

    @Test
    void aFailedMessageOutlivesARestartAndTheAddressShowsNowhere() throws Exception {
        crm.status = 503;
        learners().updateSchema().addColumn("phone", STRING).commit();
        serve();
        eventually(() -> assertThat(metrics()).contains("cadastre_webhook_up{webhook=\"alerts.teams.team-crm\"} 0.0"));
        learners().updateSchema().deleteColumn("phone").commit();
        eventually(() -> assertThat(metrics())
                .contains("cadastre_webhook_waiting_messages{webhook=\"alerts.teams.team-crm\"} 2.0"));
        assertThat(api.get(STATUS).out() + metrics())
                .contains("It answered 503.")
                .doesNotContain(Receiver.SECRET);
        server.close();
        assertThat(Files.readString(project.folder.resolve(".cadastre/store.db"), ISO_8859_1))
                .doesNotContain(Receiver.SECRET);

        crm.status = 200;
        serve();
        eventually(() -> assertThat(crm.events()).containsExactly("finding broken", "finding recovered"));
        assertThat(crm.taken.get(0)).isEqualTo(crm.attempts.get(0));
        assertThat(log.toString()).contains("alerts.teams.team-crm failed").doesNotContain(Receiver.SECRET);
    }

    @Test
    void aWebhookThatHangsHoldsUpNoOtherAndIsTriedAgain() throws InterruptedException {
        crm.status = Receiver.HANG;
        learners().updateSchema().addColumn("phone", STRING).commit();
        serve();
        eventually(() -> assertThat(crm.attempts).isNotEmpty());
        create(TableIdentifier.of("stray", "table"), "id");
        eventually(() -> assertThat(fallback.events()).containsExactly("finding broken"));
        assertThat(crm.taken).isEmpty();

        crm.status = 200;
        eventually(() -> assertThat(crm.events()).containsExactly("finding broken"));
        assertThat(log.toString()).contains("did not answer within 10 seconds");
    }

    @Test
    void aSilenceHoldsAnAlertBackUntilItIsEndedOrExpires() throws InterruptedException {
        project.now = Instant.now();
        String id = project.json("silence", "add", "crm", "--for", "1h", "--reason", "Migration")
                .expect(0)
                .json()
                .get("id")
                .asText();
        learners().updateSchema().addColumn("phone", STRING).commit();
        serve();
        awaitRun("check");
        assertThat(crm.attempts).isEmpty();
        assertThat(api.get("/api/v1/alerts").json().at("/problems/0/silenced").asBoolean())
                .isTrue();
        assertThat(api.get(SILENCES).json())
                .isEqualTo(project.json("silence", "list").json());
        assertThat(project.run("silence", "list").out()).contains(id, "Migration");

        JsonNode brief = api.post(SILENCES, "{\"pattern\": \"lake:*\", \"duration\": \"3s\", \"reason\": \"Soon\"}")
                .expect(200)
                .json();
        api.delete(SILENCES + "/" + id).expect(200);
        eventually(() -> assertThat(crm.events()).containsExactly("finding broken"));
        assertThat(Instant.parse(crm.taken.get(0).at("/cadastre/at").asText()))
                .isAfterOrEqualTo(brief.get("until").asText());
        assertThat(code(api.delete(SILENCES + "/" + id))).isEqualTo("404 silence-not-found");
    }

    @Test
    void aBadSilenceIsRefused() {
        serve();
        String good = "{\"pattern\": \"crm\", \"duration\": \"2h\", \"reason\": \"Why\"}";
        for (String body : List.of(
                "",
                "[]",
                "{",
                good.replace("2h", "soon"),
                good.replace("2h", "91d"),
                good.replace("2h", "0s"),
                good.replace("crm", "\\\""),
                good.replace("Why", " "),
                good.replace("reason", "raeson"),
                good.replace("\"crm\"", "[]"))) {
            assertThat(code(api.post(SILENCES, body))).as(body).isEqualTo("400 usage");
        }
        assertThat(api.get(SILENCES).list("silences")).isEmpty();
        assertThat(project.run("silence", "remove", "nothing").expect(2).err()).contains("silence list");
        assertThat(project.run("silence", "add", "crm.lerners", "--for", "1h", "--reason", "Typo")
                        .expect(0)
                        .err())
                .contains("Check its spelling");
    }

    @Test
    void aCheckThatIsSwitchedOffLeavesNothingOpen() throws InterruptedException {
        learners().updateSchema().addColumn("phone", STRING).commit();
        serve();
        eventually(() -> assertThat(crm.taken).hasSize(1));
        project.edit("cadastre.yaml", "check_every: 1s", "check_every: off");
        eventually(() -> assertThat(api.get("/api/v1/alerts").list("problems")).isEmpty());
        assertThat(crm.taken).hasSize(1);
    }

    @Test
    void aTestMessageShowsWhichWebhooksWork() {
        project.run("serve", "--test-alerts", "team-crm").expect(0);
        assertThat(crm.text(0)).contains("test", "team-crm");
        assertThat(fallback.attempts).isEmpty();
        assertThat(project.run("serve", "--test-alerts", "team-cmr").expect(2).err())
                .contains("team-crm");

        for (String address :
                List.of("", Receiver.SECRET, "'" + crm.url() + "'", "http://127.0.0.1:99999/" + Receiver.SECRET)) {
            project.environment.put("CRM", address);
            Result result = project.run("serve", "--test-alerts").expect(2);
            assertThat(result.out() + result.err())
                    .contains("alerts.webhook: sent.", "alerts.teams.team-crm: failed.")
                    .doesNotContain(Receiver.SECRET);
        }
    }

    @Test
    void anAddressInTheFileIsRefusedAndNotQuoted() {
        String settings = project.read("cadastre.yaml").split("alerts:", -1)[0];
        for (String alerts :
                List.of("{webhook: '%s'}", "{teams: {team-crm: '%s'}}", "{teams: '%s'}", "'%s'", "{webhook: ['%s']}")) {
            project.write(
                    "cadastre.yaml",
                    settings + "alerts: " + alerts.formatted("https://hooks.invalid/" + Receiver.SECRET));
            Result result = project.run("validate");
            assertThat(result.out() + result.err()).contains("file-invalid").doesNotContain(Receiver.SECRET);
        }
    }
}
