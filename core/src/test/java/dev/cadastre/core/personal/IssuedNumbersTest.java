package dev.cadastre.core.personal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class IssuedNumbersTest {
    /** The verdicts are python-stdnum's, by core/tools/issued_numbers.py. */
    @ParameterizedTest
    @CsvFileSource(resources = "issued-numbers.csv")
    void agreesWithTheReference(String cue, String number, String verdict) {
        boolean certain = Recognisers.builtIn().find(cue + ": " + number).stream()
                .anyMatch(span ->
                        span.valueClass().equals(ValueClass.GOVERNMENT_ID) && span.strength() == Span.Strength.CERTAIN);
        assertThat(certain).as("%s %s", cue, number).isEqualTo(verdict.equals("valid"));
    }
}
