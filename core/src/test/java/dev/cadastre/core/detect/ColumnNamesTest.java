package dev.cadastre.core.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.detection.ColumnProfile;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnNamesTest {
    @ParameterizedTest
    @CsvSource({
        "t, home_email, email",
        "t, EMailAdresse, email",
        "t, custemailaddr, email",
        "t, Email__c, email",
        "t, 电子邮件, email",
        "t, Prénom, person_name",
        "t, FIRSTNAME, person_name",
        "t, фамилия, person_name",
        "t, customer_name, person_name",
        "dim_customers_v2, name, person_name",
        "clients, nom, person_name",
        "t, num_tel, phone",
        "t, 手机号码, phone",
        "t, Straße, street_address",
        "t, rechnungsadresse, street_address",
        "t, AddressLine2, street_address",
        "t, PLZ, postcode",
        "users, city, street_address",
        "trips, pickup_lat, precise_location",
        "t, fecha_nacimiento, birth_date",
        "person, gender_concept_id, demographic",
        "users, age, demographic",
        "t, LoginID, user_name",
        "t, lastLoginIPv4, ip_address",
        "t, idfa, device_id",
        "t, cc_number_enc, card",
        "credit_cards, number, card",
        "t, Kontonummer, bank_account",
        "t, codice_fiscale, government_id",
        "t, password_hash, credential",
        "t, icd10_code, health",
        "patients, condition, health",
        "employees, disability_status, health",
        "students, race, ethnicity",
        "t, nationalidnumber, government_id",
        "t, Sozialversicherungsnr, government_id",
        "empleados, num_cuenta, bank_account",
        "clientes, cuit, government_id",
        "t, Monatslohn, income",
        "employee_pay_history, rate, income",
        "t, gndr_cd, demographic",
        "t, mnthly_slry, income",
        "t, ethnicitiy, ethnicity",
        "t, natinality, demographic",
        "t, BillToAddr1, street_address",
        "t, custfname, person_name",
        "t, xphone, phone",
        "t, nr_telefonu, phone",
        "t, direcciones, street_address",
        "students, sname, person_name",
        "students, sdob, birth_date",
        "t, Bruttogehalt, income",
        "t, Staatsangehoerigkeit, demographic"
    })
    void anEmptyTableIsJudgedByItsNames(String table, String column, String valueClass) {
        assertThat(new Table(table, column).found()).containsExactly(column + " " + valueClass);
    }

    @ParameterizedTest
    @CsvSource({
        "users, email_opt_in",
        "users, phone_type",
        "users, address_id",
        "users, has_ssn",
        "users, ip_country",
        "users, tipo_telefono",
        "users, password_changed_at",
        "users, user_agent",
        "users, account_age",
        "users, segment_name",
        "users, percentage",
        "users, voicemail",
        "users, hotel",
        "users, Vorlage",
        "users, filename",
        "titles, pubdate",
        "departments, dname",
        "users, health_score",
        "users, treatment",
        "users, company_name",
        "user_roles, name",
        "products, name",
        "products, gender",
        "stores, phone",
        "stores, city",
        "airports, latitude",
        "jobs, max_salary",
        "logs, server_ip",
        "logs, input_tokens",
        "results, race",
        "stats, diabetes_prevalence",
        "pets, birth_date",
        "zipcodes, latitude",
        "postal_codes, postal_code",
        "drugs, product_name"
    })
    void aNameThatOnlySoundsPersonalIsNoFinding(String table, String column) {
        assertThat(new Table(table, column).found()).isEmpty();
    }

    @Test
    void siblingsShowThatARowIsAPerson() {
        assertThat(new Table("t", "name", "age").found()).isEmpty();
        assertThat(new Table("t", "name", "age", "dob").found())
                .containsExactly("name person_name", "age demographic", "dob birth_date");
    }

    @Test
    void twoSignsShowAPersonWhenOneOfThemIsClear() {
        assertThat(new Table("t", "age", "sex", "cholesterol").found())
                .containsExactly("age demographic", "sex demographic", "cholesterol health");
        assertThat(new Table("t", "genero", "ingresos").found()).isEmpty();
    }

    @Test
    void aVagueNameTakesItsMeaningFromItsNeighbours() {
        assertThat(new Table("t", "line_2", "salt", "mac", "overtime").found()).isEmpty();
        assertThat(new Table("t", "line_2", "zip").found()).contains("line_2 street_address");
        assertThat(new Table("t", "login", "pass").found()).containsExactly("login user_name", "pass credential");
        assertThat(new Table("t", "ip", "mac").found()).contains("mac device_id");
        assertThat(new Table("t", "salary", "overtime").found()).contains("overtime income");
    }

    @Test
    void aTableNamedForItsTopicMayStillHoldPeople() {
        assertThat(new Table("bank", "age", "marital").found()).contains("age demographic");
        assertThat(new Table("products", "age", "gender").found()).isEmpty();
    }

    @Test
    void aPlaceIsKnownByItsOtherColumns() {
        assertThat(new Table("t", "latitude", "elevation").found()).isEmpty();
    }

    @Test
    void anAnimalsTraitsAreNoPersons() {
        assertThat(new Table("t", "species", "sex", "age", "owner_dob").found())
                .containsExactly("owner_dob birth_date");
        assertThat(new Table("t", "breed", "last_name", "dob").found())
                .containsExactly("last_name person_name", "dob birth_date");
    }

    @Test
    void aFieldTakesItsMeaningFromItsStruct() {
        assertThat(new Table("orders")
                        .with("buyer", struct("name"))
                        .with("items", new DataType.ListOf(struct("name")))
                        .with("passport", struct("number", "expires"))
                        .with("warehouse", struct("street"))
                        .found())
                .containsExactly("buyer.name person_name", "passport.number government_id");
    }

    @Test
    void aBeliefIsSensitiveAndAGenderIsNot() {
        assertThat(new Table("members", "religion", "gender").profiles())
                .extracting(ColumnProfile::suggested)
                .containsExactly(Classification.SENSITIVE, Classification.PERSONAL);
    }

    @Test
    void quasiIdentifiersAreMarked() {
        assertThat(new Table("users", "zip", "dob", "occupation", "email", "plan").profiles())
                .extracting(ColumnProfile::quasiIdentifier)
                .containsExactly(true, true, true, false, false);
    }

    private static DataType struct(String... names) {
        return new DataType.Struct(Arrays.stream(names)
                .map(name -> new Field(null, name, new DataType.Primitive("string"), false, null))
                .toList());
    }
}
