package dev.cadastre.core.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.governance.Freshness;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeadlineTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
        before the deadline yesterday's is due,   07:00, Europe/Paris,     0, 2026-01-15T05:59:59Z, 2026-01-13T23:00:00Z
        at the deadline today's is,               07:00, Europe/Paris,     0, 2026-01-15T06:00:00Z, 2026-01-14T23:00:00Z
        spring brings it an hour forward,         07:00, Europe/Paris,     0, 2026-03-29T05:00:00Z, 2026-03-28T23:00:00Z
        and no further,                           07:00, Europe/Paris,     0, 2026-03-29T04:59:59Z, 2026-03-27T23:00:00Z
        autumn puts it an hour back,              07:00, Europe/Paris,     0, 2026-10-25T05:59:59Z, 2026-10-23T22:00:00Z
        and no later,                             07:00, Europe/Paris,     0, 2026-10-25T06:00:00Z, 2026-10-24T22:00:00Z
        a skipped time has not come at 03:29,     02:30, Europe/Paris,     0, 2026-03-29T01:29:00Z, 2026-03-27T23:00:00Z
        but has at 03:30,                         02:30, Europe/Paris,     0, 2026-03-29T01:30:00Z, 2026-03-28T23:00:00Z
        a repeated time is not due the first time, 02:30, Europe/Paris,    0, 2026-10-25T00:45:00Z, 2026-10-23T22:00:00Z
        but is the second,                        02:30, Europe/Paris,     0, 2026-10-25T01:30:00Z, 2026-10-24T22:00:00Z
        a lag of a day spans a long day,          07:00, Europe/Paris,    24, 2026-10-26T08:00:00Z, 2026-10-24T22:00:00Z
        and a short one,                          07:00, Europe/Paris,    24, 2026-03-30T08:00:00Z, 2026-03-28T23:00:00Z
        a day without a midnight starts at one,   07:00, America/Santiago, 0, 2026-09-06T12:00:00Z, 2026-09-06T04:00:00Z
        midnight closes the day before,           00:00, UTC,              0, 2026-01-15T00:00:00Z, 2026-01-14T00:00:00Z
        the zone's date counts and not UTC's,     07:00, Pacific/Auckland, 0, 2026-01-14T18:00:00Z, 2026-01-14T11:00:00Z
        """)
    void aDailyDeadlineGoesByTheWallClock(
            String title, LocalTime time, ZoneId zone, int lagHours, Instant now, Instant earliest) {
        Freshness promise = new Freshness.DailyBy(time, zone, Duration.ofHours(lagHours), null, Freshness.Basis.DATA);

        Deadline deadline = Deadline.of(promise, ZoneId.of("Asia/Tokyo"), now);

        assertThat(deadline.earliest()).as(title).isEqualTo(earliest);
        assertThat(deadline.isMetBy(earliest)).isTrue();
        assertThat(deadline.isMetBy(earliest.minusMillis(1))).isFalse();
    }

    @Test
    void aPromiseWithoutAZoneTakesTheTables() {
        Freshness promise =
                new Freshness.DailyBy(LocalTime.of(7, 0), null, Duration.ofHours(2), null, Freshness.Basis.DATA);

        assertThat(Deadline.of(promise, ZoneId.of("Asia/Tokyo"), Instant.parse("2026-01-14T22:00:00Z"))
                        .promise())
                .isEqualTo("Data from 2026-01-14 22:00 or later was due by 07:00 on 2026-01-15 in Asia/Tokyo.");
    }
}
