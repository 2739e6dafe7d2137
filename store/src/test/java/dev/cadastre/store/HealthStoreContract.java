package dev.cadastre.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.finding.Place;
import dev.cadastre.core.finding.Severity;
import dev.cadastre.core.health.HealthStore;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.health.Shown;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.support.Background;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What both kinds of store do with readings. */
abstract class HealthStoreContract {
    static final DatasetName ORDERS = DatasetName.parse("lake:shop.\"old.orders\"");
    static final DatasetName TENANTS = DatasetName.parse("lake:shop.tenants");
    static final Instant NOON = Instant.parse("2026-06-01T12:00:00Z");
    static final Shown KEYS = new Shown(ORDERS, "row_count", TENANTS, ColumnPath.of("name"));

    @TempDir
    Path folder;

    private @Nullable HealthStore store;

    abstract Map<String, String> settings();

    HealthStore store() {
        if (store == null) {
            store = open();
        }
        return store;
    }

    @AfterEach
    void close() {
        store().close();
    }

    @Test
    void aReadingComesBackAsItWent() {
        List<Reading> readings = List.of(
                new Reading(
                        ORDERS,
                        Reading.Aspect.QUALITY,
                        "z('%')",
                        ColumnPath.parse("a.\"b.c\""),
                        Reading.State.BROKEN,
                        "Größe'; --",
                        9_000_000_001.5,
                        new Place("f.yaml", 3),
                        NOON,
                        TENANTS,
                        Severity.WARNING),
                new Reading(
                        ORDERS,
                        Reading.Aspect.RUNS,
                        "a",
                        null,
                        Reading.State.UNKNOWN,
                        "",
                        null,
                        new Place("g.yaml", null),
                        NOON,
                        null,
                        Severity.ERROR));

        store().record(Map.of(ORDERS, readings));

        try (HealthStore other = open()) {
            assertThat(other.latest()).isEqualTo(Map.of(ORDERS, readings));
            assertThat(other.history(ORDERS, Integer.MAX_VALUE)).isEqualTo(readings);
        }
    }

    @Test
    void readingsThatLandLateDoNotReplaceNewerOnesUnlessThoseAreFarAhead() {
        store().record(round(ORDERS, 5, Reading.State.BROKEN));
        store().record(round(ORDERS, 4, Reading.State.KEPT));
        assertThat(store().latest()).isEqualTo(round(ORDERS, 5, Reading.State.BROKEN));
        assertThat(minutes(10)).containsExactlyInAnyOrder(4L, 5L);

        store().record(round(ORDERS, 600, Reading.State.BROKEN));
        store().record(round(ORDERS, 6, Reading.State.KEPT));
        assertThat(store().latest()).isEqualTo(round(ORDERS, 6, Reading.State.KEPT));
    }

    @Test
    void aRoundReplacesOnlyItsOwnDatasets() {
        record(ORDERS, 0, Reading.State.KEPT);
        record(TENANTS, 0, Reading.State.KEPT);
        record(ORDERS, 1, Reading.State.BROKEN);

        assertThat(store().latest().get(ORDERS)).extracting(Reading::state).containsExactly(Reading.State.BROKEN);
        assertThat(minutes(1)).containsExactly(1L);
        assertThat(store().latest(List.of(ORDERS, ORDERS, DatasetName.of("lake", "untested"))))
                .isEqualTo(round(ORDERS, 1, Reading.State.BROKEN));

        store().record(Map.of(ORDERS, List.of()));

        assertThat(store().latest()).containsOnlyKeys(TENANTS);
        assertThat(minutes(10)).containsExactly(1L, 0L);
    }

    @Test
    void thinningKeepsEachChangeAndEachDayAndPruningKeepsTheLatest() {
        record(ORDERS, 0, Reading.State.KEPT);
        record(ORDERS, 5, Reading.State.KEPT);
        record(ORDERS, 10, Reading.State.BROKEN);
        record(ORDERS, 15, Reading.State.BROKEN);
        record(ORDERS, 1440, Reading.State.BROKEN);
        record(ORDERS, 1445, Reading.State.BROKEN);

        store().thin(NOON.plus(Duration.ofDays(9)));
        assertThat(minutes(10)).containsExactly(1445L, 1440L, 10L, 0L);

        store().prune(NOON.plus(Duration.ofDays(9)));
        assertThat(minutes(10)).containsExactly(1445L);
    }

    @Test
    void aPurgeErasesOneRulesEvidenceAndKeepsItsStates() {
        store().noteShown(List.of(KEYS, KEYS));
        record(ORDERS, 0, Reading.State.BROKEN);
        record(ORDERS, 1, Reading.State.KEPT);
        record(TENANTS, 0, Reading.State.BROKEN);
        assertThat(store().shown()).containsExactly(KEYS);

        store().purge(List.of(KEYS));

        assertThat(store().shown()).isEmpty();
        assertThat(store().history(ORDERS, 10))
                .allMatch(reading ->
                        reading.observed() == null && !reading.evidence().contains("acme"))
                .extracting(Reading::state)
                .containsExactly(Reading.State.KEPT, Reading.State.BROKEN);
        assertThat(store().history(TENANTS, 10)).extracting(Reading::evidence).containsExactly("acme");
    }

    @Test
    void monitorsThatRecordAtOnceLoseNothing() {
        record(ORDERS, 0, Reading.State.KEPT);

        IntStream.range(0, 4)
                .mapToObj(writer -> Background.start(() -> {
                    try (HealthStore own = open()) {
                        IntStream.range(0, 10).forEach(round -> own.record(round(ORDERS, round, Reading.State.KEPT)));
                    }
                    return true;
                }))
                .toList()
                .forEach(Background::result);

        assertThat(minutes(100)).hasSize(41);
        assertThat(store().latest().get(ORDERS)).hasSize(1);
    }

    @Test
    void aFewDatasetsAndOneRuleAreReadAlone() {
        record(ORDERS, 0, Reading.State.KEPT);
        record(ORDERS, 1, Reading.State.BROKEN);
        record(TENANTS, 2, Reading.State.KEPT);
        List<DatasetName> many = Stream.concat(
                        IntStream.range(0, 1_200).mapToObj(index -> DatasetName.of("lake", "t" + index)),
                        Stream.of(ORDERS))
                .toList();

        assertThat(store().latest(many)).isEqualTo(round(ORDERS, 1, Reading.State.BROKEN));
        assertThat(store().history(ORDERS, "row_count", 5))
                .extracting(Reading::state)
                .containsExactly(Reading.State.BROKEN, Reading.State.KEPT);
        assertThat(store().history(ORDERS, "freshness", 5)).isEmpty();
    }

    private HealthStore open() {
        return new SqlHealthStore(settings(), folder, message -> message);
    }

    private void record(DatasetName dataset, int minute, Reading.State state) {
        store().record(round(dataset, minute, state));
    }

    private static Map<DatasetName, List<Reading>> round(DatasetName dataset, int minute, Reading.State state) {
        return Map.of(
                dataset,
                List.of(new Reading(
                        dataset,
                        Reading.Aspect.QUALITY,
                        "row_count",
                        null,
                        state,
                        "acme",
                        1.0,
                        new Place("f.yaml", 1),
                        NOON.plusSeconds(60L * minute),
                        null,
                        Severity.ERROR)));
    }

    private List<Long> minutes(int limit) {
        return store().history(ORDERS, limit).stream()
                .map(reading -> Duration.between(NOON, reading.at()).toMinutes())
                .toList();
    }
}
