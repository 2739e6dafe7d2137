package dev.cadastre.app.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.app.demo.PlantedLake.Verdict;
import dev.cadastre.core.detect.Detector;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.project.Project;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.validator.routines.IBANValidator;
import org.apache.commons.validator.routines.checkdigit.LuhnCheckDigit;
import org.junit.jupiter.api.Test;

class PlantedLakeTest {
    private static final String SETTINGS =
            "{version: 1, sources: {drop: {kind: files, path: .}}, detect: {sample_rows: 40}}";

    @Test
    void plantsValuesWhoseCheckDigitsHold() {
        Dice dice = new Dice(1);
        for (int round = 0; round < 500; round++) {
            assertThat(LuhnCheckDigit.LUHN_CHECK_DIGIT.isValid(PlantedValues.card(dice)))
                    .isTrue();
            assertThat(IBANValidator.getInstance().isValid(PlantedValues.iban(dice)))
                    .isTrue();
        }
    }

    @Test
    void reportsWhatASmallSampleFindsAndWhatItMisses() {
        List<Verdict> verdicts = PlantedLake.measure(
                Detector.builtIn(),
                Project.parse(Path.of(""), SETTINGS.getBytes(UTF_8)).detect(),
                1);

        assertThat(verdicts)
                .hasSize(PlantedShapes.all().values().stream()
                        .mapToInt(List::size)
                        .sum());
        assertThat(verdicts.stream()
                        .filter(verdict -> verdict.found() && "email".equals(verdict.planted()))
                        .map(Verdict::shape))
                .contains(
                        "meaningless name",
                        "nested field",
                        "list of structs",
                        "JSON string",
                        "one small partition",
                        "empty table");
        assertThat(verdicts).anyMatch(verdict -> verdict.shape().equals("1 row in 500") && verdict.missed());
    }

    @Test
    void countsAnotherClassAsAMiss() {
        Verdict verdict = new Verdict("list", "cards", ColumnPath.of("c1"), "card", List.of("phone"));

        assertThat(List.of(verdict.found(), verdict.missed(), verdict.falseAlarm()))
                .containsExactly(false, true, false);
    }
}
