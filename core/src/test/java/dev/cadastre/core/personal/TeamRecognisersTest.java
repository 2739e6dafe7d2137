package dev.cadastre.core.personal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TeamRecognisersTest {
    private static final ValueClass BADGE = ValueClass.USER_NAME;

    @Test
    void aPatternThatWouldBacktrackForEverEnds() {
        assertThat(TeamRecognisers.pattern(BADGE, "(a+)+b").find("a".repeat(50_000) + " ab"))
                .map(Span::start)
                .containsExactly(50_001);
    }

    @Test
    void aPatternThatReadsToTheEndForEachMatchStopsAtAHundred() {
        assertThat(TeamRecognisers.pattern(BADGE, "a*b|a").find("a".repeat(2_000)))
                .hasSize(100);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "(a; not valid",
                "(?=a)b; no look-around",
                "a\bb; single quotes",
                "a*; empty text",
                "((a{1000}){1000}){1000}; too large",
                "(([)]{999}\\)){999}[(]){999}; too large"
            })
    void refusesAPatternWithTheReason(String pattern, String reason) {
        assertThatThrownBy(() -> TeamRecognisers.pattern(BADGE, pattern))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void wordsMatchWholeWhateverTheirCaseAndAccents() {
        assertThat(TeamRecognisers.words(BADGE, List.of("café", "Blue Team", "blue"))
                        .find("CAFE, cafeteria, blue-team"))
                .map(span -> List.of(span.start(), span.end()))
                .containsExactly(List.of(0, 4), List.of(17, 26));
    }

    @Test
    void refusesAWordThatCouldNeverMatch() {
        assertThatThrownBy(() -> TeamRecognisers.words(BADGE, List.of("a", "++")))
                .hasMessageContaining("Word 2");
    }
}
