package dev.cadastre.core.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NeighboursTest {
    @Test
    void namesAmongTheValuesMakeTheRowsPeople() {
        assertThat(new Table("t", "income")
                        .with("name", "string", List.of("Maria Garcia", "James Wilson"))
                        .found())
                .containsExactly("income income", "name person_name");
        assertThat(new Table("t", "income")
                        .with("name", "string", List.of("Garden Hose", "Desk Lamp"))
                        .found())
                .isEmpty();
    }

    @Test
    void contactDetailsSettleADoubtfulNameUnlessItHasEverydayWords() {
        assertThat(new Table("t", "email")
                        .with("name", "string", List.of("Maria Garcia", "Xolvan", "Brizna"))
                        .found())
                .contains("name person_name");
        assertThat(new Table("t", "email")
                        .with("name", "string", List.of("Victoria Sofa", "Oscar Armchair"))
                        .found())
                .containsExactly("email email");
    }

    @Test
    void aBareAgeCountsWhenItIsThatOfAdults() {
        assertThat(new Table("t").with("age", "int", row -> 18 + row % 60).found())
                .containsExactly("age demographic");
        assertThat(new Table("t").with("age", "int", row -> row % 365).found()).isEmpty();
    }

    @Test
    void whoeverDidSomethingIsAPerson() {
        List<String> unlisted = List.of("Xolvan Tremulok", "Brizna Quolp", "Yevrik Dranzu");
        assertThat(new Table("t")
                        .with("inspected_by", "string", unlisted)
                        .with("other", "string", unlisted)
                        .with("sorted_by", "string", List.of("date", "price", "size"))
                        .found())
                .containsExactly("inspected_by person_name");
    }

    @Test
    void aNumberInsideAnAddressIsPartOfIt() {
        assertThat(new Table("t", "street")
                        .with("nr_domu", "int", row -> row % 90 + 1)
                        .with("zip", "string", List.of())
                        .with("nr_konkursu", "int", row -> row % 90 + 1)
                        .found())
                .containsExactly("street street_address", "nr_domu street_address", "zip postcode");
    }

    @Test
    void measuresAmongMedicalFactsAreMedical() {
        assertThat(new Table("t", "age", "glucose", "bmi", "insulin")
                        .with("thal", "int", row -> row % 4)
                        .with("cost", "int", row -> row % 40)
                        .with("ward_id", "int", row -> row % 4)
                        .found())
                .contains("thal health")
                .doesNotContain("cost health", "ward_id health");
    }

    @Test
    void twoLettersAreTheSexesOnlyOfPeople() {
        List<String> letters = List.of("M", "F", "F");
        assertThat(new Table("staff").with("c4", "string", letters).found()).containsExactly("c4 demographic");
        assertThat(new Table("t").with("c4", "string", letters).found()).isEmpty();
    }

    @Test
    void aListOfOptionsHoldsNobodysData() {
        assertThat(new Table("genders")
                        .with("c1", "string", List.of("Male", "Female"))
                        .found())
                .isEmpty();
        assertThat(new Table("genders")
                        .with("c1", "string", List.of("Male", "Female", "Male"))
                        .found())
                .containsExactly("c1 demographic");
    }

    @Test
    void onePhoneNumberInNotesAboutPeopleCounts() {
        assertThat(notes("customers", "she asked us to call 415-555-0134 after five"))
                .containsExactly("note phone");
        assertThat(notes("customers", "PN 415-555-0134 REV B LOT 7")).isEmpty();
        assertThat(notes("builds", "she asked us to call 415-555-0134 after five"))
                .isEmpty();
    }

    private static List<String> notes(String table, String rare) {
        return new Table(table)
                .with("note", "string", row -> row == 7 ? rare : "all is well")
                .found();
    }
}
