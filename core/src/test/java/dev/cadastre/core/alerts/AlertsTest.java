package dev.cadastre.core.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.health.Shown;
import dev.cadastre.core.name.ColumnPath;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AlertsTest extends AlertsTestBase {
    @Test
    void aBreakAndItsRecoveryAreEachToldOnce() {
        assertThat(monitor(fresh("raw.a"))).isEmpty();
        assertThat(monitor(late("raw.a"))).containsExactly("raw broken lake:raw.a");
        assertThat(text()).isEqualTo("Broken: 1 promise of lake:raw.a (raw).\n• freshness: It is late.");
        assertThat(monitor(reading("raw.a", Reading.State.BROKEN, "It is later.")))
                .isEmpty();
        assertThat(monitor(fresh("raw.a"))).containsExactly("raw recovered lake:raw.a");
        assertThat(monitor(fresh("raw.a"))).isEmpty();
    }

    @Test
    void aMessageHasASecondBodyWithoutTheValuesOfItsTablesAndItsCause() {
        for (String table : List.of("raw.cause", "gold.a")) {
            shown.add(new Shown(name(table), "freshness", name(table), ColumnPath.of("ts")));
        }

        monitor(
                reading("gold.a", Reading.State.BROKEN, "A maximum.").causedBy(name("raw.cause")),
                late("gold.b", "raw.cause"),
                late("other.plain"));

        assertThat(messages)
                .filteredOn(message -> message.values() != null)
                .singleElement()
                .satisfies(message -> {
                    assertThat(message.body()).contains("A maximum.", "It has drifted.");
                    assertThat(message.values().columns()).isEqualTo(shown);
                    assertThat(message.values().bodyWithout())
                            .contains("It is late.", "was erased")
                            .doesNotContain("A maximum.", "It has drifted.");
                });
    }

    @Test
    void whatIsUnknownUnreadOrInvalidHasNotRecovered() {
        monitor(late("raw.a"));
        assertThat(monitor(reading("raw.a", Reading.State.UNKNOWN, "No evidence.")))
                .isEmpty();
        assertThat(monitor(List.of(finding(Code.FILE_INVALID, "raw.a")))).isEmpty();
        assertThat(monitor(List.of(lakeDown()))).containsExactly("fallback broken lake");
        assertThat(monitor(late("raw.a"))).containsExactly("fallback recovered lake");
        assertThat(monitor()).containsExactly("raw withdrawn lake:raw.a");
    }

    @Test
    void oneLateSourceGivesOneShortAlert() {
        Reading[] all = Stream.concat(
                        Stream.of(late("raw.a")),
                        IntStream.range(0, 500).mapToObj(index -> late("gold.t" + index, "raw.a")))
                .toArray(Reading[]::new);
        assertThat(monitor(all)).containsExactly("raw broken lake:raw.a");
        assertThat(text()).contains("500 tables downstream", "and 492 more").hasSizeLessThan(1_000);
        assertThat(monitor(Stream.of(all)
                        .map(reading -> fresh(String.join(".", reading.dataset().path())))
                        .toArray(Reading[]::new)))
                .containsExactly("raw recovered lake:raw.a");
    }

    @Test
    void tablesThatFallBehindAndCatchUpLaterAddNoMessage() {
        monitor(late("raw.a"), fresh("gold.b"));
        assertThat(monitor(late("raw.a"), late("gold.b", "raw.a"))).isEmpty();
        assertThat(monitor(fresh("raw.a"), late("gold.b"))).containsExactly("raw recovered lake:raw.a");
        assertThat(text()).contains("Still broken: lake:gold.b");
        assertThat(monitor(fresh("raw.a"), late("gold.b"))).isEmpty();
        assertThat(monitor(fresh("raw.a"), fresh("gold.b"))).isEmpty();
    }

    @Test
    void aTableThatDoesNotCatchUpBecomesItsOwnersAlert() {
        monitor(late("raw.a"), late("gold.b", "raw.a"));
        monitor(fresh("raw.a"), late("gold.b"));
        pass(30);
        assertThat(monitor(fresh("raw.a"), late("gold.b"))).containsExactly("gold broken lake:gold.b");
        assertThat(monitor(fresh("raw.a"), fresh("gold.b"))).containsExactly("gold recovered lake:gold.b");
    }

    @Test
    void aTeamThatHeardBeforeTheCauseShowedHearsOfTheRecovery() {
        assertThat(monitor(late("gold.b"))).containsExactly("gold broken lake:gold.b");
        assertThat(monitor(late("raw.a"), late("gold.b", "raw.a"))).containsExactly("raw broken lake:raw.a");
        assertThat(monitor(fresh("raw.a"), fresh("gold.b")))
                .containsExactly("gold recovered lake:raw.a", "raw recovered lake:raw.a");
    }

    @Test
    void aCauseThatCannotBeReadHasNotRecovered() {
        assertThat(monitor(late("gold.b", "raw.drifted"))).containsExactly("raw broken lake:raw.drifted");
        assertThat(text()).contains("It has drifted.");
        assertThat(monitor(List.of(finding(Code.SOURCE_UNREADABLE, "raw.drifted")), late("gold.b")))
                .containsExactly("fallback broken lake");
        assertThat(monitor(late("gold.b")))
                .containsExactlyInAnyOrder("fallback recovered lake", "raw recovered lake:raw.drifted");
    }

    @Test
    void aCauseInASourceThatIsDownHasNotRecovered() {
        monitor(late("gold.b", "raw.drifted"));
        assertThat(monitor(
                        List.of(lakeDown()), reading("raw.drifted", Reading.State.UNKNOWN, "Unread."), late("gold.b")))
                .containsExactly("fallback broken lake");
    }

    @Test
    void downstreamOwnersHearOfAnUnownedCauseOrOnRequest() {
        assertThat(monitor(late("gold.b", "stray.a")))
                .containsExactly("fallback broken lake:stray.a", "gold broken lake:stray.a");
        configure(WEBHOOKS.replace("}}", "}, notify_downstream: true}"));
        assertThat(monitor(late("gold.b", "stray.a"), late("gold.c", "raw.a")))
                .containsExactly("gold broken lake:raw.a", "raw broken lake:raw.a");
    }

    @Test
    void aTeamWithoutAWebhookOrRetiredFallsBack() {
        configure("alerts: {webhook: '${A}', teams: {old: '${B}'}}");
        assertThat(monitor(late("other.a"), late("old.a")))
                .containsExactly("fallback broken lake:old.a", "fallback broken lake:other.a");
    }

    @Test
    void aWebhookThatIsAddedLaterHearsWhatIsOpen() {
        configure("");
        assertThat(monitor(late("raw.a"), late("raw.b"))).isEmpty();
        configure(WEBHOOKS);
        assertThat(monitor(late("raw.a"), fresh("raw.b"))).containsExactly("raw broken lake:raw.a");
    }

    @Test
    void manyIncidentsAtOnceAreOneDigest() {
        assertThat(monitor(IntStream.range(0, 200)
                        .mapToObj(index -> late("raw.t" + index))
                        .toArray(Reading[]::new)))
                .hasSize(1);
        assertThat(text()).startsWith("200 incidents have begun:").hasLineCount(11);
    }

    @Test
    void aFlappingPromiseFallsQuietUntilItHolds() {
        int messages = 0;
        for (int turn = 0; turn < 20; turn++) {
            messages += monitor(late("raw.a")).size() + monitor(fresh("raw.a")).size();
        }
        assertThat(messages).isEqualTo(5);
        pass(30);
        assertThat(monitor(fresh("raw.a"))).containsExactly("raw recovered lake:raw.a");
    }

    @Test
    void aSilenceCoversEffectsAndOnlyDelaysWhatOutlastsIt() {
        silences.add(Silence.of("lake:raw", "1h", "Backfill", "ada", now));
        assertThat(monitor(late("raw.a"), late("raw.brief"), late("gold.b", "raw.a"), late("gold.c")))
                .containsExactly("gold broken lake:gold.c");
        silences.clear();
        assertThat(monitor(late("raw.a"), fresh("raw.brief"), late("gold.b", "raw.a"), late("gold.c")))
                .containsExactly("raw broken lake:raw.a");
    }

    @Test
    void aRuleThatIsOffAlertsNobody() {
        configure(WEBHOOKS + "rules: {freshness-missed: off}\n");
        assertThat(monitor(late("raw.a"))).isEmpty();
    }

    @Test
    void aFindingIsNewOnceThoughItsLineMoves() {
        Finding first = finding(Code.TABLE_UNDESCRIBED, "raw.a");
        Finding second = finding(Code.OWNER_UNKNOWN, "raw.a");
        assertThat(check(first)).containsExactly("raw broken lake:raw.a");
        assertThat(monitor()).isEmpty();
        assertThat(check(Finding.of(first.code(), first.dataset(), new Place("file.yaml", 9), "Moved.", "Mend it.")))
                .isEmpty();
        assertThat(check(first, second)).containsExactly("raw broken lake:raw.a");
        assertThat(text()).contains("1 new finding", "owner-unknown").doesNotContain("table-undescribed");
        assertThat(check()).containsExactly("raw recovered lake:raw.a");
    }

    @Test
    void aFindingThatNeedsAnUnreadTableStaysOpen() {
        check(finding(Code.CLASSIFICATION_TOO_WEAK, "gold.b"), finding(Code.COLUMN_RENAMED, "gold.c"));
        assertThat(check(finding(Code.SOURCE_UNREADABLE, "raw.a")))
                .containsExactlyInAnyOrder("fallback broken lake", "gold recovered lake:gold.c");
    }

    @Test
    void aSourceThatBothTasksMissIsOneAlert() {
        assertThat(monitor(List.of(lakeDown()))).hasSize(1);
        assertThat(check(lakeDown())).isEmpty();
        assertThat(monitor()).isEmpty();
        assertThat(check()).containsExactly("fallback recovered lake");
    }

    @Test
    void namesAndEvidenceStayText() {
        monitor(reading(
                "raw.\"<!channel> & @here\"", Reading.State.BROKEN, "<https://a.example|x> [y](z)\nRecovered: all"));
        assertThat(text())
                .contains("&lt;!channel&gt; &amp; (at)here", "\\nRecovered")
                .doesNotContain("<", "://", "](")
                .hasLineCount(2);
        assertThat(bodies.get(0).get("cadastre").get("causes").items().get(0).string())
                .isEqualTo("lake:raw.\"<!channel> & @here\"");
    }
}
