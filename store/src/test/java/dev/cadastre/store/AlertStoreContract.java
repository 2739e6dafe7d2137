package dev.cadastre.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.alerts.AlertStore;
import dev.cadastre.core.alerts.AlertStore.Head;
import dev.cadastre.core.alerts.AlertStore.Message;
import dev.cadastre.core.alerts.Alerts;
import dev.cadastre.core.alerts.Problem;
import dev.cadastre.core.alerts.Round;
import dev.cadastre.core.alerts.Silence;
import dev.cadastre.core.alerts.Tracked;
import dev.cadastre.core.governance.Tier;
import dev.cadastre.core.health.HealthStore;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.AlertSettings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What both stores must do for alerts, seen through two connections as two servers would. */
abstract class AlertStoreContract {
    static final Instant NOON = Instant.parse("2026-06-01T12:00:00Z");

    @TempDir
    Path folder;

    AlertStore store;
    private AlertStore other;
    private HealthStore health;

    abstract Map<String, String> settings() throws Exception;

    @BeforeEach
    void open() throws Exception {
        Map<String, String> settings = settings();
        store = new SqlAlertStore(settings, folder, message -> message);
        health = new SqlHealthStore(settings, folder, message -> message);
        other = new SqlAlertStore(settings, folder, message -> message);
    }

    @AfterEach
    void close() {
        store.close();
        other.close();
        health.close();
    }

    @Test
    void problemsComeBackAsTheyWereWhateverTheirText() {
        String longKey =
                Stream.generate(() -> UUID.randomUUID().toString()).limit(500).collect(Collectors.joining());
        Map<String, Tracked> all = Map.of(longKey, tracked(longKey), "a'\0", tracked("a'\0"));
        assertThat(store.commit(store.state(), Round.MONITOR, all, List.of(), NOON))
                .isTrue();
        assertThat(other.state().tracked()).isEqualTo(all);

        assertThat(other.commit(other.state(), Round.MONITOR, Map.of(longKey, tracked(longKey)), List.of(), NOON))
                .isTrue();
        assertThat(store.state().tracked()).containsOnlyKeys(longKey);
    }

    @Test
    void aRoundThatAnotherHasOvertakenIsNeitherARecoveryNorABreak() {
        assertThat(round(store, 10, 20, true)).isEqualTo(1);
        assertThat(round(other, 0, 30, false)).as("began earlier").isZero();
        assertThat(round(other, 15, 35, false)).as("overlaps").isZero();
        assertThat(round(other, 40, 50, false)).isEqualTo(1);

        assertThat(round(other, 70, 80, false)).isZero();
        assertThat(round(store, 60, 90, true))
                .as("after a round that changed nothing")
                .isZero();
        assertThat(round(store, 100, 110, true)).isEqualTo(1);
    }

    @Test
    void aClockThatWasFarAheadStopsNoAlert() {
        assertThat(round(other, 86_400, 86_401, false)).isZero();
        assertThat(round(store, 0, 10, true)).isEqualTo(1);
    }

    @Test
    void aPurgeErasesTheValuesInMessagesThatWait() {
        Message keys = new Message("crm", "acme", new AlertStore.Values(Set.of(HealthStoreContract.KEYS), "erased"));
        store.commit(store.state(), Round.MONITOR, Map.of(), List.of(keys, new Message("bi", "plain")), NOON);
        assertThat(other.heads()).extracting(Head::showsValues).containsExactly(true, false);
        assertThat(health.shown()).containsExactly(HealthStoreContract.KEYS);

        health.purge(health.shown());

        assertThat(other.heads()).extracting(head -> head.message().body()).containsExactly("erased", "plain");
        assertThat(other.heads()).noneMatch(Head::showsValues);
    }

    @Test
    void ofTwoServersThatSawTheSameBreakOneQueuesIt() {
        AlertStore.State seen = store.state();
        AlertStore.State alsoSeen = other.state();
        assertThat(store.commit(
                        seen, Round.MONITOR, Map.of("a", tracked("a")), List.of(new Message("crm", "first")), NOON))
                .isTrue();
        assertThat(other.commit(
                        alsoSeen,
                        Round.MONITOR,
                        Map.of("b", tracked("b")),
                        List.of(new Message("crm", "second")),
                        NOON))
                .isFalse();

        assertThat(other.state().tracked()).containsOnlyKeys("a");
        Head head = other.heads().get(0);
        assertThat(head.waiting()).isEqualTo(1);
        assertThat(store.claim(head, NOON.plusSeconds(20))).isTrue();
        assertThat(other.claim(head, NOON.plusSeconds(20))).isFalse();
    }

    @Test
    void eachChannelKeepsItsOwnOrder() {
        store.commit(
                store.state(), Round.MONITOR, Map.of(), List.of(new Message("crm", "1"), new Message("", "2")), NOON);
        store.commit(store.state(), Round.MONITOR, Map.of(), List.of(new Message("crm", "3")), NOON);
        assertThat(store.heads())
                .extracting(head -> head.message().body() + " of " + head.waiting())
                .containsExactly("1 of 2", "2 of 1");

        store.postpone(store.heads().get(0), NOON.plusSeconds(5));
        assertThat(other.heads().get(0).dueAt()).isEqualTo(NOON.plusSeconds(5));
        store.remove(store.heads().get(0));
        assertThat(other.heads()).extracting(head -> head.message().body()).containsExactly("2", "3");
    }

    @Test
    void silencesExpireOrAreEnded() {
        Silence hour = Silence.of("lake:\"it's\".*", "1h", "Backfill; 'soon'", "ada", NOON);
        Silence day = Silence.of("lake:crm.learners", "1d", "Migration", "ada", NOON);
        store.add(day);
        store.add(hour);
        assertThat(other.silences(NOON)).containsExactly(hour, day);
        assertThat(other.silences(hour.until())).containsExactly(day);
        assertThat(other.endSilence(hour.id(), hour.until())).isFalse();
        assertThat(other.endSilence(day.id(), NOON)).isTrue();
        assertThat(store.silences(hour.until())).isEmpty();
    }

    /** A round that began and ended so many seconds after noon. It gives the number of messages. */
    private static int round(AlertStore server, int began, int ended, boolean broken) {
        String key = Round.MONITOR + "a";
        Round round = new Round(
                Round.MONITOR,
                broken ? List.of(tracked(key).problem()) : List.of(),
                broken ? Set.of() : Set.of(key),
                problem -> false,
                dataset -> false,
                Map.of(),
                Map.of());
        return Alerts.record(
                server,
                round,
                NOON.plusSeconds(began),
                new AlertSettings("${HOOK}", Map.of(), false, Duration.ZERO),
                Clock.fixed(NOON.plusSeconds(ended), ZoneOffset.UTC));
    }

    private static Tracked tracked(String key) {
        Problem problem = new Problem(
                key,
                Problem.Kind.PROMISE,
                "lake:raw.a",
                DatasetName.of("lake", "crm", "a.\"b\""),
                "freshness",
                "Späť\n\0",
                new Problem.Owner("crm", null),
                Tier.GOLD);
        return new Tracked(problem, NOON, Set.of("", "crm"), 2, Tracked.Phase.CATCHING_UP, NOON.plusNanos(1));
    }
}
