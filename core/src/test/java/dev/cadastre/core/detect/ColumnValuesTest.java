package dev.cadastre.core.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.detection.ColumnProfile;
import dev.cadastre.core.sample.Values;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.commons.validator.routines.checkdigit.CheckDigitException;
import org.apache.commons.validator.routines.checkdigit.LuhnCheckDigit;
import org.junit.jupiter.api.Test;

class ColumnValuesTest {
    private static final List<String> PEOPLE =
            List.of("Maria Garcia", "James Wilson", "Priya Patel", "Lukas Schneider");

    private final Random random = new Random(7);

    @Test
    void checksumsThatPassByChanceAreNoFinding() {
        assertThat(new Table("t")
                        .with("a", "long", row -> 1_700_000_000_000L + row * 7_919L)
                        .with("b", "string", row -> "4" + digits(15))
                        .with("c", "long", row -> "5" + digits(10))
                        .with("d", "long", row -> 100_000_000 + row)
                        .with("e", "string", row -> "job 4" + digits(15) + " ended")
                        .found())
                .isEmpty();
    }

    @Test
    void cardsOfEveryRangeLengthAndSpacingAreFound() {
        assertThat(new Table("t")
                        .with("a", "string", row -> luhn((2221 + row % 500) + digits(11)))
                        .with("b", "string", row -> luhn("4" + digits(17)))
                        .with("c", "string", row -> luhn("51" + digits(13)).replaceAll("(.{4})(?=.)", "$1 "))
                        .with("d", "long", row -> luhn("4" + digits(14)))
                        .found())
                .containsExactly("a card", "b card", "c card", "d card");
    }

    @Test
    void aTypeCanRuleANameOut() {
        assertThat(new Table("users")
                        .with("season_code", "int", row -> 1990 + row % 30)
                        .with("email_opt_in", "boolean", row -> row % 2 == 0)
                        .with("email", "boolean", row -> row % 2 == 0)
                        .with("phone", "string", row -> row % 2 == 0 ? "Y" : "N")
                        .with("loaded_at", "timestamptz", row -> "2026-01-01T00:00:00Z")
                        .with("born_on", "date", row -> (1950 + row % 50) + "-03-04")
                        .found())
                .containsExactly("born_on birth_date");
    }

    @Test
    void aFewCertainValuesInALargeColumnCount() {
        ColumnProfile profile = new Table("t")
                .with(
                        "note",
                        "string",
                        row -> row % 500 == 0 ? "write to ann" + row + "@example.com soon" : "all is well")
                .profiles()
                .get(0);
        assertThat(profile.classes()).singleElement().satisfies(found -> {
            assertThat(found.valueClass()).isEqualTo("email");
            assertThat(found.share()).isEqualTo(0.002);
            assertThat(found.reason()).startsWith("2 of 1,000 values hold ").doesNotContain("ann");
        });
    }

    @Test
    void valuesTellAPersonsNameFromAProducts() {
        assertThat(new Table("t").with("name", "string", PEOPLE).found()).containsExactly("name person_name");
        assertThat(new Table("t")
                        .with("name", "string", List.of("Garden Hose", "Steel Kettle", "Desk Lamp"))
                        .found())
                .isEmpty();
        assertThat(new Table("products")
                        .with("name", "string", List.of("Emma", "Olivia", "Sofia"))
                        .found())
                .isEmpty();
        assertThat(new Table("customers")
                        .with("name", "string", List.of("Acme Inc", "Nordwind GmbH"))
                        .found())
                .isEmpty();
    }

    @Test
    void namesAreFoundThroughDigitsAndUnderscores() {
        assertThat(new Table("patients")
                        .with("first", "string", List.of("Maria12", "James7", "Priya301"))
                        .with("name", "string", List.of("Garcia_Maria", "Wilson_James"))
                        .with("last", "string", List.of("2024-01-02", "2024-03-04"))
                        .found())
                .containsExactly("first person_name", "name person_name");
    }

    @Test
    void ordinaryWordsMakeANameAThings() {
        assertThat(new Table("t")
                        .with("name", "string", List.of("Victoria Sofa", "Oscar Armchair", "Madison Sofa"))
                        .with("payer_name", "string", List.of("Mutual Insurance", "Dual Eligible", "Medicaid"))
                        .found())
                .isEmpty();
    }

    @Test
    void anAgeInTextAboutAThingIsNoPersons() {
        List<String> texts = List.of("It is 12 years old and in good shape.");
        assertThat(new Table("products").with("note", "string", texts).found()).isEmpty();
        assertThat(new Table("pupils").with("note", "string", texts).found()).containsExactly("note demographic");
    }

    @Test
    void aHostIsAPersonWhenItsValuesSaySo() {
        assertThat(new Table("t").with("host_name", "string", PEOPLE).found()).containsExactly("host_name person_name");
        assertThat(new Table("t")
                        .with("host_name", "string", row -> "web-" + row)
                        .found())
                .isEmpty();
    }

    @Test
    void keysAndCountsAreNotWhatTheyAreNamedFor() {
        assertThat(new Table("users")
                        .with("cod_endereco", "long", row -> row)
                        .with("medications", "long", row -> row % 9)
                        .with("house_no", "long", row -> row % 90 + 1)
                        .with("wages", "long", row -> 900 + row)
                        .found())
                .containsExactly("house_no street_address", "wages income");
    }

    @Test
    void pairsOfCoordinatesNeedNoName() {
        assertThat(new Table("t")
                        .with("a", "string", row -> "48." + digits(6) + ", -2." + digits(6))
                        .with("b", "string", row -> "seen near 48." + digits(6) + ", 2." + digits(6) + " at noon")
                        .with("long", "double", row -> "-73." + digits(5))
                        .with("position", "double", row -> "73." + digits(5))
                        .with("score_range", "string", row -> "4." + digits(6) + ", 7." + digits(6))
                        .found())
                .containsExactly("a precise_location", "b precise_location", "long precise_location");
    }

    @Test
    void streetsCountThoughManyLackANumber() {
        assertThat(new Table("t")
                        .with(
                                "a",
                                "string",
                                row -> row % 4 == 0 ? "Rua Azul, " + (row + 100) : "Lote Sul A" + (row + 100))
                        .found())
                .containsExactly("a street_address");
    }

    @Test
    void lookalikesAreNoFinding() {
        assertThat(new Table("t")
                        .with("app_version", "string", row -> "10.2.1." + row % 200)
                        .with("address", "string", row -> "0x" + digits(40))
                        .with("reply_to", "string", row -> "no-reply@example.com")
                        .with("lat", "double", row -> row % 90 + ".5")
                        .found())
                .isEmpty();
    }

    @Test
    void aHashUnderAClearNameStillCounts() {
        assertThat(new Table("t")
                        .with("email", "string", row -> "ab" + digits(62))
                        .with("etag", "string", row -> "ab" + digits(62))
                        .found())
                .containsExactly("email email");
    }

    @Test
    void wordsShowAClassUnderAnyName() {
        assertThat(new Table("t")
                        .with("a", "string", List.of("Female", "male", "unknown"))
                        .with("b", "string", List.of("White", "Hispanic", "Asian"))
                        .with("c", "string", List.of("White", "Black"))
                        .found())
                .containsExactly("a demographic", "b ethnicity");
    }

    @Test
    void jsonKeysCountAsNamesAndAreNeverQuoted() {
        Table table = new Table("t")
                .with(
                        "a",
                        "string",
                        row -> "{\"zqmarker\": {\"zqmarker_dob\": \"1980-01-02\", \"items\": [{\"name\": \"Lamp\"}]}}")
                .with("b", "string", row -> "{\"zqmarker" + row + "@example.com\": 1}")
                .with("c", "string", row -> "[{\"name\": \"salary\", \"value\": " + (40_000 + row) + "}]")
                .with("d", "string", row -> "{\"password\": \"zqmarker" + row + "\", \"cut\": \"sho")
                .with("e", "string", row -> "{\"has_ssn\": true, \"email\": false, \"id\": " + row + "}")
                .with("f", "string", List.of("[".repeat(5_000) + "\"zqmarker@example.com\""));
        assertThat(table.found()).containsExactly("a birth_date", "b email", "c income", "d credential", "f email");
        assertThat(table.profiles().toString()).doesNotContain("zqmarker");
    }

    @Test
    void nullsAndRepeatsAreMeasured() {
        ColumnProfile profile = new Table("t", "a")
                .sampled("a", new Values(List.of("x", "x", "y", "y"), 12, 0))
                .profiles()
                .get(0);
        assertThat(List.of(profile.sampled(), profile.nullFraction(), profile.distinctRatio()))
                .isEqualTo(List.of(4, 0.75, 0.5));
        assertThat(profile.suggested()).isNull();
    }

    private String digits(int count) {
        return random.ints(count, 0, 10).mapToObj(Integer::toString).collect(Collectors.joining());
    }

    private static String luhn(String start) {
        try {
            return start + LuhnCheckDigit.LUHN_CHECK_DIGIT.calculate(start);
        } catch (CheckDigitException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
