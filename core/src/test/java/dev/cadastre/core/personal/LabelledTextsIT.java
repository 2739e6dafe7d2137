package dev.cadastre.core.personal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.text.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Floors on presidio-research's labelled texts, scored as bench/pii_text_speed.py does. */
class LabelledTextsIT {
    private static final Path CORPUS = Path.of(System.getProperty("cadastre.root"))
            .resolve("../shared/corpus/pii-text/synth_dataset_v2.json")
            .normalize();

    private record Range(int start, int end) {
        boolean overlapsAny(List<Range> others) {
            return others.stream().anyMatch(other -> start < other.end && other.start < end);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "card, CREDIT_CARD, 0.98, 0.98",
        "phone, PHONE_NUMBER, 0.95, 0.90",
        "email, EMAIL_ADDRESS, 1, 1",
        "bank_account, IBAN_CODE, 1, 1",
        "government_id, US_SSN US_DRIVER_LICENSE, 0.95, 1",
        "ip_address, IP_ADDRESS, 1, 1",
        "street_address, STREET_ADDRESS, 0.95, 0.50",
        // The corpus labels most postcodes as part of an address.
        "postcode, ZIP_CODE STREET_ADDRESS, 0.98, 0.15",
        "demographic, AGE, 0.95, 0.75",
        "person_name, PERSON, 0.85, 0.70"
    })
    void holdsItsFloors(String valueClass, String labels, double precision, double recall) throws IOException {
        List<Boolean> right = new ArrayList<>();
        List<Boolean> met = new ArrayList<>();
        for (Tree text : Tree.parse(Files.readString(CORPUS)).items()) {
            List<Range> labelled = text.get("spans").items().stream()
                    .filter(span -> List.of(labels.split(" ", -1))
                            .contains(span.get("entity_type").string()))
                    .map(span -> new Range(
                            span.get("start_position").whole(),
                            span.get("end_position").whole()))
                    .toList();
            List<Range> found = Recognisers.builtIn().find(text.get("full_text").string()).stream()
                    .filter(span ->
                            span.valueClass().name().equals(valueClass) && span.strength() != Span.Strength.POSSIBLE)
                    .map(span -> new Range(span.start(), span.end()))
                    .toList();
            found.forEach(range -> right.add(range.overlapsAny(labelled)));
            labelled.forEach(range -> met.add(range.overlapsAny(found)));
        }
        assertThat(share(right)).as("precision").isGreaterThanOrEqualTo(precision);
        assertThat(share(met)).as("recall").isGreaterThanOrEqualTo(recall);
    }

    private static double share(List<Boolean> outcomes) {
        return (double) Collections.frequency(outcomes, true) / Math.max(1, outcomes.size());
    }
}
